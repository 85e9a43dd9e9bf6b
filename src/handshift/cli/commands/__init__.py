"""A file for each command, found by its name. Its `app` is the command."""
