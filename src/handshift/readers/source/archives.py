"""A zip of documents. Entries are read into memory one at a time, and never written to disk."""

import os
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from handshift.errors import HandshiftError
from handshift.readers.source import limits
from handshift.zips import Entry, Fault, Zip, ZipError, entry_fault

MOST_ENTRIES = 20_000
MOST_UNPACKED_BYTES = 10_000_000_000
#: Prose packs to about a third. Past `_SMALL_BYTES`, anything packed this tightly is not a class.
MOST_RATIO = 50
_SMALL_BYTES = 50_000_000

_NAME_IS_UTF8 = 0x800
_UNPACK_IT = "Unpack it, and use the folder."
_CAUSES: dict[Fault, str] = {
    "password": "protected by a password. Unpack the zip, and use the folder.",
    "packing": "packed in an unusual way. Unpack the zip, and use the folder.",
}


class Archive:
    """`entries` are by a name that is unique and stays inside the archive, whatever was stored."""

    def __init__(self, name: str, archive: Zip) -> None:
        self._name, self._archive = name, archive
        self.entries: dict[str, Entry] = {}
        copies: dict[PurePosixPath, int] = {}
        for entry in archive.entries:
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
            with suppress(ZipError):
                return self._archive.read(entry, most or None)
            cause = "damaged inside the zip. Download it again."
        raise HandshiftError(f"{self._name}/{name}: {cause}")


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113


@contextmanager
def open_archive(path: Path, name: str) -> Iterator[Archive]:
    try:
        archive = Zip(path, MOST_ENTRIES)
    except PermissionError as error:
        raise HandshiftError(f"{name}: cannot be opened. Check its permissions.") from error
    except (OSError, ZipError) as error:
        cause = "damaged or incomplete zip. Download it again."
        if isinstance(error, ZipError) and error.fault == "too many":
            cause = f"too large: over the limit of {MOST_ENTRIES:,} files in a zip. {_UNPACK_IT}"
        raise HandshiftError(f"{name}: {cause}") from error
    with archive:
        files = [entry for entry in archive.entries if entry.file_size]
        if files and all(entry_fault(entry) == "password" for entry in files):
            raise HandshiftError(f"{name}: protected by a password. {_UNPACK_IT}")
        total = sum(entry.file_size for entry in files if not _refusal(entry))
        allowed = min(MOST_UNPACKED_BYTES, max(10 * _SMALL_BYTES, MOST_RATIO * path.stat().st_size))
        if total > allowed:
            raise HandshiftError(
                f"{name}: too large: it unpacks to {total:,} bytes, over the limit of {allowed:,} "
                "for a zip of its size. Split it into several zips, or unpack it if you trust it."
            )
        yield Archive(name, archive)


def _refusal(entry: Entry) -> str | None:
    if fault := entry_fault(entry):
        return _CAUSES[fault]
    allowed = min(limits.FILE_BYTES, max(_SMALL_BYTES, MOST_RATIO * entry.compress_size))
    if entry.file_size > allowed:
        return f"too large: it unpacks to over {allowed:,} bytes. Ask for a smaller file."
    return None


def _safe_name(entry: Entry) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode("utf-8")
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return PurePosixPath("/".join(part for part in parts if part not in ("", ".", "..")) or "_")
