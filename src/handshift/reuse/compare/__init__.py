"""What was done to a passage: word links, the edit script and its measures."""
