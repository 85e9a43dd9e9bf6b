"""From shared words to passages."""
