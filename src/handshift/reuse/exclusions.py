"""Sources that the user does not want to hear about."""

import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase


def is_excluded(name: str, patterns: Iterable[str]) -> bool:
    """Whether a pattern fits a source's path, its file name, or a folder that it lies in.

    `*` and `?` are wildcards. Case and the direction of slashes do not matter.
    """
    path = f"/{_plain(name)}/"
    return any(
        # A name such as `essay [1].txt` is meant as it is written.
        f"/{pattern}/" in path or fnmatchcase(path, f"*/{pattern}/*")
        for pattern in map(_plain, patterns)
    )


def _plain(path: str) -> str:
    composed = unicodedata.normalize("NFC", path).casefold()
    return composed.replace("\\", "/").removeprefix("./").strip("/")
