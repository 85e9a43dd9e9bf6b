"""What the public functions take where they want files, and no text. A string is a path here."""

import os
from collections.abc import Iterable
from pathlib import Path

OnePath = str | os.PathLike[str]
Paths = OnePath | Iterable[OnePath]


def each_path(paths: Paths) -> list[OnePath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def as_paths(paths: Paths) -> list[Path]:
    return list(map(Path, each_path(paths)))
