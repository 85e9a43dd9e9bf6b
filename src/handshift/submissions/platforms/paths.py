"""The parts of a file's name."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath

from handshift.submissions.model import File

Parts = tuple[str, ...]


def parts(name: str) -> Parts:
    """Its folders and its own name, composed, since a Mac unpacks "é" as two characters."""
    return PurePath(unicodedata.normalize("NFC", name)).parts


def by_folder(files: Iterable[File]) -> dict[Parts, list[tuple[str, File]]]:
    """The files of each folder, each with its own name."""
    folders = defaultdict(list)
    for file in files:
        path = parts(file.name)
        folders[path[:-1]].append(("".join(path[-1:]), file))
    return folders


def unzipped(part: str) -> str:
    """What a zip is called once it is unpacked."""
    return part[:-4] if part.lower().endswith(".zip") else part
