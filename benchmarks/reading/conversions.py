"""Exact body paragraphs in each format that pandoc writes, and in those saved again by LibreOffice.

The chains of two programs make markup that neither writes alone.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

from benchmarks.measure import print_table
from benchmarks.reading.essays import FOOTNOTE, Essay, body_of, from_books, written
from handshift.readers import read

PANDOC = {
    "docx": "docx", "odt": "odt", "rtf": "rtf", "html": "html", "epub2": "epub", "epub3": "epub",
    "latex": "tex", "tei": "xml", "gfm": "md",
}  # fmt: skip
SAVED_AGAIN = [("docx", "odt"), ("docx", "rtf"), ("docx", "html"), ("odt", "docx"), ("rtf", "docx")]
# LaTeX curls quotation marks and joins hyphens, and is right to.
_LEVELLED = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "—": "-", "–": "-"})


def _markdown(essay: Essay) -> Iterator[str]:
    for role, blocks in groupby(essay, lambda block: block.role):
        escaped = (re.sub(r"[^\w\s{}|]", r"\\\g<0>", block.text) for block in blocks)
        texts = [FOOTNOTE.sub(r"^[\1]", text) for text in escaped]
        if role == "title":
            yield f"% {texts[0]}\n% {'; '.join(texts[1:-1])}\n% {texts[-1]}"
        elif role == "table":
            yield "\n".join([texts[0], re.sub(r"[^|]+", "---", texts[0]), *texts[1:]])
        else:
            yield from ({"heading": "# ", "quotation": "> "}.get(role, "") + text for text in texts)


def _score(essays: list[Essay], paths: list[Path]) -> tuple[str, str]:
    exact = right = expected = 0
    for essay, path in zip(essays, paths, strict=True):
        truth, found = (
            [re.sub("-+", "-", text.translate(_LEVELLED)) for text in texts]
            for texts in (body_of(essay), [paragraph.text for paragraph in read(path).body])
        )
        exact += found == truth
        right += (Counter(found) & Counter(truth)).total()
        expected += len(truth)
    return f"{exact} of {len(essays)}", f"{right / expected:.1%}"


def _rows(essays: list[Essay], folder: Path) -> Iterator[tuple[str, ...]]:
    made = {}
    for writer, extension in PANDOC.items():
        made[writer] = [folder / f"{writer}-{n}.{extension}" for n in range(len(essays))]
        for essay, path in zip(essays, made[writer], strict=True):
            command = ["pandoc", "-s", "-f", "markdown-smart", "-t", writer, "-o", path]
            subprocess.run(command, input="\n\n".join(_markdown(essay)).encode(), check=True)
        yield f"pandoc {writer}", *_score(essays, made[writer])
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    for writer, extension in SAVED_AGAIN:
        command = [*office, "--convert-to", extension, "--outdir", folder, *made[writer]]
        subprocess.run(command, check=True, capture_output=True)
        paths = [path.with_suffix(f".{extension}") for path in made[writer]]
        yield f"pandoc {writer}, then LibreOffice {extension}", *_score(essays, paths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--essays", type=int, default=8)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the files")
    options = parser.parse_args()
    essays = [written("bees"), written("ferry")]
    essays += islice(from_books(options.seed), options.essays - len(essays))
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        print_table(["Made by", "Exact essays", "Exact paragraphs"], _rows(essays, folder))


if __name__ == "__main__":
    main()
