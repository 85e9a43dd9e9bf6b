"""Write the tests' documents. Needs LibreOffice and its English hyphenation patterns."""

import json
import shutil
import tempfile
from pathlib import Path

from benchmarks.reading.essays import written
from benchmarks.reading.layouts import JOURNAL, MLA, Layout, save

FIXTURES = Path(__file__).parents[2] / "tests/readers/fixtures"
PASSWORD = {
    "EncryptFile": {"type": "boolean", "value": "true"},
    "DocumentOpenPassword": {"type": "string", "value": "open"},
}


def main() -> None:
    bees, ferry = written("bees"), written("ferry")
    landscape = Layout(font="Liberation Sans", page=(842, 595), justified=True, line_height=150)
    pdfs = {
        "bees-mla": (bees, MLA),
        "bees-journal": (bees, JOURNAL),
        "ferry-wide": (ferry, landscape),
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        save(pdfs, ["pdf"], folder)
        save({"bees-unstyled": (bees, MLA)}, ["docx", "odt", "rtf", "html"], folder)
        save(
            {"locked": (bees[:1], Layout())},
            [f"pdf:writer_pdf_Export:{json.dumps(PASSWORD)}"],
            folder,
        )
        for path in folder.iterdir():
            shutil.copy(path, FIXTURES)


if __name__ == "__main__":
    main()
