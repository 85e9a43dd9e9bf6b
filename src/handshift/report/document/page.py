"""One document's page: what stands out, the marked text, and each passage beside its source."""

import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from handshift.classroom.evidence import Evidence
from handshift.report import charts
from handshift.report.pages import render
from handshift.report.pages.marked_text import Piece, cut, writing
from handshift.report.reuse.sides import marked_rows
from handshift.reuse.result import Passage, Reuse
from handshift.spans import Span
from handshift.style.result import Authorship
from handshift.text.disguises import Disguise, find_disguises
from handshift.text.document import BODY, Document

CHART_STEPS = 400
DISGUISES_SHOWN = 8


class Card(NamedTuple):
    """A passage as it is shown beside its source. Numbers count from 1."""

    number: int
    passage: Passage
    #: `source`, `classmate` or `quoted`.
    kind: str
    words: int
    paragraph: int
    rows: list[tuple[list[Piece], list[Piece]]]
    also_in_source: bool


class DisguisedWord(NamedTuple):
    plain: str
    #: Each character as typed, with its code point and name if it is not what it seems.
    characters: list[tuple[str, str | None]]
    paragraph: int


def document_page(
    document: Document, authorship: Authorship | None = None, reuse: Reuse | None = None
) -> str:
    """The page of a document that was analysed on its own."""
    return evidence_page(Evidence(document, authorship, reuse), None, has_sources=bool(reuse))


def evidence_page(
    evidence: Evidence, classmate_pages: Mapping[str, str] | None, *, has_sources: bool
) -> str:
    """`classmate_pages` is None outside a class report."""
    document = evidence.document
    starts = [paragraph.start for paragraph in document.paragraphs]
    cards = _cards(evidence, starts)
    cards_at = defaultdict(list)
    for card in cards:
        cards_at[card.passage.reused.start].append(card)
    disguises = evidence.reuse.disguises if evidence.reuse else find_disguises(document.text)
    marks = [
        *((card.passage.reused, card.kind) for card in cards),
        *((span, "given") for span in evidence.given),
        *((disguise.span, "disguised") for disguise in disguises),
    ]
    parts = [Span(paragraph.start, paragraph.end) for paragraph in document.paragraphs]
    disguised = {disguise.span: disguise for disguise in disguises}
    return render(
        "document/document.html",
        name=PurePath(document.file or "Text").name,
        document=document,
        evidence=evidence,
        authorship=evidence.authorship,
        reuse=evidence.reuse,
        classmate_pages=classmate_pages,
        has_sources=has_sources,
        pieces=cut(document.text, parts, marks),
        left_out=_left_out(evidence),
        paragraph_at=lambda offset: bisect_right(starts, offset),
        writing=writing,
        cards=cards,
        cards_at=dict(cards_at),
        card_numbers={id(card.passage): card.number for card in cards},
        identity=id,
        bars=charts.style_bars(evidence),
        ticks=charts.paragraph_ticks(document),
        style_range=charts.STYLE_RANGE,
        author_strip=charts.author_stretches(evidence, CHART_STEPS),
        match_strip=charts.match_stretches(evidence, CHART_STEPS),
        disguise_kinds=Counter(disguise.kind for disguise in disguises),
        disguised_count=len(disguised),
        disguised_words=[
            _disguised_word(each, document.text, starts)
            for each in list(disguised.values())[:DISGUISES_SHOWN]
        ],
    )


def _left_out(evidence: Evidence) -> list[bool]:
    """For each paragraph, whether it is shown in grey."""
    if evidence.authorship and evidence.authorship.groups:
        return [paragraph.author is None for paragraph in evidence.authorship.paragraphs]
    return [paragraph.role != BODY for paragraph in evidence.document.paragraphs]


def _cards(evidence: Evidence, starts: list[int]) -> list[Card]:
    in_source = evidence.covered(evidence.unquoted("source"))
    cards = []
    for number, passage in enumerate(evidence.passages, 1):
        relation, span = evidence.relation(passage), passage.reused
        cards.append(
            Card(
                number,
                passage,
                "quoted" if passage.quoted else relation,
                evidence.words_in([passage]),
                bisect_right(starts, span.start),
                marked_rows(passage, evidence.document.text),
                relation == "classmate" and bool(in_source[span.start : span.end].mean() > 0.5),
            )
        )
    return cards


def _disguised_word(disguise: Disguise, text: str, starts: list[int]) -> DisguisedWord:
    def unmasked(character: str) -> str | None:
        if character in disguise.plain:
            return None
        return f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}"

    characters = [(each, unmasked(each)) for each in disguise.span.of(text)[:40]]
    return DisguisedWord(disguise.plain[:40], characters, bisect_right(starts, disguise.span.start))
