"""The commands of the core, and what those of plugins share with them."""
