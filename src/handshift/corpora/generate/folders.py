"""The folder that a generator reads, and the one that it writes."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from handshift.errors import HandshiftError
from handshift.files import write_whole
from handshift.readers import read
from handshift.readers.source.folders import find_files
from handshift.version import __version__

MANIFEST, MANIFEST_SCHEMA = "generated.json", 1


def read_paragraphs(folder: Path) -> tuple[dict[str, list[str]], list[str]]:
    """The body paragraphs of each document below a folder, each on one line, and what was left out.

    A paragraph is kept only where it first occurs, since a second copy would be reuse or a repeat
    that no label records.
    """
    if not folder.is_dir():
        raise HandshiftError(f"{folder}: not a folder. Give the folder that holds the texts.")
    found = find_files([folder])
    left_out = [
        f"{each.path}: left out ({each.reason})."
        for each in found.passed_over
        if each.reason != "hidden"
    ]
    documents, seen = {}, {""}
    for path in found.files:
        lines = (" ".join(paragraph.text.split()) for paragraph in read(path).body)
        fresh = [line for line in dict.fromkeys(lines) if line not in seen]
        seen.update(fresh)
        if fresh:
            documents[path.relative_to(folder).as_posix()] = fresh
        else:
            left_out.append(f"{path}: left out (no prose that other files do not have).")
    if not documents:
        raise HandshiftError(f"{folder}: holds no documents. Check the path.")
    return documents, left_out


def require_unused(folder: Path) -> None:
    try:
        used = folder.exists() and (not folder.is_dir() or any(folder.iterdir()))
    except OSError as error:
        raise HandshiftError(
            f"{folder}: cannot be opened ({error.strerror}). Choose another path."
        ) from error
    if used:
        raise HandshiftError(f"{folder}: is not an empty folder. Give a new or an empty one.")


def write_corpus(folder: Path, files: Mapping[str, str], record: Mapping[str, object]) -> None:
    """Write the files and a record of how they were made. An interruption leaves none of them."""
    require_unused(folder)
    manifest = {"schema": MANIFEST_SCHEMA, "handshift": __version__, **record}
    contents = {**files, MANIFEST: json.dumps(manifest, indent=1) + "\n"}
    try:
        for name, content in contents.items():
            write_whole(folder / name, content)
    except BaseException:
        for top in {folder / name.partition("/")[0] for name in contents}:
            if top.is_dir():
                shutil.rmtree(top)
            elif top.exists():
                top.unlink()
        raise
