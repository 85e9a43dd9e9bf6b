"""Stored weights: a zip of plain arrays with a kind and a format version, never a pickle."""

import hashlib
import io
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handshift.errors import HandshiftError
from handshift.files import write_whole
from handshift.zips import Zip, ZipError

DATA = Path(__file__).parent.parent / "data"
MAX_UNPACKED_BYTES = 500_000_000
_MOST_ARRAYS = 20_000

Arrays = dict[str, NDArray[Any]]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]


def save_arrays(path: Path, kind: str, version: int, arrays: Mapping[str, ArrayLike]) -> None:
    write_whole(path, packed_arrays(kind, version, arrays))


def packed_arrays(kind: str, version: int, arrays: Mapping[str, ArrayLike]) -> bytes:
    content = io.BytesIO()
    named: dict[str, Any] = {"kind": kind, "version": version, **arrays}
    np.savez_compressed(content, **named)
    return content.getvalue()


def load_arrays(path: Path, kind: str, version: int, only: str | None = None) -> Arrays:
    """The arrays of a file of this kind, or `only` one. Half precision is widened for sums."""
    try:
        with Zip(path, _MOST_ARRAYS) as archive:
            if archive.unpacked_bytes() > MAX_UNPACKED_BYTES:
                raise ValueError("too large")
            arrays: Arrays = {}
            for entry in archive.entries:
                name = entry.filename.removesuffix(".npy")
                if not only or name in (only, "kind", "version"):
                    with archive.open(entry) as stream:
                        arrays[name] = np.lib.format.read_array(stream, allow_pickle=False)
        stored_kind, stored_version = str(arrays.pop("kind")), int(arrays.pop("version"))
        if stored_kind != kind:
            raise ValueError(stored_kind)
    except OSError as error:
        raise HandshiftError(
            f"{path}: cannot be opened ({error.strerror}). Check the path."
        ) from error
    except (ValueError, TypeError, KeyError, ZipError) as error:
        raise HandshiftError(
            f"{path}: not a Handshift {kind}, or damaged. Build it again."
        ) from error
    if stored_version > version:
        raise HandshiftError(
            f"{path}: {kind} format {stored_version} is newer than this release reads ({version}). "
            "Upgrade Handshift."
        )
    return {
        name: array.astype(np.float32) if array.dtype == np.float16 else array
        for name, array in arrays.items()
    }


def pack_words(words: list[str]) -> NDArray[np.uint8]:
    """A word list as bytes: a tenth the size of NumPy's padded strings."""
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def fingerprint(*paths: Path) -> str:
    """A short hash of the archives' contents, taken from their checksums alone."""
    checksums = (_checksums(path.absolute(), path.stat().st_mtime_ns) for path in paths)
    return hashlib.sha256("".join(checksums).encode()).hexdigest()[:12]


@lru_cache(maxsize=16)
def _checksums(path: Path, _modified: int) -> str:
    with Zip(path) as archive:
        return str([entry.CRC for entry in archive.entries])
