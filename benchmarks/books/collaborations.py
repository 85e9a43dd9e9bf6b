"""Four real collaborations. They are for reporting only: nothing may be chosen by these figures."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

import handshift
from benchmarks.books.trials import WELL_GROUPED, cosine_delta, matched
from benchmarks.measure import print_table
from handshift.metrics.bcubed import bcubed
from handshift.style.book_text import read_book
from training.datasets import unpacked


class Collaboration(NamedTuple):
    authors: int
    hands: int
    is_recovered: bool
    row: list[object]


def run() -> None:
    header = ["Work", "Authors", "Hands found", "Score", "Threshold", "Sections placed", "BCubed F"]
    header += ["One author's F", "Recovered", "F, told the count", "Delta's F, told the count"]
    paths = sorted(unpacked("long/collaborations").glob("*.txt"))
    print_table(header, (measured(path).row for path in paths))


def measured(path: Path) -> Collaboration:
    text = path.read_text(encoding="utf-8")
    sections = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    document = handshift.read(path)
    book = read_book(document)
    places = _sections_of([document.paragraphs[p].text for p in book.places], text, sections)
    known = [number for number, each in enumerate(sections) if each["author"]]
    truth = np.unique([sections[number]["author"] for number in known], return_inverse=True)[1]
    count, words = int(truth.max()) + 1, book.tokens.words

    def voted(result: handshift.Authorship) -> np.ndarray:
        authors = [result.paragraphs[place].author or 1 for place in book.places]
        return np.array([np.bincount(authors, words * (places == each)).argmax() for each in known])

    result = handshift.find_authors(document)
    found, told = voted(result), voted(handshift.find_authors(document, author_count=count))
    bounds = book.tokens.bounds[np.searchsorted(places, np.arange(len(sections) + 1))]
    delta = cosine_delta(book.tokens, bounds, count)[0][known]
    ours, single, told_f, delta_f = (
        bcubed(truth.tolist(), each.tolist()).f for each in (found, 0 * found, told, delta)
    )
    placed = f"{matched(truth, found, np.ones(len(known))).sum()} of {len(known)}"
    is_recovered = len(result.groups) > 1 and ours >= WELL_GROUPED and ours > single
    outcome = [f"{ours:.2f}", f"{single:.2f}", "yes" if is_recovered else "no"]
    verdict = [count, len(result.groups), result.score, result.threshold]
    row = [path.stem, *verdict, placed, *outcome, f"{told_f:.2f}", f"{delta_f:.2f}"]
    return Collaboration(count, len(result.groups), is_recovered, row)


def _sections_of(paragraphs: list[str], text: str, sections: list[dict]) -> np.ndarray:
    """Each paragraph's section, found by its letters, since the offsets are into the file."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, text))

    pieces = [letters(text[each["start"] : each["end"]]) for each in sections]
    whole, at, places = "".join(pieces), 0, []
    for paragraph in map(letters, paragraphs):
        found = whole.find(paragraph[:40], at, at + 3_000)
        at = found if found >= 0 else at
        places.append(at)
        at += len(paragraph) * 9 // 10 * (found >= 0)
    ends = np.cumsum(list(map(len, pieces)))
    return np.searchsorted(ends, places, "right").clip(max=len(sections) - 1)
