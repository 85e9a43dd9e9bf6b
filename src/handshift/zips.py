"""The guard on every zip that Handshift reads: a class, a document, a corpus or a model.

A zip comes from a stranger. Its entries are counted before they are listed, none is unpacked past
the size that it declares, and nothing is written to disk. Callers set the limits and the words.
"""

import io
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal, Self

Entry = zipfile.ZipInfo
Fault = Literal["damaged", "too many", "password", "packing"]

_ENCRYPTED = 0x1
_ENTRY_MARK, _END_MARK = b"PK\x01\x02", b"PK\x05\x06"
_ZIP64_END_MARK, _ZIP64_LOCATOR_MARK = b"PK\x06\x06", b"PK\x06\x07"
_END_BYTES, _ZIP64_BYTES, _LOCATOR_BYTES, _LONGEST_COMMENT = 22, 76, 20, 65_536
_CHUNK_BYTES = 1 << 20
# zipfile answers a damaged archive with any of these.
_ERRORS = (
    zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError,
    OverflowError,
)  # fmt: skip


class ZipError(Exception):
    """A zip or an entry that cannot be used."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


class Zip:
    """An open zip. Raises OSError if the file cannot be opened, and ZipError for what is in it."""

    def __init__(self, source: Path | bytes, most_entries: int | None = None) -> None:
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            if most_entries is not None and _has_more_entries(file, most_entries):
                raise ZipError("too many")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
        except _ERRORS as error:
            raise ZipError("damaged") from error
        self.entries: list[Entry] = self._zip.infolist()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._zip.close()

    def entry(self, name: str) -> Entry:
        """By its stored name. Raises KeyError."""
        return self._zip.getinfo(name)

    def unpacked_bytes(self) -> int:
        return sum(entry.file_size for entry in self.entries)

    def read(self, entry: Entry, most: int | None = None) -> bytes:
        """An entry, or its first bytes."""
        with self.open(entry) as stream:
            return stream.read(entry.file_size + 1 if most is None else most)

    @contextmanager
    def open(self, entry: Entry) -> Iterator[IO[bytes]]:
        """A stream, which bounds what it unpacks by the size that each `read` is given."""
        if fault := entry_fault(entry):
            raise ZipError(fault)
        try:
            with self._zip.open(entry) as stream:
                yield stream
        except _ERRORS as error:
            raise ZipError("damaged") from error


def entry_fault(entry: Entry) -> Fault | None:
    """Why an entry will not be unpacked, as far as its listing shows."""
    if entry.flag_bits & _ENCRYPTED:
        return "password"
    # zipfile unpacks other methods without a bound.
    return None if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) else "packing"


def _has_more_entries(file: IO[bytes], most: int) -> bool:
    """zipfile lists all that the directory holds, whatever count the zip declares."""
    size = file.seek(0, os.SEEK_END)
    start = file.seek(max(0, size - _ZIP64_BYTES - _END_BYTES - _LONGEST_COMMENT))
    tail = file.read()
    end = tail.rfind(_END_MARK, 0, len(tail) - _END_BYTES + len(_END_MARK))
    if end < 0:
        return False
    length = int.from_bytes(tail[end + 12 : end + 16], "little")
    if tail[:end][-_LOCATOR_BYTES:].startswith(_ZIP64_LOCATOR_MARK):
        record = tail[:end][-_ZIP64_BYTES:]
        is_usual = record.startswith(_ZIP64_END_MARK)
        length = int.from_bytes(record[40:48], "little") + _ZIP64_BYTES if is_usual else size
    file.seek(max(0, start + end - length))
    count = 0
    while count <= most and (chunk := file.read(_CHUNK_BYTES)):
        count += chunk.count(_ENTRY_MARK)
    return count > most
