"""Finished work, kept by what it was made from, so that a second run need not repeat it."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from handshift.store.database import Database, Format, open_database
from handshift.version import __version__

FORMAT = Format(
    name="progress file",
    application_id=int.from_bytes(b"HSpr"),
    version=1,
    tables="CREATE TABLE results (key TEXT PRIMARY KEY, value BLOB NOT NULL);",
    remedy="Delete it and run again.",
)


class Journal:
    """Values are JSON."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._wanted: set[str] = set()

    def key(self, *inputs: object) -> str:
        """The name of the result of these inputs, whose `repr` must say all that matters."""
        key = sha256(ascii((_installation(), inputs)).encode()).hexdigest()[:32]
        self._wanted.add(key)
        return key

    def get(self, key: str) -> Any:
        """The value, or None."""
        for (value,) in self._database.rows("SELECT value FROM results WHERE key = ?", key):
            with self._database.explaining_errors():
                return json.loads(zlib.decompress(value))
        return None

    def put(self, key: str, value: object) -> None:
        packed = zlib.compress(json.dumps(value).encode(), 1)
        self._database.change("INSERT OR REPLACE INTO results VALUES (?, ?)", key, packed)

    def forget_the_rest(self) -> None:
        """Drop the results that this run never asked for."""
        stored = {key for (key,) in self._database.rows("SELECT key FROM results")}
        for key in stored - self._wanted:
            self._database.change("DELETE FROM results WHERE key = ?", key)


@cache
def _installation() -> str:
    """Changes with any file of Handshift: two installs from git can have one version number."""
    files = sorted(Path(__file__).parents[1].rglob("*.*"))
    stamps = [(f.name, f.stat().st_mtime_ns) for f in files if "__pycache__" not in f.parts]
    return sha256(ascii((__version__, stamps)).encode()).hexdigest()


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    with open_database(path, FORMAT, create=True) as database:
        yield Journal(database)
