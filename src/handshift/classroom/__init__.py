"""A class's submissions: gathering them, pairing them, and joining the evidence."""
