"""How well texts are compared with known writing."""
