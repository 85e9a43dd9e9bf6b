"""Documents as they were read, with their fingerprints, so that no file is read twice."""

import json
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np

from handshift.errors import HandshiftError
from handshift.parallel.executor import Executor
from handshift.parallel.isolation import Failure
from handshift.readers import file_bytes, read_bytes
from handshift.reuse.documents import prepare_document
from handshift.reuse.matching.fingerprints import Fingerprints, fingerprint
from handshift.store.database import Database, Format, open_database
from handshift.text.document import Document, Paragraph
from handshift.version import __version__

# Paths are stored as bytes, since a file's name need not be valid Unicode.
FORMAT = Format(
    name="index",
    application_id=int.from_bytes(b"HSix"),
    version=1,
    tables="""CREATE TABLE documents (
        path BLOB PRIMARY KEY, name BLOB NOT NULL, digest TEXT NOT NULL, release TEXT NOT NULL,
        fingerprints BLOB NOT NULL, content BLOB NOT NULL);""",
    remedy="Build one under another name with `handshift index`.",
)


class Packed(NamedTuple):
    """A document in the form in which it is stored and sent to workers."""

    name: str
    content: bytes

    def unpack(self) -> Document:
        stored = json.loads(zlib.decompress(self.content))
        text = stored["text"]
        paragraphs = tuple(
            Paragraph(text[start:end], start, end, role, page)
            for start, end, role, page in stored["paragraphs"]
        )
        return Document(text, paragraphs, self.name, tuple(stored["warnings"]))


@dataclass(frozen=True, slots=True)
class Entry:
    """A stored document. `name` is its path as the user gave it, and `path` the real one."""

    database: Database
    path: str
    name: str
    digest: str
    release: str

    def packed(self) -> Packed:
        return Packed(self.name, self._column("content"))

    def document(self) -> Document:
        with self.database.explaining_errors():
            return self.packed().unpack()

    def fingerprints(self) -> Fingerprints:
        if self.release != __version__:  # Another release may cut words differently.
            return fingerprint(prepare_document(self.document()).words)
        with self.database.explaining_errors():
            return np.frombuffer(self._column("fingerprints"), "<u4")

    def _column(self, name: str) -> bytes:
        query = f"SELECT {name} FROM documents WHERE path = ?"
        for (value,) in self.database.rows(query, os.fsencode(self.path)):
            return bytes(value)
        raise HandshiftError(f"{self.name}: another run took it out of the index. Run again.")


class Update(NamedTuple):
    #: How many files were `added`, `changed` and `unchanged`.
    counts: Counter[str]
    #: One line for each file that could not be read, by name.
    errors: dict[str, str]


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database

    def entries(self) -> list[Entry]:
        rows = self._database.rows(
            "SELECT path, name, digest, release FROM documents ORDER BY name, path"
        )
        return [
            Entry(self._database, os.fsdecode(path), os.fsdecode(name), digest, release)
            for path, name, digest, release in rows
        ]

    def remove(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._database.change("DELETE FROM documents WHERE path = ?", os.fsencode(path))

    def update(self, files: Iterable[Path], executor: Executor) -> Update:
        """Read the files that are new or have changed. One that fails is left out of the index."""
        known = {entry.path: entry for entry in self.entries()}
        update = Update(Counter(), {})

        def fail(file: Path, error: str) -> None:
            update.errors[str(file)] = error
            self.remove([os.path.realpath(file)])

        def tasks() -> Iterator[tuple[tuple[Path, str], tuple[bytes, str]]]:
            for file in files:
                try:
                    data = _regular_file_bytes(file)
                except HandshiftError as error:
                    fail(file, str(error))
                    continue
                digest, old = sha256(data).hexdigest(), known.get(os.path.realpath(file))
                if old and (old.digest, old.release) == (digest, __version__):
                    update.counts["unchanged"] += 1
                    self._rename(old, str(file))
                else:
                    yield (file, digest), (data, str(file))

        for (file, digest), result in executor.run(_read, tasks()):
            if isinstance(result, Failure):
                fail(file, result.about(str(file)))
                continue
            path = os.path.realpath(file)
            update.counts["changed" if path in known else "added"] += 1
            self._database.change(
                "INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?, ?)",
                *(os.fsencode(path), os.fsencode(file), digest, __version__, *result),
            )
        self._database.commit()
        return Update(update.counts, dict(sorted(update.errors.items())))

    def keep_only(self, files: Sequence[Path]) -> None:
        self.remove({entry.path for entry in self.entries()} - set(map(os.path.realpath, files)))

    def _rename(self, entry: Entry, name: str) -> None:
        if entry.name != name:
            statement = "UPDATE documents SET name = ? WHERE path = ?"
            self._database.change(statement, os.fsencode(name), os.fsencode(entry.path))


@contextmanager
def open_index(path: Path, *, create: bool = False) -> Iterator[Index]:
    with open_database(path, FORMAT, create=create) as database:
        yield Index(database)


def is_index(path: Path) -> bool:
    """Whether a path among the sources is meant as an index, whatever it is called."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix.lower() == ".idx" or file.read(16) == b"SQLite format 3\0"
    except OSError:
        return False


def _regular_file_bytes(file: Path) -> bytes:
    """The one step that no worker can do for us, so it must not wait on a pipe or a terminal."""
    if str(file) == "-" or (os.path.exists(file) and not os.path.isfile(file)):  # noqa: PTH110, PTH113
        raise HandshiftError(f"{file}: not a regular file. Save its text to one.")
    return file_bytes(file)


def _read(task: tuple[bytes, str]) -> tuple[bytes, bytes]:
    document = read_bytes(*task)
    content = {
        "text": document.text,
        "paragraphs": [
            (each.start, each.end, each.role, each.page) for each in document.paragraphs
        ],
        "warnings": document.warnings,
    }
    fingerprints = fingerprint(prepare_document(document).words)
    return fingerprints.astype("<u4").tobytes(), zlib.compress(json.dumps(content).encode())
