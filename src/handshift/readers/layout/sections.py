"""A document's parts, chapters, acts and scenes, from its markup or from its headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from handshift.readers.layout import divisions
from handshift.readers.layout.divisions import DEPTH, NUMERAL, Label
from handshift.readers.layout.drafts import Draft
from handshift.text.document import BODY, PASSAGE, Paragraph, Section

_DECIMAL = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.? ")
_UNDECLARED = 99  # The level of a heading that is only guessed, below any that a file gives.
_OUTSIDE = ("boilerplate", "contents")
_SHORTEST_BOOK = 40_000  # Characters. In less, numbered headings open sections, not chapters.


@dataclass(slots=True)
class _Start:
    """A section starts at paragraph `index`, and ends those before it of no lower `rank`."""

    index: int
    title: str
    kind: str
    rank: tuple[float, ...]


def find_sections(drafts: list[Draft], paragraphs: Sequence[Paragraph]) -> tuple[Section, ...]:
    """Those sections that hold some of the author's prose. A paragraph stands for each draft."""
    starts, guessed = list(_declared_starts(drafts)), _starts_at_headings(drafts)
    # Markup may divide a book only into its volumes, where the headings give its chapters.
    if not starts or 2 * len(starts) < sum(each.kind in ("chapter", "scene") for each in guessed):
        starts = guessed
    spans = _nest(starts, len(drafts))
    body_before = [0, *accumulate(paragraph.role == BODY for paragraph in paragraphs)]
    sections = []
    for start, level, end in _with_passages(spans, drafts):
        if body_before[end] > body_before[start.index]:
            while paragraphs[end - 1].role in _OUTSIDE:
                end -= 1
            first, last = paragraphs[start.index], paragraphs[end - 1]
            sections.append(Section(start.title, level, first.start, last.end, start.kind))
    return tuple(sections)


def _declared_starts(drafts: list[Draft]) -> Iterator[_Start]:
    for index, draft in enumerate(drafts):
        for title, level, kind in draft.opens:
            if kind != PASSAGE:
                label = divisions.label_of(title)
                worded = label.kind.replace(NUMERAL, "chapter") if label else "section"
                yield _Start(index, title, kind or worded, (level,))


def _starts_at_headings(drafts: list[Draft]) -> list[_Start]:
    headings = [
        (index, draft, divisions.label_of(draft.text))
        for index, draft in enumerate(drafts)
        if draft.role == "heading" and any(map(str.isalnum, draft.text))
    ]
    worded = [label for _, _, label in headings if label and label.word and label.number]
    numerals = sum(label is not None and label.kind == NUMERAL for _, _, label in headings)
    leaves = sum(label.kind in ("chapter", "scene") for label in worded)
    long = sum(len(draft.text) for draft in drafts) > _SHORTEST_BOOK
    decimal = any((found := _DECIMAL.match(d.text)) and found[1] for _, d, _ in headings)
    numeral_chapters = long and not decimal and numerals > max(1, 10 * leaves * (leaves < 3))
    if len(worded) < 2 and not numeral_chapters:
        return [_plain_start(index, draft, label) for index, draft, label in headings]
    return list(_book_starts(headings, "chapter" if numeral_chapters and leaves < 3 else PASSAGE))


def _plain_start(index: int, draft: Draft, label: Label | None) -> _Start:
    """In an essay or a paper: by the declared level, then the size of type, then the numbering."""
    depth = found[1].count(".") if (found := _DECIMAL.match(draft.text)) else 0
    rank = (draft.level, 0, 0) if draft.level else (_UNDECLARED, -round(draft.size), depth)
    return _Start(index, draft.text, label.kind if label and label.word else "section", rank)


def _book_starts(
    headings: list[tuple[int, Draft, Label | None]], numeral_kind: str
) -> Iterator[_Start]:
    """In a book, a heading that is neither numbered nor declared is a headline or a signature."""
    numbered = [(index, label) for index, _, label in headings if label and label.number]
    levels = {draft.level for _, draft, label in headings if label and label.number}
    use_levels = 0 not in levels
    parts = list(dict.fromkeys(label.word for _, label in numbered if label.kind == "part"))
    outer: Label | None = None
    untitled: _Start | None = None
    previous = -2
    for index, draft, label in headings:
        level = (draft.level or _UNDECLARED) if use_levels else 0
        if untitled and index == previous + 1 and not (label and label.number):
            untitled.title += " " + draft.text
            untitled = None
            continue
        untitled, previous = None, index
        if label is None or not label.number:
            if label or draft.level or _DECIMAL.match(draft.text):
                if label and use_levels and not draft.level:
                    level = min(levels)
                closing = label and index > numbered[-1][0]  # An epilogue is in no part.
                depth = -1 if closing else DEPTH["scene"] if label else DEPTH[NUMERAL]
                if label and not any(each.kind == "act" for _, each in numbered[:3]):
                    depth = min(depth, DEPTH["chapter"])
                if not label and use_levels:
                    depth = DEPTH["chapter"]
                yield _Start(index, draft.text, label.kind if label else "section", (level, depth))
            continue
        if inner := divisions.scene_in(label):
            if outer is None or outer[:3] != label[:3]:
                title = draft.text[: -len(label.rest)]
                yield _Start(index, title, label.kind, (level, DEPTH[label.kind]))
            outer, label = label, inner
        kind = numeral_kind if label.kind == NUMERAL else label.kind
        within = parts.index(label.word) / len(parts) if kind == "part" else 0
        start = _Start(index, draft.text, kind, (level, DEPTH.get(kind, DEPTH[NUMERAL]) + within))
        untitled = None if label.rest.strip(" ._*") else start
        yield start


def _nest(starts: list[_Start], count: int) -> list[tuple[_Start, int, int]]:
    """Each start with its level, and the paragraph at which its section has ended."""
    spans: list[tuple[_Start, int, int]] = []
    open_places: list[int] = []
    for start in starts:
        while open_places and _ends(spans[open_places[-1]][0], start):
            place = open_places.pop()
            spans[place] = (*spans[place][:2], start.index)
        open_places.append(len(spans))
        spans.append((start, len(open_places), count))
    return spans


def _ends(section: _Start, start: _Start) -> bool:
    return start.rank <= section.rank or (section.kind == PASSAGE and start.kind != PASSAGE)


def _with_passages(
    spans: list[tuple[_Start, int, int]], drafts: list[Draft]
) -> Iterator[tuple[_Start, int, int]]:
    """The spans, and after each innermost one the passages that breaks divide it into."""
    if not spans:
        yield from _passages(drafts, 0, len(drafts), 1)
    for place, (start, level, end) in enumerate(spans):
        yield start, level, end
        if place + 1 == len(spans) or spans[place + 1][1] <= level:
            yield from _passages(drafts, start.index, end, level + 1)


def _passages(
    drafts: list[Draft], first: int, end: int, level: int
) -> Iterator[tuple[_Start, int, int]]:
    cuts, has_prose = [first], False
    for index in range(first, end):
        draft = drafts[index]
        breaks = draft.role == "heading" and divisions.is_break(draft.text)
        if has_prose and (breaks or any(each.kind == PASSAGE for each in draft.opens)):
            cuts.append(index)
            has_prose = False
        has_prose |= draft.role in (None, BODY)
    cuts = cuts if has_prose else cuts[:-1]
    untitled = _Start(first, "", PASSAGE, ())
    for start, stop in zip(cuts, [*cuts[1:], end], strict=True) if len(cuts) > 1 else ():
        yield replace(untitled, index=start), level, stop
