"""From a study to estimates: its groups at one horizon, its repaired predictions, and what may be shown."""
