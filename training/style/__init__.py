"""The models of style."""
