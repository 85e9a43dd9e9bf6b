"""Who wrote which part, from style alone."""
