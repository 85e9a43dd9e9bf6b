"""Frozen results as bytes: compressed JSON, which is read back by the results' annotations."""

import json
import zlib
from typing import TypeVar

import msgspec

from handshift.errors import HandshiftError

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
