"""SQLite files that carry their kind and format version, and survive being killed."""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from handshift.errors import HandshiftError
from handshift.files import write_whole
from handshift.outputs import OutputKind

#: The most work that a kill can lose. A commit per row would wait on the disk for every file.
SECONDS_BETWEEN_COMMITS = 0.5


class Format(NamedTuple):
    name: str
    application_id: int
    version: int
    tables: str
    remedy: str

    @property
    def output_kind(self) -> OutputKind:
        """SQLite keeps the application's id at byte 68."""
        opening = b"SQLite format 3.{53}" + self.application_id.to_bytes(4)
        return OutputKind(self.name, opening)


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path, kind: Format) -> None:
        self._connection, self._path, self._kind = connection, path, kind
        self._committed = time.monotonic()

    def rows(self, query: str, *values: object) -> Iterator[sqlite3.Row]:
        with self.explaining_errors():
            yield from self._connection.execute(query, values)

    def change(self, statement: str, *values: object) -> None:
        """Make a change that stands on its own: it may be the last one to be kept."""
        with self.explaining_errors():
            self._connection.execute(statement, values)
        if time.monotonic() - self._committed > SECONDS_BETWEEN_COMMITS:
            self.commit()

    def commit(self) -> None:
        with self.explaining_errors():
            self._connection.commit()
        self._committed = time.monotonic()

    def explaining_errors(self) -> "_Explaining":
        return _Explaining(self._path, self._kind)


class _Explaining(NamedTuple):
    """Turns what SQLite, or decoding a stored value, raises into one line for the user."""

    path: Path
    kind: Format

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            cause = "another run is writing to it. Wait for that run to end."
        elif isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR:
            cause = f"cannot be used ({error}). Check the path, its permissions and the disk."
        elif isinstance(error, sqlite3.Error | zlib.error | ValueError | TypeError | KeyError):
            cause = f"not a Handshift {self.kind.name}, or damaged. {self.kind.remedy}"
        else:
            return
        raise HandshiftError(f"{self.path}: {cause}") from error


@contextmanager
def open_database(path: Path, kind: Format, *, create: bool) -> Iterator[Database]:
    """Changes are kept on leaving, even through an error. Another program's file is not touched."""
    if create and not (os.path.exists(path) and os.path.getsize(path)):  # noqa: PTH110, PTH202
        with closing(sqlite3.connect(":memory:")) as empty:
            empty.executescript(
                f"PRAGMA application_id = {kind.application_id};"
                f"PRAGMA user_version = {kind.version}; {kind.tables}"
            )
            write_whole(path, empty.serialize())
    with _Explaining(path, kind):
        # Not read-only: after a kill, it is the next reader that rolls the journal back.
        connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)
    with closing(connection):
        connection.row_factory = sqlite3.Row
        database = Database(connection, path, kind)
        with database.explaining_errors():
            if connection.execute("PRAGMA application_id").fetchone()[0] != kind.application_id:
                raise ValueError
            version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > kind.version:
            raise HandshiftError(
                f"{path}: {kind.name} format {version} is newer than this release reads "
                f"({kind.version}). Upgrade Handshift."
            )
        try:
            yield database
        finally:
            database.commit()
