"""Finding and reading a class's essays and sources."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from handshift.classroom.folder import ReportFolder
from handshift.errors import HandshiftError
from handshift.parallel.executor import Executor
from handshift.progress import Track
from handshift.readers.source.folders import PassedOver, find_files
from handshift.readers.source.identification import UNSUPPORTED
from handshift.store.index import Entry, open_index
from handshift.store.sources import open_sources


class Gathered(NamedTuple):
    """Entries are in the order of their names. Errors are one line each, by name."""

    essays: list[Entry]
    sources: list[Entry]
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
    with open_sources(source_paths) as named:
        loose = _except(named.files, [*files, *templates], folder)
        if source_paths and not (named.files or named.indexed):
            raise HandshiftError(f"{source_paths[0]}: no sources there. Check the path.")
        folder.claim([*essay_paths, *source_paths, *templates])
        with (
            open_index(folder.progress / "essays.idx", create=True) as essays,
            open_index(folder.progress / "sources.idx", create=True) as sources,
        ):
            essays.keep_only(files)
            sources.keep_only(loose)
            essay_update = essays.update(track(files, "Reading essays", len(files)), executor)
            source_update = sources.update(track(loose, "Reading sources", len(loose)), executor)
            entries = essays.entries()
            left = {*passed_over, *named.passed_over}
            yield Gathered(
                entries,
                _apart_from(entries, [*sources.entries(), *named.indexed]),
                essay_update.errors,
                source_update.errors,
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


def _apart_from(essays: Sequence[Entry], sources: Iterable[Entry]) -> list[Entry]:
    """An essay is not its own source, and last year's `essays/1.txt` is not this year's."""
    paths, names = {essay.path for essay in essays}, {essay.name for essay in essays}
    kept = (
        replace(source, name=source.path) if source.name in names else source
        for source in sources
        if source.path not in paths
    )
    return sorted(kept, key=lambda source: (source.name, source.path))
