"""Writing files so that an interruption never leaves half of one."""

import os
from pathlib import Path
from uuid import uuid4

from handshift.errors import HandshiftError


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, making its folder if need be. Text is UTF-8, line ends kept."""
    # A file name that is not valid Unicode reaches us as lone surrogates.
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    draft = path.parent / f".handshift-{uuid4().hex}.part"
    try:
        if path.exists() and not path.is_file():  # /dev/stdout or a pipe must not be replaced.
            path.write_bytes(data)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else str(error)
        raise HandshiftError(
            f"{path}: cannot be written ({cause}). Choose another path."
        ) from error
