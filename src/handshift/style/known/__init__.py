"""Comparing a text with someone's known writing."""
