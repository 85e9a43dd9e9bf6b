"""How often machine writing is found, and how often people are flagged."""
