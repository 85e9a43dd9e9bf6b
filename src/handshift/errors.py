"""The one error that bad input raises."""


class HandshiftError(Exception):
    """Input that cannot be used. The message is one line: the file, the cause and the remedy."""
