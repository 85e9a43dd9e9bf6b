"""Reasons that a reader can check."""
