"""Bytes to text."""

from contextlib import suppress

from handshift.readers.source import limits
from handshift.readers.source.limits import UnreadableError

# ASCII with these may be UTF-16, ISO 2022, UTF-7, HZ, or no text at all.
_TELLING = bytes([*range(0x09), *range(0x0E, 0x20)]) + b"+~"


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, in the encoding given or else in the one that it seems to have."""
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
    return data.decode(encoding or _encoding_of(data), "replace").removeprefix("\ufeff")


def _encoding_of(data: bytes) -> str:
    # chardet would say the same, but only after working out the text's language.
    if len(data.translate(None, _TELLING if data.isascii() else b"\0")) == len(data):
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf-8-sig"
    import chardet

    name = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if name is None:
        raise UnreadableError(
            "not text, or in an unknown encoding. Save it as docx, PDF or UTF-8 text."
        )
    return name


def check_encoding(encoding: str | None) -> str | None:
    """The name, if Python has a text encoding of that name. Otherwise it raises ValueError."""
    try:
        "".encode(encoding or "utf-8")
    except LookupError as error:
        raise ValueError(f"unknown encoding {encoding!r}; try one such as cp1252") from error
    return encoding
