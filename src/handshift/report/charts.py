"""The geometry of strips and charts, in per cent of the text's length.

The text is cut into a fixed number of steps, so a novel's chart is no heavier than an essay's.
"""

from collections.abc import Iterable
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from handshift.classroom.evidence import Evidence, span_of
from handshift.classroom.result import CheckedPassage, Relation
from handshift.reuse.result import Passage
from handshift.spans import Span
from handshift.text.document import Document

#: Up to this many paragraphs, each has a bar of its own.
MOST_BARS = 120
#: The chart's edges, in standard deviations.
STYLE_RANGE = 3.0
MOST_TICKS, TICK_GAP = 12, 5.0
#: From the strongest evidence to the weakest.
MATCH_KINDS = "source", "classmate", "reworded", "own", "quoted"


class Stretch(NamedTuple):
    start: float
    width: float
    #: An author's number, or one of `MATCH_KINDS`.
    kind: int | str


class Bar(NamedTuple):
    """Paragraphs `first` to `last`, counted from 1, and their mean style."""

    start: float
    width: float
    style: float
    author: int
    first: int
    last: int

    @property
    def single(self) -> bool:
        return self.first == self.last


def author_stretches(evidence: Evidence, steps: int) -> list[Stretch]:
    """The rarer authors are drawn last, so that a short passage in a long text still shows."""
    if not evidence.authorship:
        return []
    sizes = {group.author: group.words for group in evidence.authorship.groups}
    runs = [(span_of(run), run[0].author or 0) for run in evidence.authorship.runs]
    runs.sort(key=lambda run: -sizes.get(run[1], 0))
    return stretches(runs, len(evidence.document.text), steps)


def match_stretches(evidence: Evidence, steps: int) -> list[Stretch]:
    kinds = ((p.reused, match_kind(p, evidence.relation(p))) for p in evidence.passages)
    return stretches(weakest_first(kinds), len(evidence.document.text), steps)


def match_kind(passage: Passage | CheckedPassage, relation: Relation) -> str:
    """One of `MATCH_KINDS`, which says how a passage is drawn."""
    if relation == "own":
        return relation
    return "quoted" if passage.quoted else "reworded" if passage.kind == "reworded" else relation


def weakest_first(layers: Iterable[tuple[Span, str]]) -> list[tuple[Span, str]]:
    return sorted(layers, key=lambda layer: -MATCH_KINDS.index(layer[1]))


def style_bars(evidence: Evidence) -> list[Bar]:
    """A bar for each paragraph or, in a long text, for each author's part of an equal slice."""
    if not evidence.authorship:
        return []
    length = max(1, len(evidence.document.text))
    placed = [
        (number, each)
        for number, each in enumerate(evidence.authorship.paragraphs, 1)
        if each.author is not None and each.style is not None and each.text
    ]
    slices = length if len(placed) <= MOST_BARS else MOST_BARS
    bars = []
    for (_, author), members in groupby(
        placed, lambda item: (item[1].start * slices // length, item[1].author or 0)
    ):
        numbers, paragraphs = zip(*members, strict=True)
        style = fmean([p.style for p in paragraphs], [len(p.text) for p in paragraphs])
        start, end = 100 * paragraphs[0].start / length, 100 * paragraphs[-1].end / length
        height = max(-STYLE_RANGE, min(style, STYLE_RANGE))
        bars.append(
            Bar(round(start, 2), round(end - start, 2), height, author, numbers[0], numbers[-1])
        )
    return bars


def paragraph_ticks(document: Document) -> list[tuple[int, float]]:
    """Round paragraph numbers and where they start, far enough apart to be read."""
    count = len(document.paragraphs)
    steps = (base * 10**power for power in range(9) for base in (1, 2, 5))
    step = next(step for step in steps if count <= MOST_TICKS * step)
    ticks: list[tuple[int, float]] = []
    for number in sorted({1, *range(step, count + 1, step)})[:count]:
        at = round(100 * document.paragraphs[number - 1].start / max(1, len(document.text)), 2)
        if at <= 100 - TICK_GAP and (not ticks or at - ticks[-1][1] >= TICK_GAP):
            ticks.append((number, at))
    return ticks


def stretches(layers: Iterable[tuple[Span, int | str]], length: int, steps: int) -> list[Stretch]:
    """Later layers cover earlier ones, in a text of this length."""
    length = max(1, length)
    cells: list[int | str | None] = [None] * steps
    for span, kind in layers:
        first = min(steps - 1, round(span.start * steps / length))
        stop = max(first + 1, round(span.end * steps / length))
        cells[first:stop] = [kind] * (stop - first)
    drawn, done = [], 0
    for found, run in groupby(cells):
        count = len(list(run))
        if found is not None:
            drawn.append(Stretch(100 * done / steps, 100 * count / steps, found))
        done += count
    return drawn
