"""Where in a long text its source is used: a mark for each passage, at its place in both."""

from collections import Counter
from pathlib import PurePath
from typing import NamedTuple

from handshift.report.reuse.table import section_at
from handshift.reuse.result import Passage, Reuse
from handshift.text.document import Document

#: A pair is long if either text has this many characters, which is about 5,000 words.
LONG_CHARACTERS = 30_000
MOST_PLOTS = 6
#: In per cent of an axis: the least room for a label, and for a rule.
_LABEL_GAP, _RULE_GAP = 4.5, 0.8
_LABEL_CHARACTERS = 20


class Mark(NamedTuple):
    """Places are in per cent: `x` of the document, and `y` of the source."""

    number: int
    x: tuple[float, ...]
    y: tuple[float, ...]
    kind: str
    description: str


class PairPlot(NamedTuple):
    source: str
    marks: list[Mark]
    #: Where sections start, with their titles if there is room for them.
    columns: list[tuple[float, str]]
    rows: list[tuple[float, str]]


def pair_plots(result: Reuse) -> list[PairPlot]:
    """For the sources that gave most, if they or the document are long."""
    document, taken = result.document, Counter[str | None]()
    for passage in result.passages:
        taken[passage.matched_file] += passage.reused.length
    long = [s for s in result.sources if max(len(s.text), len(document.text)) >= LONG_CHARACTERS]
    return [
        PairPlot(
            PurePath(source.file or "the source").name,
            [
                _mark(number, passage, document, source)
                for number, passage in enumerate(result.passages, 1)
                if passage.matched_file == source.file
            ],
            _rules(document),
            _rules(source),
        )
        for source in sorted(long, key=lambda source: -taken[source.file])[:MOST_PLOTS]
    ]


def _mark(number: int, passage: Passage, document: Document, source: Document) -> Mark:
    sides = (document, passage.reused), (source, passage.source)
    x, y = (
        tuple(100 * at / len(side.text) for at in (span.start, span.end)) for side, span in sides
    )
    here, there = (
        section_at(side, span.start) or f"{span.start / len(side.text):.0%} of the way through"
        for side, span in sides
    )
    return Mark(number, x, y, passage.kind, f"Passage {number}: {here}, from {there}")


def _rules(document: Document) -> list[tuple[float, str]]:
    """At the chapters or, in a text without any, at each tenth."""
    places = [(100 * each.start / len(document.text), each.title) for each in document.chapters]
    if len(places) < 2:
        return [(float(at), f"{at}%") for at in range(0, 100, 10)]
    rules, labelled = [], -_LABEL_GAP
    for at, title in places:
        if at - labelled >= _LABEL_GAP:
            is_long = len(title) > _LABEL_CHARACTERS
            rules.append((at, title[: _LABEL_CHARACTERS - 1].rstrip() + "…" if is_long else title))
            labelled = at
        elif at - rules[-1][0] >= _RULE_GAP:
            rules.append((at, ""))
    return rules
