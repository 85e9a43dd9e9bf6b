"""Telling a folder from another that later took its place and name."""

import os
import sys
from contextlib import suppress

# FS_IOC_GETVERSION. Linux gives a deleted folder's inode to the next, with another generation.
_GET_GENERATION = 0x80087601


def folder_identity(path: str) -> str:
    """The same for as long as the folder exists. A copy or a restored backup has another."""
    status = os.stat(path)  # noqa: PTH116
    generation = b""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # Not every file system has generations.
            folder = os.open(path, os.O_RDONLY)
            try:
                generation = fcntl.ioctl(folder, _GET_GENERATION, bytes(8))
            finally:
                os.close(folder)
    return f"{status.st_ino} {generation.hex()}"
