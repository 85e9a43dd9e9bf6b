"""From vectors to groups: a file or folder for each method."""
