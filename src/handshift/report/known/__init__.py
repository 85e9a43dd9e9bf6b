"""Showing how a text compares with known writing."""
