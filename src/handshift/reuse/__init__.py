"""Where a passage came from, and what was done to it."""
