"""What the public functions take as a text.

A `Document` is used as it is, a string is the text itself, and a `Path` is read. Where several
texts are taken, one alone will do, and the `Path` of a folder stands for its documents.
"""

import io
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping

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
    texts: Texts | None, unread: Callable[[str], object] = _log.warning, but: str | None = None
) -> Iterator[Text]:
    """With each folder opened. `unread` is told of the files in it that are passed over.

    A folder does not give the file `but`.
    """
    if texts is None:
        return
    if isinstance(texts, bytes | Mapping | io.IOBase):
        _checked(texts)  # Or its numbers, keys or lines would be taken for the texts.
    for text in [texts] if isinstance(texts, Document | str | os.PathLike) else texts:
        if not (isinstance(text, os.PathLike) and os.path.isdir(text)):  # noqa: PTH112
            yield text
            continue
        from handshift.readers.source.folders import find_files

        files, passed_over = find_files([text])
        if but:
            own = os.path.realpath(but)
            files = tuple(each for each in files if os.path.realpath(each) != own)
        for path, reason in passed_over:
            unread(f"{path}: not read: {reason}")
        if not files:
            raise HandshiftError(f"{text}: no documents in it to use. Check the path.")
        yield from files


def as_documents(texts: Texts | None) -> Iterator[Document]:
    """One at a time, so that a library need not fit in memory."""
    return map(as_document, each_text(texts))


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a Document, a string or a Path, and not {type(text).__name__}")
    if len(text) <= _LONGEST_PATH and text.strip("./\\") and os.path.exists(text):  # noqa: PTH110
        _log.warning("%r is taken as the text itself. To have it read, give a Path.", text)
    return text
