"""The parts of a page: its columns of running text, and all that stands in their way."""
