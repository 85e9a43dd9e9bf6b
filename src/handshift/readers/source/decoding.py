"""Bytes to text."""

import re
from codecs import BOM_UTF8
from contextlib import suppress

from handshift.readers.source import limits
from handshift.readers.source.limits import UnreadableError

_TEXT_BYTES = b"\t\n\r" + bytes(range(0x20, 0x7F)) + bytes(range(0x80, 0x100))
#: The share of control codes that a text may have picked up, as from a PDF or a web page.
_STRAY_CONTROLS = 0.005
_UTF7_SHIFT = re.compile(rb"\+(?:[a-z0-9+/]{0,20}[A-Z]|/v)")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, in the encoding given or else in the one that it seems to have."""
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
    if not encoding and _may_be_plain(data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    name = (
        encoding or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    )
    if name is None:
        raise UnreadableError(
            "not text, or in an unknown encoding. Save it as docx, PDF or UTF-8 text."
        )
    return data.decode(name, "replace").removeprefix("\ufeff")


def _may_be_plain(data: bytes) -> bool:
    """Whether it says that it is UTF-8, or lacks the codes by which others pass for that."""
    if data.startswith(BOM_UTF8):
        return True
    is_shifted = data.isascii() and (b"~{" in data or (b"+" in data and _UTF7_SHIFT.search(data)))
    controls = data.translate(None, _TEXT_BYTES)
    return not (is_shifted or b"\x1b" in controls or len(controls) > _STRAY_CONTROLS * len(data))


def check_encoding(encoding: str | None) -> str | None:
    """The name, if Python has a text encoding of that name. Otherwise it raises ValueError."""
    try:
        "".encode(encoding or "utf-8")
    except LookupError as error:
        raise ValueError(f"unknown encoding {encoding!r}; try one such as cp1252") from error
    return encoding
