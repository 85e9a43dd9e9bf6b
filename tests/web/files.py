"""Files for a teacher to add."""

import io
import zipfile
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
DAMAGED_ZIP = b"PK\x03\x04cut off"
TEI = b"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<p>The old grey cat slept by the fire all through the winter.</p></body></text></TEI>"""
_WORDS = (EXAMPLES / "authors/paine/rights-of-man.txt").read_text("utf-8").replace('"', "").split()


def prose(*numbers):
    """Paragraphs of 70 words, which differ unless their numbers are the same."""
    return "\n\n".join(" ".join(_WORDS[70 * n : 70 * n + 70]) for n in numbers).encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
