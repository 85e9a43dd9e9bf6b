"""Citations against references, and drafts against a final text."""
