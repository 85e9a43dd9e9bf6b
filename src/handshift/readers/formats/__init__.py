"""A file or folder for each format, whose `extract` turns bytes into drafts."""
