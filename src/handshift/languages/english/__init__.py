"""English tokens, their tags, and the word table."""
