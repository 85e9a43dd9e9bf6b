"""Reused passages and comparisons."""
