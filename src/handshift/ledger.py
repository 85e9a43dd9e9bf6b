"""The record of what Handshift has written, which tells its files from a user's work.

A ledger is a header and then a line for each write. The line holds only hashes: of the path, of
the new content and its job, and of the content and job that these replace. It is added before the
file is replaced, so the file matches one of the two wherever a kill falls.
"""

import hashlib
import os
import re
import threading
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal
from uuid import uuid4

from handshift.errors import HandshiftError
from handshift.files import encoded, write_whole

State = Literal["absent", "ours", "changed", "unknown"]

#: Beyond this many files, the oldest are forgotten. They are then `unknown`, which loses nothing.
MOST_FILES = 30_000
_HEADER = b"handshift ledger 1 "
_DIGITS = 24
_LINE = re.compile(rb"^(\w{%d}) ((?:\w{%d} ?){4})$" % (_DIGITS, _DIGITS), re.MULTILINE)
_NOTHING, _UNKNOWN_JOB = b"0" * _DIGITS, b"x" * _DIGITS
_SPARE_LINES = 1_000
_SECONDS_TO_WAIT = 5


class Ledger:
    """What Handshift has written, kept in one small file that several processes may share.

    With `root`, paths are relative to it, so a folder can be moved or copied with its ledger. A
    ledger that is missing, damaged or read-only knows no file, and raises no error.
    """

    def __init__(self, file: Path, root: Path | None = None) -> None:
        self._file, self._root = file, root
        self._turn = threading.Lock()
        self._start(b"")

    def state(self, path: Path, job: str | None = None) -> State:
        """An empty file or a device is `absent`. Given a `job`, another job's file is `unknown`."""
        state, _, written_for = self._look(path)
        is_other = state == "ours" and job is not None and written_for != _hash(job)
        return "unknown" if is_other else state

    def write(self, path: Path, content: str | bytes, job: str = "") -> None:
        """Replace `path` in one step, whatever its state, and remember the content."""
        self.write_all([(path, content, job)])

    def write_all(self, files: Iterable[tuple[Path, str | bytes, str]]) -> None:
        """`write` for each path, content and job. The ledger is locked only once."""
        lines, contents = [], {}
        for path, content, job in files:
            contents[path] = encoded(content)
            state, old, old_job = self._look(path)
            before = (_NOTHING, _NOTHING) if state == "changed" else (old, old_job)
            lines.append(b" ".join((self._key(path), _hash(contents[path]), _hash(job), *before)))
        if lines:
            self._add(b"\n".join(lines))
        for path, data in contents.items():
            write_whole(path, data)

    def remove(self, path: Path) -> None:
        """Delete a file if it is `ours`. One that another program holds open is left."""
        if self.state(path) == "ours":
            with suppress(OSError):
                path.unlink()

    def _look(self, path: Path) -> tuple[State, bytes, bytes]:
        """A file's state, with the hashes of its content and of the job that wrote it."""
        try:
            if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113 - never raises.
                return "absent", _NOTHING, _UNKNOWN_JOB
            with path.open("rb") as file:
                found = hashlib.file_digest(file, "sha256").hexdigest()[:_DIGITS].encode()
        except OSError:
            found = b""
        with self._turn:
            self._catch_up()
            entry = self._entries.get(self._key(path))
        if entry is None:
            return "unknown", found or _NOTHING, _UNKNOWN_JOB
        new, new_job, old, old_job = entry.split()
        job = {old: old_job, new: new_job}.get(found)
        if job is None:
            return "changed", found, _UNKNOWN_JOB
        return "unknown" if job == _UNKNOWN_JOB else "ours", found, job

    def _key(self, path: Path) -> bytes:
        if self._root:
            with suppress(ValueError):  # On another drive.
                return _hash(Path(os.path.relpath(path, self._root)).as_posix())
        # A link is replaced and not followed, so only the folder is resolved.
        folder, name = os.path.split(path)
        return _hash(os.path.normcase(os.path.join(os.path.realpath(folder), name)))  # noqa: PTH118

    def _start(self, header: bytes) -> None:
        self._header, self._bytes_read, self._lines = header, len(header), 0
        self._entries: dict[bytes, bytes] = {}

    def _catch_up(self) -> None:
        """Read the lines added since last time. A compacted file has a header of its own."""
        try:
            # Opened for writing too: a ledger that cannot be added to would go out of date.
            with self._file.open("r+b") as file:
                header = file.readline(100)
                if not (header.startswith(_HEADER) and header.endswith(b"\n")):
                    self._start(b"")
                    return
                if header != self._header:
                    self._start(header)
                file.seek(self._bytes_read)
                added = file.read()
        except OSError:
            self._start(b"")
            return
        whole = added[: added.rfind(b"\n") + 1]
        self._bytes_read += len(whole)
        for key, entry in _LINE.findall(whole):
            self._entries.pop(key, None)  # The latest comes last.
            self._entries[key] = entry
            self._lines += 1

    def _add(self, lines: bytes) -> None:
        from filelock import FileLock

        with self._turn, ExitStack() as stack, suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError, NotImplementedError):  # Some network drives have no locks.
                stack.enter_context(FileLock(f"{self._file}.lock", _SECONDS_TO_WAIT))
            self._catch_up()
            kept = min(len(self._entries), MOST_FILES)
            if not self._header or self._lines > kept + kept // 2 + _SPARE_LINES:
                self._compact()
            if self._header:
                with self._file.open("ab") as file:
                    file.write(b"\n" + lines + b"\n")  # A kill may have cut the last line short.

    def _compact(self) -> None:
        latest = list(self._entries.items())[-MOST_FILES:]
        lines = (_HEADER + uuid4().hex.encode(), *map(b" ".join, latest), b"")
        with suppress(HandshiftError):
            write_whole(self._file, b"\n".join(lines))
        self._catch_up()


def user_ledger() -> Ledger:
    """The ledger of every command that has no folder of its own to keep one in."""
    from platformdirs import user_state_path

    # On Windows and macOS, plain "Handshift" would be the app's data folder.
    usual = user_state_path("Handshift-state", appauthor=False)
    folder = os.environ.get("HANDSHIFT_STATE") or usual
    return Ledger(Path(folder, "written"))


def _hash(content: str | bytes) -> bytes:
    return hashlib.sha256(encoded(content)).hexdigest()[:_DIGITS].encode()
