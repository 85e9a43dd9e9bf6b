"""Whether a text, or a run of its paragraphs, reads like a language model's writing."""
