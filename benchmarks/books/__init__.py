"""Figures for books, plays and maps: `python -m benchmarks.books`."""
