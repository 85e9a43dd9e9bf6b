"""The scripts that build src/handshift/data, one command each."""
