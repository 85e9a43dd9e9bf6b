"""Known text, typeset by real programs in random layouts."""
