"""Reporting guidelines: what each item asks, and how it is scored."""
