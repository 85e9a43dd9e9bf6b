"""Showing how one person's works compare with each other."""
