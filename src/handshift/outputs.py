"""The way a command writes its results, which never costs a user a file.

Before any work, a command names what it will write and what it will read. What is already at an
output's path is then dealt with by what it is:

- what the same job wrote, unchanged, is replaced;
- what another job or another release wrote is kept beside the new one, as `name (earlier).csv`;
- an input, a file that was changed after it was written, and anything else are refused.
"""

import filecmp
import hashlib
import itertools
import logging
import os
import re
import stat
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self
from uuid import uuid4

from handshift.errors import HandshiftError
from handshift.files import encoded, write_whole
from handshift.ledger import Ledger, user_ledger

_OPENING_BYTES = 4096
_STANDARD_INPUT = 0
_EARLIER = re.compile(r" \(earlier(?: \d+)?\)(?=(?:\.[^.]*)?$)")
_REMEDY = "Give the output another name, or move that file first."
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class OutputKind:
    """A kind of file that Handshift writes.

    `opening` is a pattern for the first bytes of what every release has written. `columns` are all
    that a table has had in any release, or none if they depend on the input.
    """

    name: str
    opening: bytes
    columns: Collection[str] = ()

    @classmethod
    def table(cls, name: str, *first_columns: str, others: Iterable[str] | None = None) -> Self:
        """A CSV file, known by its header even after a spreadsheet has saved it again."""
        header = '"?[,;\t]"?'.join(map(re.escape, first_columns))
        columns = frozenset(() if others is None else (*first_columns, *others))
        return cls(name, f'(?:\ufeff)?"?{header}'.encode(), columns)

    def recognises(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return bool(re.match(self.opening, file.read(_OPENING_BYTES), re.DOTALL))
        except OSError:
            return False

    def has_added_columns(self, path: Path) -> bool:
        if not self.columns:
            return False
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            header = re.split("[,;\t]", file.readline().strip())
        return any(cell.strip('"') not in self.columns for cell in header)


PAGE = OutputKind("page", rb'.{0,200}<meta name="generator" content="Handshift')


class Job(NamedTuple):
    """A command and its main inputs. Runs that differ only in their options are one job."""

    command: str
    paths: Sequence[str | os.PathLike[str]]


class Outputs:
    """The files that one run may write, as `check_outputs` gives them."""

    def __init__(self, job: Job | None, ledger: Ledger | None, folder: Path | None) -> None:
        self._job, self._given_ledger, self._folder = job and _described(job), ledger, folder
        self._jobs: dict[Path, str] = {}
        #: Another job's files in `folder`, which are kept together when the first one differs.
        self._earlier: set[Path] = set()
        self._kept: dict[Path, bytes] = {}

    def write(self, path: Path, content: str | bytes) -> None:
        """Write one of the checked files. What was typed into it during the work is kept too."""
        self.write_all({path: content})

    def write_all(self, contents: Mapping[Path, str | bytes]) -> None:
        """`write` for several files, which is quicker than one by one."""
        files = [(path, encoded(content), self._jobs[path]) for path, content in contents.items()]
        for path, data, job in files:
            state = self._ledger.state(path, job)
            if state in ("changed", "unknown") and (old := _read(path)) != data:
                if self._folder and path in self._earlier:
                    self._keep_folder(self._folder)
                if self._kept.get(path) != hashlib.sha256(old).digest():
                    _keep_file(path, old)
        self._ledger.write_all(files)

    @cached_property
    def _ledger(self) -> Ledger:
        return self._given_ledger or user_ledger()

    def _claim(self, path: Path, kind: OutputKind) -> None:
        if not self._job:
            if os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113
                _check_replaceable(path, kind)
            return
        self._jobs[path] = job = f"{kind.name}\0{self._job}"
        state = self._ledger.state(path, job)
        if state in ("changed", "unknown"):
            _check_replaceable(path, kind, is_changed=state == "changed")
            if self._folder and path.is_relative_to(self._folder):
                self._earlier.add(path)

    def _keep_folder(self, folder: Path) -> None:
        """Beside it and not inside, where a scorer would take the old answers for more answers."""
        named = folder.resolve() if folder.name in ("", "..") else folder
        beside = next(each for each in _earlier_names(named, "") if not os.path.lexists(each))
        for path in filter(os.path.isfile, self._earlier):
            write_whole(beside / path.relative_to(folder), old := _read(path))
            self._kept[path] = hashlib.sha256(old).digest()
        self._earlier.clear()
        _log.warning("%s: the results that were there are kept in %s", folder, beside)


def check_outputs(
    outputs: Iterable[tuple[Path | None, OutputKind]],
    inputs: Iterable[str | os.PathLike[str] | None] = (),
    job: Job | None = None,
    *,
    folder: Path | None = None,
    ledger: Ledger | None = None,
) -> Outputs:
    """Refuse the outputs unless each can be written without loss. None is an option not given.

    The paths of the `job` count as inputs. Without one, the files are only checked: an index is
    updated in place. The outputs in `folder` are one set of results, and are kept as one.
    """
    named = (*inputs, *(job.paths if job else ()))
    read = {_identity(_STANDARD_INPUT if str(each) == "-" else each) for each in named if each}
    checked = Outputs(job, ledger, folder)
    claimed: set[object] = set()
    for path, kind in outputs:
        if path is None:
            continue
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises.
            raise HandshiftError(f"{path}: is a folder. Name a file, such as one inside it.")
        identity = _identity(path)
        if identity is not None and identity in read:
            raise HandshiftError(
                f"{path}: is also an input, and would be overwritten. Give the output another name."
            )
        if identity is not None and identity in claimed:
            raise HandshiftError(f"{path}: is named for two outputs. Give each its own name.")
        claimed.add(identity)
        checked._claim(path, kind)
    return checked


def latest_name(path: str) -> str:
    """The path of the output that a kept copy came from. Any other path stays as it is."""
    return _EARLIER.sub("", path)


def _check_replaceable(path: Path, kind: OutputKind, is_changed: bool = False) -> None:
    _read(path, 1)
    if is_changed:
        cause = "was changed after Handshift wrote it"
    elif not kind.recognises(path):
        cause = f"not a Handshift {kind.name}"
    elif kind.has_added_columns(path):
        cause = "has columns that Handshift did not write"
    else:
        return
    raise HandshiftError(f"{path}: {cause}, so it is not overwritten. {_REMEDY}")


def _keep_file(path: Path, content: bytes) -> None:
    for beside in _earlier_names(path, path.suffix):
        if not os.path.lexists(beside):
            write_whole(beside, content)
        elif not (beside.is_file() and filecmp.cmp(path, beside, shallow=False)):
            continue
        _log.warning("%s: the file that was there is kept as %s", path, beside.name)
        return


def _earlier_names(path: Path, suffix: str) -> Iterator[Path]:
    for number in itertools.count(1):
        mark = "earlier" if number == 1 else f"earlier {number}"
        yield path.parent / f"{path.name.removesuffix(suffix)} ({mark}){suffix}"


def _read(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise HandshiftError(
            f"{path}: cannot be read, so it is not overwritten. "
            "Close it if it is open in another program, or give the output another name."
        ) from error


def _described(job: Job) -> str:
    # Standard input has no name to tell one text from the next.
    paths = (uuid4().hex if str(each) == "-" else os.path.realpath(each) for each in job.paths)
    return "\0".join((job.command, *sorted(set(map(os.path.normcase, paths)))))


def _identity(path: int | str | os.PathLike[str]) -> object:
    """Equal for all names and links of a file, even one not yet made. None for a device or pipe."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        status = None
    if status and not stat.S_ISREG(status.st_mode):
        return None
    if status and status.st_ino:  # Some network drives give every file the number 0.
        return status.st_dev, status.st_ino
    return None if isinstance(path, int) else os.path.normcase(os.path.realpath(path))
