"""One file per format: bytes in, a Document out."""
