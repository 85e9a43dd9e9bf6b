"""Which documents are worth aligning."""
