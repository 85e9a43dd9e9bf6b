"""Benchmarks of `reuse`, `compare` and `pan align`."""
