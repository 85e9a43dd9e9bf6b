"""Frozen results as files: compressed JSON, which is read back by the results' annotations.

Each file is written in one step and holds no lock, so one run can add to a folder of them while
any number of threads read it.
"""

import json
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import TypeVar

import msgspec

from handshift.errors import HandshiftError
from handshift.files import write_whole

VERSION = 1

Record = TypeVar("Record")


class DamagedRecordError(HandshiftError):
    """A record that is missing, or is not as it was written."""


def encode(record: object) -> bytes:
    # Python's own JSON, since only that keeps a file name that is not valid Unicode.
    plain = msgspec.to_builtins(record, enc_hook=lambda number: number.item())
    return zlib.compress(json.dumps([VERSION, plain], separators=(",", ":")).encode(), 1)


def decode(data: bytes, kind: type[Record], name: object = "A stored result") -> Record:
    try:
        version, plain = json.loads(zlib.decompress(data))
        if version <= VERSION:
            return msgspec.convert(plain, kind)
    except (zlib.error, ValueError, TypeError, msgspec.ValidationError) as error:
        raise DamagedRecordError(f"{name}: damaged. Run the check again.") from error
    raise HandshiftError(
        f"{name}: format {version} is newer than this release reads ({VERSION}). Upgrade Handshift."
    )


class Records:
    """A folder of records, each under a key that stands for all that it was made from."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def put(self, key: str, data: bytes) -> None:
        write_whole(self.folder / key, data)

    def data(self, key: str) -> bytes:
        try:
            return (self.folder / key).read_bytes()
        except OSError as error:
            raise DamagedRecordError(
                f"{self.folder}: a result is gone. Open the report again, or run the check again."
            ) from error

    def get(self, key: str, kind: type[Record]) -> Record:
        return decode(self.data(key), kind, self.folder / key)

    def is_whole(self, key: str) -> bool:
        try:
            return bool(zlib.decompress(self.data(key)))
        except (DamagedRecordError, zlib.error):
            return False

    def keep_only(self, keys: Collection[str]) -> None:
        for path in self.folder.glob("*"):
            if path.name not in keys:
                path.unlink(missing_ok=True)
