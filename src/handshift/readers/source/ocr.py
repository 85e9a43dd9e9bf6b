"""Text recognition by Tesseract, where that program is installed."""

import io
import os
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

# Its installers put it here, which a program started by a double-click may not have on its path.
_FOLDERS = (r"C:\Program Files\Tesseract-OCR", "/opt/homebrew/bin", "/usr/local/bin")
_LEAST_CONFIDENCE = 70  # Of 100, over a paragraph. Handwriting and unknown scripts get less.


def program() -> str | None:
    if _languages() == "off":
        return None
    # Windows also looks in the current folder, which may hold what students handed in.
    name = "tesseract.exe" if sys.platform == "win32" else "tesseract"
    return next(filter(None, (shutil.which(str(Path(each, name))) for each in _folders())), None)


def setting() -> str:
    """How pictures are read, for the name of a stored reading. It is empty without OCR."""
    return f"ocr={_languages()}" if program() else ""


def recognise(image: "Image", seconds: float) -> tuple[list[list[str]], int]:
    """The lines of each paragraph that was read with confidence, and how many words were not."""
    # It gets plain pixels, as it takes bytes that it cannot decode for a list of files to open.
    image.save(pixels := io.BytesIO(), "PPM")
    try:
        table = subprocess.run(
            [str(program()), "stdin", "stdout", "-l", _languages(), "tsv"],
            input=pixels.getvalue(),
            capture_output=True,
            timeout=seconds,
            check=True,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        ).stdout.decode("utf-8", "replace")
    except (OSError, subprocess.SubprocessError):
        return [], 0
    # A word's row has its block, paragraph and line in columns 2 to 4, and ends with its
    # confidence and its text.
    rows = (row.split("\t") for row in table.splitlines()[1:])
    words = [row for row in rows if len(row) == 12 and row[11].strip()]
    paragraphs = [list(group) for _, group in groupby(words, lambda row: row[2:4])]
    sure = [
        paragraph
        for paragraph in paragraphs
        if sum(float(row[10]) for row in paragraph) >= _LEAST_CONFIDENCE * len(paragraph)
    ]
    lines = [
        [" ".join(row[11] for row in line) for _, line in groupby(paragraph, lambda row: row[4])]
        for paragraph in sure
    ]
    return lines, len(words) - sum(map(len, sure))


def _languages() -> str:
    return os.environ.get("HANDSHIFT_OCR") or "eng"


def _folders() -> list[str]:
    return [folder for folder in (*os.get_exec_path(), *_FOLDERS) if Path(folder).is_absolute()]
