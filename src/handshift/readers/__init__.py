"""One file per format: bytes in, a Document out."""

import os
import re
import sys
from pathlib import Path

from handshift.errors import HandshiftError
from handshift.text.document import Block, Document


def read(path: str | os.PathLike[str]) -> Document:
    """Read a file; "-" is standard input."""
    name = os.fspath(path)
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise HandshiftError(
            f"{name}: cannot be opened ({error.strerror}). Check the path."
        ) from error
    return read_bytes(data, name)


def read_bytes(data: bytes, name: str) -> Document:
    """Read a file's contents."""
    from charset_normalizer import from_bytes

    text = str(from_bytes(data).best() or "")
    if not text.strip():
        raise HandshiftError(f"{name}: has no text. Check that it is the right file.")
    return Document.from_blocks(_blocks(text), name)


def read_text(text: str) -> Document:
    """Find the paragraphs of plain text, and their roles."""
    return Document.from_blocks(_blocks(text))


def _blocks(text: str) -> list[Block]:
    parts = re.split(r"\n\s*\n", text)
    lines = parts if len(parts) > 1 else text.split("\n")
    return [Block(" ".join(line.split())) for line in lines if line.strip()]
