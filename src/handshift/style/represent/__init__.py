"""From prose to vectors."""
