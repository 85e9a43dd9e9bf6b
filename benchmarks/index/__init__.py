"""Benchmarks of `check` and its index."""
