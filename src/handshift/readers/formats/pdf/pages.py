"""The lines of one page, built from its words in the order in which they are drawn."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2

from handshift.readers.formats.pdf.glyphs import Box, Glyphs
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import LOWER, RAISE, SMALLEST_LEGIBLE

# PDFium puts U+FFFE for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile("[^\\s\ufffe]+\ufffe?|\ufffe")
_MARKER = re.compile(r"\[\d+\]|[\d*†‡§]+(?:[,–-]\d+)*|(?<![^\W\d])[ivx]{1,4}$")
_LABEL = re.compile(r"\W|[\[(]?(?:\d{1,3}|[a-zA-Z]|[ivxIVX]{1,4})[.)\]]|\d{1,2}(?:\.\d{1,2})+\.?|o")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uefff\ufffd]")
_LONGEST_WORD = 24


@dataclass(slots=True)
class PageLine:
    """A line of type, or one cell's part of it. Lengths are in points, measured down the page.

    `lead` is the width of the first word with a space; `column` the edges of the line's column.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    lead: float
    bold: bool
    monospace: bool
    trailing_space: bool
    role: str | None = None
    column: tuple[float, float] = (0, 0)


@dataclass(slots=True)
class Page:
    number: int
    box: Box
    lines: list[PageLine] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    is_picture: bool = False
    right_to_left: bool = False
    unmapped: int = 0

    @property
    def unmarked(self) -> list[PageLine]:
        return [line for line in self.lines if not line.role]


class _Word(NamedTuple):
    start: int
    end: int
    baseline: float
    left: float
    right: float
    size: float


def read_page(document: pypdfium2.PdfDocument, index: int) -> Page:
    source = document[index]
    glyphs = Glyphs(source)
    page = Page(index + 1, glyphs.page_box, unmapped=len(_UNMAPPED.findall(glyphs.text)))
    rows: list[list[_Word]] = []
    for word in _words(glyphs, page.hidden):
        if not rows or not _level(rows[-1][-1], word):
            rows.append([])
        rows[-1].append(word)
    lines = (_line(glyphs, cell) for row in rows for cell in _cells(glyphs.text, row))
    page.lines = [line for line in lines if line.text]
    page.is_picture = len(glyphs.text) < 100 and glyphs.is_picture()
    page.right_to_left = glyphs.right_to_left
    source.close()
    return page


def _level(one: _Word, other: _Word) -> bool:
    """Whether two words share a line, allowing for a superscript but not for a drop capital."""
    smaller, larger = sorted((one.size, other.size))
    reach = 0.3 * smaller if other.left < one.right - smaller else min(0.6 * larger, smaller)
    return abs(one.baseline - other.baseline) <= max(reach, 1)


def _words(glyphs: Glyphs, hidden: list[str]) -> Iterator[_Word]:
    unseen: list[str] = []
    for match in _WORD.finditer(glyphs.text):
        spans = [match.span()]
        start, end = match.span()
        # Hidden quotation marks stand at a word's end, and hidden letters join words into one.
        suspect = end - start > _LONGEST_WORD or (match[0][-1] in '"”' and end - start > 1)
        if suspect or glyphs.is_white_on_white(start):
            seen = "".join(" " if glyphs.is_white_on_white(at) else "x" for at in range(start, end))
            spans = [(start + each.start(), start + each.end()) for each in re.finditer("x+", seen)]
            unseen.append(
                "".join(one for one, mark in zip(match[0], seen, strict=True) if mark == " ")
            )
        for start, end in spans:
            word = _Word(
                start,
                end,
                glyphs.baseline(start),
                *glyphs.extent(start, end - 1),
                glyphs.size(start),
            )
            if not math.isfinite(sum(word)):
                continue
            if 0 < word.size < SMALLEST_LEGIBLE:
                unseen.append(glyphs.text[start:end])
            else:
                yield word
    if any(unseen):
        hidden.append(" ".join(unseen).replace("\ufffe", "-"))


def _cells(text: str, row: list[_Word]) -> Iterator[list[_Word]]:
    """Split a row at gaps too wide to be spaces. Justified spaces are wide too, but all alike."""
    gaps = [max(two.left - one.right, one.left - two.right) for one, two in pairwise(row)]
    size = max(row[0].size, row[-1].size, 1)
    if max(gaps, default=0) <= size:
        yield row
        return
    usual = median(gaps)
    alike = sum(abs(gap - usual) < 0.08 * size for gap in gaps) >= max(2, 0.6 * len(gaps))
    justified = alike and not cues.is_figures(text[row[0].start : row[-1].end])
    widest = max(size, 2.3 * usual) if justified else size
    start = int(bool(_LABEL.fullmatch(text, row[0].start, row[0].end)) and gaps[0] < 4 * size)
    cuts = [index + 1 for index, gap in enumerate(gaps) if gap > widest and index >= start]
    yield from (row[first:last] for first, last in pairwise([0, *cuts, len(row)]))


def _line(glyphs: Glyphs, words: list[_Word]) -> PageLine:
    text = glyphs.text
    samples = (words[0].start, words[len(words) // 2].start, words[-1].start)
    if len(words) < 3:
        samples = (samples[0], (words[0].start + words[-1].end) // 2, words[-1].end - 1)
    types = [glyphs.type_at(at) for at in samples if not text[at].isspace()]
    size = max(sorted(each.size for each in types)[len(types) // 2], 1)
    baseline = sorted(word.baseline for word in words)[len(words) // 2]

    def marked(word: _Word) -> str:
        def mark(match: re.Match[str]) -> str:
            raised = glyphs.baseline(word.start + match.start()) < baseline - 0.15 * size
            return RAISE + match[0] + LOWER if raised else match[0]

        return _MARKER.sub(mark, text[word.start : word.end].replace(RAISE, "").replace(LOWER, ""))

    if len(words) == 1:
        baseline = max(baseline, glyphs.baseline(words[0].end - 1))
    pieces = [marked(words[0])]
    for one, two in pairwise(words):
        # PDFium also breaks its text around a superscript, where there may be no space.
        touching = abs(two.left - one.right) < 0.1 * size and (
            text[one.end : two.start] != " " or abs(one.baseline - two.baseline) > 0.15 * size
        )
        pieces += ("" if touching else " ", marked(two))
    first = words[0]
    # A hyphen added to a justified line may be drawn a little off its word.
    lone_hyphen = len(words) > 2 and pieces[-1] in ("-", "\ufffe")
    if lone_hyphen and glyphs.is_drawn(first.end) and not glyphs.is_drawn(words[-2].end):
        pieces[-2] = ""
    lead = size if cues.IDEOGRAPH.match(pieces[0]) else first.right - first.left + 0.3 * size
    return PageLine(
        "".join(pieces).replace("\ufffe", "-"),
        min(word.left for word in words),
        max(word.right for word in words),
        baseline,
        size,
        lead,
        bold=all(each.bold for each in types),
        monospace=all(each.monospace for each in types),
        trailing_space=text[words[-1].end : words[-1].end + 1] == " ",
        role=None if types[0].turns == glyphs.turns else "margin",
    )
