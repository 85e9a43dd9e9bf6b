"""A zip of documents. Entries are read into memory one at a time, and never written to disk."""

import os
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from handshift.errors import HandshiftError
from handshift.readers.source import limits

MOST_ENTRIES = 20_000
MOST_UNPACKED_BYTES = 10_000_000_000
#: Prose packs to about a third. Past `_SMALL_BYTES`, anything packed this tightly is not a class.
MOST_RATIO = 50
_SMALL_BYTES = 50_000_000

_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
_UNPACK_IT = "Unpack it, and name the folder."
# zipfile answers a damaged archive with any of these.
_ZIP_ERRORS = (
    zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError,
    OverflowError,
)  # fmt: skip


class Archive:
    """`entries` are by a name that is unique and stays inside the archive, whatever was stored."""

    def __init__(self, name: str, archive: zipfile.ZipFile) -> None:
        self._name, self._archive = name, archive
        self.entries: dict[str, zipfile.ZipInfo] = {}
        copies: dict[PurePosixPath, int] = {}
        for entry in archive.infolist():
            if entry.filename.endswith(("/", "\\")) or stat.S_ISLNK(entry.external_attr >> 16):
                continue
            path = first = _safe_name(entry)
            while str(path) in self.entries:
                copies[first] = copies.get(first, 1) + 1
                path = first.with_name(f"{first.stem} ({copies[first]}){first.suffix}")
            self.entries[str(path)] = entry

    def read(self, name: str, most: int | None = None) -> bytes:
        """An entry, or its first bytes. The size that it declares bounds what is unpacked."""
        entry = self.entries[name]
        if not (cause := _refusal(entry)):
            with suppress(*_ZIP_ERRORS), self._archive.open(entry) as stream:
                return stream.read(most or entry.file_size + 1)
            cause = "damaged inside the zip. Download it again."
        raise HandshiftError(f"{self._name}/{name}: {cause}")


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113


@contextmanager
def open_archive(path: Path, name: str) -> Iterator[Archive]:
    try:
        _check_count(name, _declared_entries(path))
        archive = zipfile.ZipFile(path)
    except PermissionError as error:
        raise HandshiftError(f"{name}: cannot be opened. Check its permissions.") from error
    except _ZIP_ERRORS as error:
        raise HandshiftError(f"{name}: damaged or incomplete zip. Download it again.") from error
    with archive:
        _check_count(name, len(archive.infolist()))
        files = [entry for entry in archive.infolist() if entry.file_size]
        if files and all(entry.flag_bits & _ENCRYPTED for entry in files):
            raise HandshiftError(f"{name}: protected by a password. {_UNPACK_IT}")
        total = sum(entry.file_size for entry in files if not _refusal(entry))
        allowed = min(MOST_UNPACKED_BYTES, max(10 * _SMALL_BYTES, MOST_RATIO * path.stat().st_size))
        if total > allowed:
            raise HandshiftError(
                f"{name}: too large: it unpacks to {total:,} bytes, over the limit of {allowed:,} "
                "for a zip of its size. Split it into several zips, or unpack it if you trust it."
            )
        yield Archive(name, archive)


def _check_count(name: str, count: int) -> None:
    if count > MOST_ENTRIES:
        raise HandshiftError(
            f"{name}: too large: over the limit of {MOST_ENTRIES:,} files in a zip. {_UNPACK_IT}"
        )


def _declared_entries(path: Path) -> int:
    """From the record at the end, since zipfile would list millions before they were counted."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 200))
        tail = file.read()
    at = tail.rfind(b"PK\x06\x06")  # Only zip64 can count past 65,535.
    return int(struct.unpack_from("<Q", tail, at + 32)[0]) if 0 <= at <= len(tail) - 40 else 0


def _refusal(entry: zipfile.ZipInfo) -> str | None:
    if entry.flag_bits & _ENCRYPTED:
        return "protected by a password. Unpack the zip, and name the folder."
    # zipfile unpacks other methods without a bound.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "packed in an unusual way. Unpack the zip, and name the folder."
    allowed = min(limits.FILE_BYTES, max(_SMALL_BYTES, MOST_RATIO * entry.compress_size))
    if entry.file_size > allowed:
        return f"too large: it unpacks to over {allowed:,} bytes. Ask for a smaller file."
    return None


def _safe_name(entry: zipfile.ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode("utf-8")
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return PurePosixPath("/".join(part for part in parts if part not in ("", ".", "..")) or "_")
