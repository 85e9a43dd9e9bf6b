"""The check that keeps an output from destroying a user's file.

A slip of the hand, such as a forgotten file name, turns an essay into an output. So before any
work, a command names what it will write and what it will read. A file that is already there is
replaced only if it opens as that kind of output does, and is none of the inputs.
"""

import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from handshift.errors import HandshiftError

_OPENING_BYTES = 4096
_STANDARD_INPUT = 0


class OutputKind(NamedTuple):
    """`opening` is a pattern for the first bytes of what every release has written."""

    name: str
    opening: bytes

    @classmethod
    def table(cls, name: str, *first_columns: str) -> "OutputKind":
        """A CSV file, known by its header even after a spreadsheet has saved it again."""
        header = '"?[,;\t]"?'.join(map(re.escape, first_columns))
        return cls(name, f'(?:\ufeff)?"?{header}'.encode())

    def recognises(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return bool(re.match(self.opening, file.read(_OPENING_BYTES), re.DOTALL))
        except OSError:
            return False


PAGE = OutputKind("page", rb'.{0,200}<meta name="generator" content="Handshift')


def check_outputs(
    outputs: Iterable[tuple[Path | None, OutputKind]],
    inputs: Iterable[str | os.PathLike[str] | None] = (),
) -> None:
    """Refuse the outputs unless each can be written without loss. None is an option not given."""
    read = {_identity(_STANDARD_INPUT if str(each) == "-" else each) for each in inputs if each}
    claimed: set[object] = set()
    for path, kind in outputs:
        if path is None:
            continue
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises.
            raise HandshiftError(f"{path}: is a folder. Name a file, such as one inside it.")
        identity = _identity(path)
        if identity is None:
            continue
        if identity in read:
            raise HandshiftError(
                f"{path}: is also an input, and would be overwritten. Give the output another name."
            )
        if identity in claimed:
            raise HandshiftError(f"{path}: is named for two outputs. Give each its own name.")
        claimed.add(identity)
        if os.path.isfile(path) and path.stat().st_size and not kind.recognises(path):  # noqa: PTH113
            raise HandshiftError(
                f"{path}: not a Handshift {kind.name}, so it is not overwritten. "
                "Give the output another name, or delete that file first."
            )


def _identity(path: int | str | os.PathLike[str]) -> object:
    """Equal for all names and links of a file, even one not yet made. None for a device or pipe."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        status = None
    if status and not stat.S_ISREG(status.st_mode):
        return None
    if status and status.st_ino:  # Some network drives give every file the number 0.
        return status.st_dev, status.st_ino
    return None if isinstance(path, int) else os.path.normcase(os.path.realpath(path))
