"""Finding and reading a class's essays and sources."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from handshift.classroom.folder import ReportFolder
from handshift.classroom.submissions import find_submissions
from handshift.errors import HandshiftError
from handshift.parallel.executor import Executor
from handshift.progress import Track
from handshift.readers.source.folders import PassedOver, find_files
from handshift.readers.source.identification import UNSUPPORTED
from handshift.store.entries import Entry
from handshift.store.index import open_index
from handshift.store.library import Library, open_indexes
from handshift.store.updating import mirror


class Gathered(NamedTuple):
    """Entries are in the order of their names. Errors are one line each, by name."""

    essays: list[Entry]
    sources: Library
    essay_errors: dict[str, str]
    source_errors: dict[str, str]
    passed_over: list[PassedOver]


@contextmanager
def gather(
    essay_paths: Sequence[Path],
    source_paths: Sequence[Path],
    templates: Sequence[Path],
    folder: ReportFolder,
    executor: Executor,
    track: Track,
) -> Iterator[Gathered]:
    """The documents, which can be loaded until the block is left."""
    found, passed_over = find_files(essay_paths)
    # An essay in a format that we cannot read is still someone's essay, and gets a row.
    unreadable = [path for path, why in passed_over if why == UNSUPPORTED.get(path.suffix.lower())]
    files = _except([*found, *unreadable], templates, folder)
    if not any(map(os.path.lexists, files)):
        raise HandshiftError(
            f"{essay_paths[0]}: no documents there. "
            "Name a folder of txt, Markdown, HTML, docx, odt, rtf or PDF files."
        )
    with (
        open_indexes(source_paths, track) as (indexes, others),
        find_submissions(others) as named,
        find_submissions(files) as handed_in,
    ):
        taken = set(map(os.path.realpath, [*files, *templates]))
        loose = [
            each
            for each in named.submissions
            if not (each.path in taken or folder.holds(Path(each.name)))
        ]
        if source_paths and not (named.submissions or any(indexes)):
            raise HandshiftError(f"{source_paths[0]}: no sources there. Check the path.")
        folder.claim([*essay_paths, *source_paths, *templates])
        with (
            open_index(folder.progress / "essays.idx", create=True) as essays,
            open_index(folder.progress / "sources.idx", create=True) as sources,
        ):
            essay_errors = mirror(essays, handed_in.submissions, executor, track, "Reading essays")
            source_errors = mirror(sources, loose, executor, track, "Reading sources")
            entries = essays.entries()
            left = {*passed_over, *named.passed_over}
            yield Gathered(
                entries,
                Library(indexes, sources.entries(), apart_from=entries),
                essay_errors,
                source_errors,
                sorted(
                    each
                    for each in left
                    if each.path not in unreadable
                    and not (each.path.name.startswith(".") or folder.holds(each.path))
                ),
            )


def _except(files: Iterable[Path], others: Iterable[Path], folder: ReportFolder) -> list[Path]:
    taken = set(map(os.path.realpath, others))
    return [each for each in files if not (os.path.realpath(each) in taken or folder.holds(each))]
