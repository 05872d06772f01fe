"""Statistics in plain NumPy and SciPy, one topic a file. `risk` is always the probability of the event."""
