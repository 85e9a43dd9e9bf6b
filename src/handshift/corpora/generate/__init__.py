"""Seeded corpora in PAN's layouts, built from a user's own texts."""
