"""How learned weights are stored and applied, without a deep-learning framework."""
