"""What `--sources` names: documents, folders and stored indexes."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from handshift.errors import HandshiftError
from handshift.readers.source.folders import PassedOver, find_files
from handshift.reuse.documents import prepare_document
from handshift.reuse.matching.fingerprints import fingerprint
from handshift.reuse.search.shortlist import shortlists
from handshift.store.index import Entry, is_index, open_index
from handshift.text.document import Document


class Sources(NamedTuple):
    """`files` are still to be read; `indexed` can be loaded while the indexes are open."""

    files: tuple[Path, ...]
    indexed: list[Entry]
    passed_over: tuple[PassedOver, ...]


@contextmanager
def open_sources(paths: Sequence[Path], output: Path | None = None) -> Iterator[Sources]:
    """Each source once. A file is preferred to its indexed copy, which may be older."""
    require_paths(paths)
    indexes = [path for path in paths if is_index(path)]
    files, passed_over = find_files((path for path in paths if path not in indexes), output)
    loose = set(map(os.path.realpath, files))
    with ExitStack() as stack:
        opened = [stack.enter_context(open_index(path)) for path in indexes]
        entries = (entry for index in opened for entry in index.entries())
        indexed = {entry.path: entry for entry in entries if entry.path not in loose}
        yield Sources(files, list(indexed.values()), passed_over)


def likely_sources(document: Document, indexed: Sequence[Entry]) -> list[Document]:
    """The indexed documents that are worth aligning with this one, itself aside."""
    itself = document.file and os.path.realpath(document.file)
    others = [entry for entry in indexed if entry.path != itself]
    query = fingerprint(prepare_document(document).words)
    (chosen,) = shortlists([query], (entry.fingerprints() for entry in others))
    return [others[place].document() for place in chosen]


def require_paths(paths: Sequence[Path]) -> None:
    """A mistyped library stops the run: a report made without it would look clean."""
    for path in paths:
        if not os.path.lexists(path):
            raise HandshiftError(f"{path}: no such file or folder. Check the path.")
