"""The protocol file: YAML in, a validated `Protocol` out, with a line number for every error."""
