"""Bytes to text."""

import re

from handshift.readers import limits
from handshift.readers.limits import UnreadableError

_USUAL = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030", "cp932", "cp949"]
_OTHER = ["cp950", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 100_000


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or a Windows code page."""
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
    # Guessing must not see UTF-8: it takes a text full of soft hyphens for Japanese.
    text = data.decode("utf-8-sig", "replace")
    foreign = len(text) - len(text.encode("ascii", "ignore"))
    if text.count("\ufffd") > foreign / 5 or _is_binary(text):
        from charset_normalizer import from_bytes

        # A few accents fit every Latin code page, and then the Western one is the likeliest.
        candidates = _USUAL if foreign < 0.045 * len(text) else _USUAL + _OTHER
        text = str(from_bytes(data, cp_isolation=candidates).best() or "\0")
    if _is_binary(text):
        raise UnreadableError(
            "not text, or in an unknown encoding. Save it as docx, PDF or UTF-8 text."
        )
    return text


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > 0.05 * len(sample)
