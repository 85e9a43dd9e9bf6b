"""Whether honest essays get a code of attention from the format that they are saved in.

The essays are by different students of `use`. Each class has them in one format, in random layouts
saved by LibreOffice, and all of them end with the same references. A code is new if the essay does
not get it as plain text with no references.
"""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import handshift
from benchmarks.measure import print_table
from benchmarks.reading.essays import written
from benchmarks.reading.layouts import random_layout, save
from handshift.text.document import Block
from training.datasets import corpus_path, read_works

FORMATS = ("docx", "odt", "rtf", "html", "epub", "pdf")


def honest_essays(count: int) -> dict[str, list[str]]:
    by_student = {work.author: work for work in read_works(corpus_path("use"), "dev")}
    works = list(by_student.values())[:count]
    return {f"essay-{number}": list(work.paragraphs) for number, work in enumerate(works)}


def new_codes(essays: dict[str, list[str]], formats: Sequence[str]) -> dict[str, Counter[str]]:
    """For each format, how many essays get each new code."""
    chance = random.Random(0)
    listed = [block for block in written("bees") if block.role == "reference"]
    ending = [Block("References", "heading"), *listed]
    documents = {
        name: ([*map(Block, paragraphs), *ending], random_layout(chance))
        for name, paragraphs in essays.items()
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, paragraphs in essays.items():
            Path(scratch, f"{name}.txt").write_text("\n\n".join(paragraphs), encoding="utf-8")
        save(documents, formats, Path(scratch))
        plain = _codes(Path(scratch), "txt")
        return {
            each: Counter(code for _, code in _codes(Path(scratch), each) - plain)
            for each in formats
        }


def _codes(folder: Path, extension: str) -> set[tuple[str, str]]:
    files = sorted(folder.glob(f"*.{extension}"))
    report = handshift.check(files, folder / f"report-{extension}", pages=False, jobs=1)
    found = [(each.file, each.attention) for each in report.documents]
    found += [(each.file, each.attention) for each in report.failures]
    return {(Path(file).stem, code) for file, codes in found for code in codes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--essays", type=int, default=40)
    essays = honest_essays(parser.parse_args().essays)
    rows = (
        (name, len(essays), ", ".join(f"{code} ({n})" for code, n in codes.items()) or "None")
        for name, codes in new_codes(essays, FORMATS).items()
    )
    print_table(("Format", "Essays", "New codes"), rows)


if __name__ == "__main__":
    main()
