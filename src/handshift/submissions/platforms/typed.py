"""Text that a student typed into the platform's editor, which stores it as HTML."""

import html
import re

from handshift.errors import HandshiftError
from handshift.submissions.model import File

_MARKUP = re.compile(r"<(?:p|div|br|span|h\d)\b", re.IGNORECASE)
_EMPTY_TAGS = re.compile(r"<(?!img|a\s|video|audio|iframe)[^<>]*>", re.IGNORECASE)


def as_file(typed: str) -> bytes:
    """The text as a file of its own."""
    opening = '<!doctype html><meta charset="utf-8">' if _MARKUP.search(typed) else ""
    return (opening + typed).encode()


def text_of(file: File) -> str | None:
    """What a platform's own page or note holds. None for a bare name, or if it does not load."""
    if not file.submission.digest:
        return None
    try:
        return file.load().decode("utf-8-sig", "replace").replace("\r\n", "\n")
    except HandshiftError:
        return None


def is_blank(page: File) -> bool:
    """Whether it is the page that a platform adds though nothing was typed."""
    text = text_of(page)
    return text is not None and not html.unescape(_EMPTY_TAGS.sub("", text)).strip()
