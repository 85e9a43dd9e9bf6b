"""Who wrote which part."""
