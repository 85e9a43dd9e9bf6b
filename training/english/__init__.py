"""The English tagger and word table."""
