"""Telling when two paths are one file, and when one path is no longer the same folder."""

import ctypes
import os
import sys
from pathlib import Path
from unicodedata import normalize

# From statx(2), which has the time of birth that `os.stat` lacks on Linux.
_CURRENT_FOLDER, _WANT_BIRTH, _RECORD_BYTES, _BIRTH = -100, 0x800, 256, slice(80, 92)


def folder_identity(path: str) -> str:
    """The same for as long as the folder exists. A copy or a restored backup has another."""
    record = ctypes.create_string_buffer(_RECORD_BYTES)
    # Linux gives a deleted folder's inode to the next one that is made.
    if sys.platform == "linux" and (statx := getattr(ctypes.CDLL(None), "statx", None)):
        statx(_CURRENT_FOLDER, os.fsencode(path), 0, _WANT_BIRTH, record)
    return f"{Path(path).stat().st_ino} {record.raw[_BIRTH].hex()}"


def holding_file(path: str) -> str | None:
    """The file at a document's real path or, for a zip's entry, the zip. None if it has gone."""
    if os.path.lexists(path):
        return path
    return next((str(each) for each in Path(path).parents if os.path.isfile(each)), None)  # noqa: PTH113


def is_same_path(one: str, other: str) -> bool:
    """For real paths. A Mac keeps them as they were typed, whatever their case and accents."""
    if one == other:
        return True
    if normalize("NFC", one).casefold() != normalize("NFC", other).casefold():
        return False
    first, second = holding_file(one), holding_file(other)
    try:
        return bool(first and second and Path(first).samefile(second))
    except OSError:
        return False
