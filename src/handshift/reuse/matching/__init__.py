"""Texts as keys, fingerprints and rarities, ready to be joined."""
