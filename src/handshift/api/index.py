"""Adding to a stored index, listing it, and taking documents out."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from hashlib import sha256
from pathlib import Path, PurePath
from typing import NamedTuple
from unicodedata import normalize

from handshift.classroom.kinship import with_roster
from handshift.classroom.roster import read_roster
from handshift.classroom.submissions import Named, Submission, find_submissions
from handshift.errors import HandshiftError
from handshift.outputs import check_outputs
from handshift.parallel.executor import Executor
from handshift.progress import Track, untracked
from handshift.readers import file_bytes
from handshift.readers.source.decoding import check_encoding
from handshift.readers.source.folders import PassedOver
from handshift.store.entries import Entry
from handshift.store.folders import folder_identity, holding_file
from handshift.store.index import Index, open_index, open_to_list
from handshift.store.library import require_paths
from handshift.store.schema import FORMAT
from handshift.store.updating import update


class Indexed(NamedTuple):
    total: int
    #: How many documents were `added`, `changed`, `unchanged` and `removed`.
    counts: Counter[str]
    errors: dict[str, str]
    passed_over: list[PassedOver]
    #: The names of the documents that were dropped, and of those that another text replaced.
    removed: list[str]
    replaced: list[str]
    #: How many documents were kept from each earlier folder or zip that had a new one's path.
    outlived: dict[str, int]


def index_library(
    paths: Sequence[Path | Named],
    output: Path,
    executor: Executor,
    track: Track = untracked,
    *,
    keep: bool = False,
    roster: Path | Named | None = None,
    label: str | None = None,
    encoding: str | None = None,
) -> Indexed:
    """Documents that came from other paths stay, so an index can be built up folder by folder."""
    check_outputs([(output, FORMAT.output_kind)], [*paths, roster])
    require_paths(paths)
    encoding = check_encoding(encoding)
    people = read_roster(file_bytes(roster), str(roster)) if roster else []
    with find_submissions(paths, output, every_zip=True) as found:
        files = with_roster(found.submissions, people) if people else found.submissions
        # An unmounted drive looks like an empty folder, and must not empty the index.
        if not files:
            raise HandshiftError(f"{paths[0]}: no documents there. Check the path.")
        if label:
            files = [replace(each, name=_labelled(each.name, paths, label)) for each in files]
        folders = [os.path.realpath(path) for path in paths if os.path.isdir(path)]  # noqa: PTH112
        zips = sorted({each.origin for each in files if each.origin != each.path})
        with open_index(output, create=True) as index:
            outlived = _keep_predecessors(index, folders, zips, files)
            result = update(index, files, executor, track, keep=keep, encoding=encoding)
            gone = [] if keep else _deleted(index, folders, zips, files, found.passed_over)
            index.remove(gone)
            index.post_all(track)
            total = len(index)
    result.counts["removed"] = len(gone)
    own_files = {os.path.realpath(each) for each in (output, roster) if each}
    return Indexed(
        total,
        result.counts,
        result.errors,
        [each for each in found.passed_over if os.path.realpath(each.path) not in own_files],
        sorted(entry.name for entry in gone),
        sorted(result.replaced),
        outlived,
    )


def list_index(output: Path) -> list[Entry]:
    """The documents in the order of their names, without their texts."""
    with open_to_list(output) as index:
        return index.entries()


def remove_from_index(
    output: Path, patterns: Sequence[str] = (), *, ids: Collection[int] = ()
) -> list[str]:
    """Gives the names of what was removed. If a pattern matches nothing, nothing is."""
    with open_index(output) as index:
        entries = index.entries()
        chosen = set(ids)
        for pattern in patterns:
            if not (matching := _matching(entries, pattern)):
                raise HandshiftError(
                    f"{output}: nothing in it matches {pattern}. See what it holds with --list."
                )
            chosen.update(entry.id for entry in matching)
        gone = [entry for entry in entries if entry.id in chosen]
        index.remove(gone)
        index.purge()
    return [entry.name for entry in gone]


def _matching(entries: list[Entry], pattern: str) -> list[Entry]:
    """By number, student, name, path, a folder of either, or a pattern with `*` for one."""
    if pattern.startswith("#") and pattern[1:].isdecimal():
        return [entry for entry in entries if entry.id == int(pattern[1:])]
    wanted = _plain(pattern).removeprefix("./")
    real = _plain(os.path.realpath(pattern))

    def matches(entry: Entry) -> bool:
        name, path = _plain(entry.name), _plain(entry.path)
        student = _plain(entry.student.name) if entry.student else ""
        if "*" in wanted:  # Brackets are common in names, and stand for themselves.
            return any(
                fnmatchcase(each, wanted.replace("[", "[[]")) for each in (name, path, student)
            )
        return (
            wanted.casefold() == student.casefold()
            or f"{name}/".startswith(f"{wanted}/")
            or f"{path}/".startswith(f"{real}/")
        )

    return list(filter(matches, entries)) if wanted not in ("", ".") else []


def _plain(name: str) -> str:
    return normalize("NFC", name).replace("\\", "/").rstrip("/")


def _labelled(name: str, paths: Sequence[Path | Named], label: str) -> str:
    """The label takes the place of the folder or zip that was named."""
    path = PurePath(name)
    for root in paths:
        if isinstance(root, Path) and path.is_relative_to(root):
            return f"{label}/{path.name if path == root else path.relative_to(root).as_posix()}"
    return f"{label}/{name}"


def _keep_predecessors(
    index: Index, folders: list[str], zips: list[str], files: Sequence[Submission]
) -> dict[str, int]:
    """A new folder or zip with an old one's path, and few of its files, does not replace it."""
    outlived = {}
    for root in (*folders, *zips):
        identity = folder_identity(root) if root in folders else None
        is_same_folder = identity and index.folder_identity(root) == identity
        old = [] if is_same_folder else [entry for entry in index.under(root) if not entry.kept]
        inside = (each for each in files if each.path.startswith(root + os.sep))
        digests = set(map(_digest, inside)) if old else set()
        lost = [entry for entry in old if entry.digest not in digests]
        if 2 * len(lost) > len(old):
            index.keep(lost)
            outlived[root] = len(lost)
        if identity:
            index.remember_folder(root, identity)
    return outlived


def _digest(file: Submission) -> str | None:
    with suppress(HandshiftError):
        return sha256(file.load()).hexdigest()
    return None


def _deleted(
    index: Index,
    folders: list[str],
    zips: list[str],
    files: Sequence[Submission],
    passed_over: Sequence[PassedOver],
) -> list[Entry]:
    """What came from these folders and zips, and is no longer in them."""
    present = {each.path for each in files}
    # A folder that cannot be opened may still have its files.
    unseen = tuple(os.path.realpath(each.path) + os.sep for each in passed_over)
    gone = {
        entry.id: entry
        for root in (*folders, *zips)
        for entry in index.under(root)
        if not (entry.kept or entry.path in present or entry.path.startswith(unseen))
        and holding_file(entry.path) in (None, *zips)
    }
    return list(gone.values())
