"""The folder that a generator writes."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from handshift.errors import HandshiftError
from handshift.files import write_whole
from handshift.version import __version__

MANIFEST, MANIFEST_SCHEMA = "generated.json", 1


def require_unused(folder: Path) -> None:
    try:
        used = folder.exists() and (not folder.is_dir() or any(folder.iterdir()))
    except OSError as error:
        raise HandshiftError(
            f"{folder}: cannot be opened ({error.strerror}). Choose another path."
        ) from error
    if used:
        raise HandshiftError(f"{folder}: is not an empty folder. Give a new or an empty one.")


def write_corpus(
    folder: Path, files: Mapping[str, str], record: Mapping[str, object] | None
) -> None:
    """Write the files and any record of how they were made. An interruption leaves none of them."""
    require_unused(folder)
    contents = dict(files)
    if record is not None:
        manifest = {"schema": MANIFEST_SCHEMA, "handshift": __version__, **record}
        contents[MANIFEST] = json.dumps(manifest, indent=1) + "\n"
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
