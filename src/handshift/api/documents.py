"""What the public functions take as a text.

A `Document` is used as it is, a string is the text itself, and a `Path` is read. Where several
texts are taken, one alone will do, and the `Path` of a folder stands for its documents.
"""

import logging
import os
from collections.abc import Callable, Iterable, Iterator

from handshift.errors import HandshiftError
from handshift.text.document import Document

Text = Document | str | os.PathLike[str]
Texts = Text | Iterable[Text]

_log = logging.getLogger(__name__)
_LONGEST_PATH = 260


def as_document(text: Text) -> Document:
    """A string is read as plain text, so offsets count in the document's `text`."""
    if isinstance(text, Document):
        return text
    from handshift.readers import read, read_text

    return read(text) if isinstance(text, os.PathLike) else read_text(_checked(text))


def as_string(text: Text) -> tuple[str, str | None]:
    """The characters and their file. A string stays as it is, so offsets count in it."""
    if isinstance(text, str):
        return _checked(text), None
    document = as_document(text)
    return document.text, document.file


def each_text(
    texts: Texts | None, unread: Callable[[str], object] = _log.warning
) -> Iterator[Text]:
    """With each folder opened. `unread` is told of the files in it that are passed over."""
    if texts is None:
        return
    if isinstance(texts, bytes):
        _checked(texts)  # Or the error would be about its first number.
    for text in [texts] if isinstance(texts, Document | str | os.PathLike) else texts:
        if not (isinstance(text, os.PathLike) and os.path.isdir(text)):  # noqa: PTH112
            yield text
            continue
        from handshift.readers.source.folders import find_files

        files, passed_over = find_files([text])
        for path, reason in passed_over:
            unread(f"{path}: not read: {reason}")
        if not files:
            raise HandshiftError(f"{text}: no documents in it. Check the path.")
        yield from files


def as_documents(texts: Texts | None) -> Iterator[Document]:
    """One at a time, so that a library need not fit in memory."""
    return map(as_document, each_text(texts))


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a Document, a string or a Path, and not {type(text).__name__}")
    is_short = len(text) <= _LONGEST_PATH
    if is_short and any(mark in text[1:-1] for mark in "./\\") and os.path.exists(text):  # noqa: PTH110
        _log.warning("%r is taken as the text itself. To have it read, give a Path.", text)
    return text
