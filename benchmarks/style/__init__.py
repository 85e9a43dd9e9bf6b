"""The figures of the style analysis: `python -m benchmarks.style [PART...]`."""
