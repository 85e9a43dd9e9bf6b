"""What holds for any language, with no tagger, lexicon or list of words."""
