"""Reading files into an index. A document is known by its student and content before its path."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Protocol

from handshift.errors import HandshiftError
from handshift.parallel.executor import Executor
from handshift.parallel.isolation import Failure
from handshift.progress import Track, untracked
from handshift.readers import read_bytes
from handshift.reuse.matching.fingerprints import scheme
from handshift.store.entries import Content, Entry, Student
from handshift.store.folders import holding_file, is_same_path
from handshift.store.index import Index, Origin
from handshift.version import __version__


class Incoming(Protocol):
    """A file that is still to be read. `load` gives its bytes, or raises HandshiftError."""

    @property
    def name(self) -> str: ...
    @property
    def path(self) -> str: ...
    @property
    def student(self) -> Student | None: ...
    @property
    def load(self) -> Callable[[], bytes]: ...


@dataclass
class Update:
    #: How many files were `added`, `changed` and `unchanged`.
    counts: Counter[str] = field(default_factory=Counter)
    #: One line for each file that could not be read, by name.
    errors: dict[str, str] = field(default_factory=dict)
    #: The ids of the documents that stand for the files.
    ids: set[int] = field(default_factory=set)
    #: The names of the documents whose place another text took.
    replaced: list[str] = field(default_factory=list)


class _Pending(NamedTuple):
    origin: Origin
    digest: str
    #: The same submission, stored by an earlier reader.
    same: Entry | None
    #: Other texts that had its path.
    superseded: list[Entry]


def update(
    index: Index,
    files: Sequence[Incoming],
    executor: Executor,
    track: Track = untracked,
    label: str = "Reading",
    *,
    keep: bool = False,
    encoding: str | None = None,
) -> Update:
    """Read the files that are new or have changed. With `keep`, nothing is replaced."""
    result, paths = Update(), {file.path for file in files}
    reader = f"{__version__} {encoding or ''}".strip()

    def tasks() -> Iterator[tuple[_Pending, tuple[bytes, str, str | None]]]:
        for file in track(files, label, len(files)):
            try:
                data = file.load()
            except HandshiftError as error:
                result.errors[file.name] = str(error)
                continue
            origin, digest = Origin(file.path, file.name, file.student), sha256(data).hexdigest()
            copies = [each for each in index.with_digest(digest) if each.id not in result.ids]
            if same := _same_submission(origin, copies, paths, keep):
                result.ids.add(same.id)
            at_path = [] if keep else index.at(file.path)
            superseded = [e for e in at_path if not (e.kept or e.id in result.ids)]
            if same and not superseded and (same.reader, same.scheme) == (reader, scheme()):
                result.counts["unchanged"] += 1
                index.move(same, origin)
                if keep and not same.kept:
                    index.keep([same])
            else:
                yield _Pending(origin, digest, same, superseded), (data, file.name, encoding)

    for (origin, digest, same, superseded), content in executor.run(_read, tasks()):
        if isinstance(content, Failure):
            result.errors[origin.name] = content.about(origin.name)
            continue
        kept = keep or bool(same and same.kept)
        old = [*superseded, *filter(None, [same])]
        result.ids.add(index.add(origin, digest, content, reader, kept=kept, in_place_of=old))
        result.counts["changed" if superseded else "unchanged" if same else "added"] += 1
        result.replaced += (entry.name for entry in superseded)
    index.database.commit()
    result.errors = dict(sorted(result.errors.items()))
    return result


def mirror(
    index: Index,
    files: Sequence[Incoming],
    executor: Executor,
    track: Track = untracked,
    label: str = "Reading",
    *,
    encoding: str | None = None,
) -> dict[str, str]:
    """Make the index hold these files and no others. Gives a line for each that failed, by name."""
    result = update(index, files, executor, track, label, encoding=encoding)
    index.remove([e for e in index.entries() if e.id not in result.ids or e.name in result.errors])
    index.database.commit()
    return result.errors


def _same_submission(
    origin: Origin, copies: list[Entry], paths: set[str], keep: bool
) -> Entry | None:
    """Among stored documents with a file's content, the one that is that file and not a copy."""
    for entry in copies:
        if entry.path == origin.path:
            return entry
    for entry in copies:
        if entry.path in paths or Path(entry.name).suffix != Path(origin.name).suffix:
            continue
        if is_same_path(entry.path, origin.path):
            return entry
        if origin.student and entry.student:
            if origin.student._replace(name="") == entry.student._replace(name=""):
                return entry
        elif not (keep or entry.kept):
            has_moved = Path(entry.path).name == Path(origin.path).name
            if has_moved and not holding_file(entry.path):
                return entry
    return None


def _read(task: tuple[bytes, str, str | None]) -> Content:
    return Content.of(read_bytes(*task))
