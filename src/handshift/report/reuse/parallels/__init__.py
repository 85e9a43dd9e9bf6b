"""Parallels, ranked by their scores."""
