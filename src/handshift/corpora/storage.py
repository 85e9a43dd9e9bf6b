"""The files of a corpus, in a folder or a zip.

A corpus comes from a stranger, so no name in it may lead outside it, and a zip is read in place,
never unpacked.
"""

import copy
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from handshift.errors import HandshiftError
from handshift.zips import Zip, ZipError

MAX_FILE_BYTES = 50_000_000
MAX_UNZIPPED_BYTES = 1_000_000_000
_ESCAPING = re.compile(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)|\x00")
_CLUTTER = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_ZIP_CAUSES = {
    "damaged": "damaged inside the zip",
    "password": "protected by a password; unpack the zip first",
    "packing": "not compressed with deflate; unpack the zip first",
}


class CorpusFileError(HandshiftError):
    """One file of a corpus cannot be used. `kind` names the fault, as an audit lists it."""

    def __init__(self, corpus: object, file: str, kind: str, cause: str, remedy: str) -> None:
        super().__init__(corpus, file, kind, cause, remedy)
        self.corpus, self.file, self.kind, self.cause = corpus, file, kind, cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.corpus}/{self.file}: {self.cause}. {self.remedy}"


def leads_outside(name: str) -> bool:
    return bool(_ESCAPING.search(name))


class CorpusFiles:
    """Files by their names below the corpus's root, with "/" between folders.

    Folders that only wrap the corpus, as archives often have, are skipped. With `follow_links`, a
    folder's symbolic links may point anywhere; that is for commands that never quote the texts.
    """

    def __init__(self, path: str | os.PathLike[str], *, follow_links: bool = False) -> None:
        self.path = Path(path)
        self._follow_links = follow_links
        self._zipped = not self.path.is_dir()
        if not self.path.exists():
            raise HandshiftError(f"{path}: no such folder or zip file. Check the path.")
        self._prefix = ""
        while (inner := self._only_folder()) and inner not in ("src/", "susp/"):
            self._prefix += inner
        self._root = (self.path / self._prefix).resolve()

    @property
    def shown(self) -> Path:
        """The root, as messages name it."""
        return self.path / self._prefix

    @property
    def folder(self) -> Path:
        """The root in full, so that it has a name even when it was given as "."."""
        return Path(os.path.abspath(self.shown))  # noqa: PTH100 - a link keeps its own name.

    def inside(self, folder: str) -> "CorpusFiles":
        """The files of a folder below the root."""
        inner = copy.copy(self)
        inner._prefix, inner._root = f"{self._prefix}{folder}/", self._root / folder
        return inner

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key not in ("_zip", "names")}

    @cached_property
    def names(self) -> list[str]:
        """Every file, in order, without what operating systems leave behind."""
        if self._zipped:
            entries = (name for name in self._zip_names() if name.startswith(self._prefix))
            return sorted({name.removeprefix(self._prefix) for name in entries})
        return sorted(self._walk(self._root, ""))

    @property
    def escaping_entries(self) -> list[str]:
        """Zip entries that would land outside the corpus if it were unpacked. None is read."""
        entries = self._zip.entries if self._zipped else []
        return sorted(filter(leads_outside, (entry.filename for entry in entries)))

    def read(self, name: str) -> bytes:
        with self._opened(name) as (file, size):
            data = file.read(min(size, MAX_FILE_BYTES) + 1)
        if len(data) > MAX_FILE_BYTES:
            cause = f"is larger than {MAX_FILE_BYTES // 1_000_000} MB"
            raise self.fault(name, "unreadable-file", cause, "Split it.")
        return data

    def lines(self, name: str) -> Iterator[bytes]:
        """Of a file of any size. It is each line that has the limit of a file."""
        with self._opened(name) as (file, _):
            while line := file.readline(MAX_FILE_BYTES + 1):
                if len(line) > MAX_FILE_BYTES:
                    cause = f"has a line longer than {MAX_FILE_BYTES // 1_000_000} MB"
                    raise self.fault(name, "unreadable-file", cause, "Shorten it.")
                yield line

    def text(self, name: str, *, keep_mark: bool = False) -> str:
        """The text as PAN's offsets count it: line ends as stored, and no byte-order mark."""
        try:
            return self.read(name).decode("utf-8" if keep_mark else "utf-8-sig")
        except UnicodeDecodeError as error:
            cause = f"is not UTF-8, which PAN's layouts require (byte {error.start})"
            raise self.fault(name, "unreadable-file", cause, "Save it as UTF-8.") from error

    def fault(self, name: str, kind: str, cause: str, remedy: str) -> CorpusFileError:
        return CorpusFileError(self.shown, name, kind, cause, remedy)

    @contextmanager
    def _opened(self, name: str) -> Iterator[tuple[IO[bytes], int]]:
        """A file and its size. Errors in reading it are explained too."""
        if leads_outside(name) or not (self._zipped or self._stays_inside(name)):
            cause = "leads outside the corpus, and was not read"
            raise self.fault(name, "outside-corpus", cause, "Copy the file into the corpus.")
        try:
            if self._zipped:
                entry = self._zip.entry(self._prefix + name)
                with self._zip.open(entry) as stream:
                    yield stream, entry.file_size
                return
            path = os.path.join(self._root, name)  # noqa: PTH118 - a Path costs as much as reading.
            status = os.stat(path)  # noqa: PTH116
            if not stat.S_ISREG(status.st_mode):  # Opening a named pipe would wait for ever.
                raise ValueError("not a plain file")
            with open(path, "rb") as file:  # noqa: PTH123
                yield file, status.st_size
        except (FileNotFoundError, NotADirectoryError, KeyError):
            raise self.fault(name, "missing-file", "is missing", "Restore it.") from None
        except (OSError, ValueError, ZipError) as error:
            in_zip = isinstance(error, ZipError) and _ZIP_CAUSES[error.fault]
            cause = f"cannot be read ({in_zip or getattr(error, 'strerror', None) or error})"
            raise self.fault(name, "unreadable-file", cause, "Restore it.") from error

    def _stays_inside(self, name: str) -> bool:
        if self._follow_links:
            return True
        return Path(os.path.realpath(self._root / name)).is_relative_to(self._root)

    def _walk(self, folder: Path, prefix: str) -> Iterator[str]:
        for entry in self._entries(folder):
            name = prefix + entry.name
            if entry.is_dir(follow_symlinks=False):
                yield from self._walk(Path(entry), name + "/")
            elif not (entry.is_symlink() and Path(entry).is_dir()):
                yield name
            elif not prefix and self._stays_inside(name):  # One level: links can loop.
                yield from self._walk(Path(entry), name + "/")

    def _entries(self, folder: Path) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                return [
                    each
                    for each in entries
                    if not _is_clutter(each.name + "/" * each.is_dir(follow_symlinks=False))
                ]
        except OSError as error:
            raise HandshiftError(
                f"{folder}: cannot be listed ({error.strerror}). Check its permissions."
            ) from error

    def _only_folder(self) -> str | None:
        """The one folder below the current root, if there is nothing beside it."""
        if self._zipped:
            below = (name.removeprefix(self._prefix) for name in self._zip_names())
            tops = {"".join(name.partition("/")[:2]) for name in below}
        else:
            entries = self._entries(self.path / self._prefix)
            tops = {each.name + "/" * each.is_dir(follow_symlinks=False) for each in entries}
        return top if len(tops) == 1 and (top := tops.pop()).endswith("/") else None

    def _zip_names(self) -> Iterator[str]:
        for name in (entry.filename for entry in self._zip.entries):
            if not (name.endswith("/") or leads_outside(name) or _is_clutter(name)):
                yield name

    @cached_property
    def _zip(self) -> Zip:
        try:
            if not self.path.is_file():
                raise ValueError("not a plain file")
            archive = Zip(self.path)
        except (OSError, ValueError, ZipError) as error:
            raise HandshiftError(
                f"{self.path}: neither a folder nor a zip file that can be read. "
                "Unpack it and give the folder."
            ) from error
        if archive.unpacked_bytes() > MAX_UNZIPPED_BYTES:
            archive.close()
            raise HandshiftError(
                f"{self.path}: holds more than {MAX_UNZIPPED_BYTES // 10**9} GB. "
                "If you trust it, unpack it and give the folder."
            )
        return archive


def _is_clutter(name: str) -> bool:
    return bool(_CLUTTER.search(name))
