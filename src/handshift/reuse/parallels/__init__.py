"""Loose parallels: short, inflected or reworded likenesses between two texts, each with a score."""
