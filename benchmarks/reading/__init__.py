"""How exactly, and how fast, documents are read."""
