"""Documents, words, sentences and tags: what every analysis stands on."""
