"""Passages that say what the source says, sentence by sentence, in other words."""
