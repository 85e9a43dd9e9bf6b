"""How many PDFs give exactly their body paragraphs, by the program that made them."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.measure import print_table
from benchmarks.reading.producers.files import HELD_OUT_PRODUCERS, PRODUCERS, typeset_files
from benchmarks.reading.producers.scoring import Score, score
from handshift import read
from handshift.text.document import Document

_HEADER = (
    "Producer",
    "Exact files",
    "Exact paragraphs",
    "Words wrong",
    "Misread, with a warning",
    "Misread silently",
    "Exact, with a warning",
)

Reading = tuple[Score, bool]  # With whether any page was called doubtful.


def readings(
    files: Iterable[tuple[Path, list[str]]], reader: Callable[[Path], Document]
) -> list[Reading]:
    documents = ((reader(path), truth) for path, truth in files)
    return [
        (score([each.text for each in document.body], truth), bool(document.doubtful_pages))
        for document, truth in documents
    ]


def row(name: str, found: list[Reading]) -> list[object]:
    columns = zip(*(each for each, _ in found), strict=True)
    exact, paragraphs, right, words, wrong = map(sum, columns)
    outcomes = [(each.exact, warned) for each, warned in found]
    return [
        name,
        f"{exact} of {len(found)}",
        f"{right / paragraphs:.1%}",
        f"{wrong / words:.2%}",
        *map(outcomes.count, [(False, True), (False, False), (True, True)]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("producers", nargs="*", help="all of them, unless some are named")
    parser.add_argument("--files", type=int, default=10, help="for each producer")
    parser.add_argument("--held-out", action="store_true", help="never develop on these")
    parser.add_argument("--pdfminer", action="store_true", help="measure that library instead")
    options = parser.parse_args()
    reader: Callable[[Path], Document] = read
    if options.pdfminer:
        from benchmarks.reading.producers.library import read_with_pdfminer

        reader = read_with_pdfminer
    names = options.producers or PRODUCERS + HELD_OUT_PRODUCERS * options.held_out
    found = {
        name: readings(typeset_files(name, options.files, options.held_out), reader)
        for name in names
    }
    found["all"] = [each for some in found.values() for each in some]
    print_table(_HEADER, (row(name, some) for name, some in found.items()))


if __name__ == "__main__":
    main()
