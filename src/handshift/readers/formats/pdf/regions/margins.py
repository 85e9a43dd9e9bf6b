"""Running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from statistics import median
from typing import NamedTuple

from handshift.readers.formats.pdf.page import Page, PageLine, in_rows, mark, wrapped_pairs
from handshift.readers.formats.pdf.regions.footnotes import note_label
from handshift.readers.layout import cues, references
from handshift.readers.layout.drafts import RAISE

_PAGE_NUMBER = re.compile(r"\W*(?:(?i:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?\W*")
_EDGE = 62  # Points: less than the inch of margin that word processors leave around the text.
_DEEPEST_HEADER = 3


class _Text(NamedTuple):
    """The running text: its type, its lines, and how near it comes to the top and the foot."""

    size: float
    width: float
    pitch: float
    reach: dict[int, float]


class _Row(NamedTuple):
    lines: list[PageLine]
    page: Page
    way: int  # 1 at the top of the page, and -1 at its foot.
    distance: float
    gap: float
    inner: PageLine | None


def without_numbers(text: str) -> str:
    return re.sub(r"\d+", "0", "0" if _PAGE_NUMBER.fullmatch(text) else text)


def mark_margins(pages: list[Page], size: float) -> None:
    """Peel rows off the top and the foot of the pages, as long as they are no part of the text."""
    text = _measure(pages, size)
    remaining = [in_rows(page.unmarked) for page in pages]
    for way in (1, -1) * _DEEPEST_HEADER:
        places: defaultdict[int, list[_Row]] = defaultdict(list)
        for page, rows in zip(pages, remaining, strict=True):
            while rows and rows[min(way, 0)][0].role:
                rows.pop(min(way, 0))
            if rows and not (row := _outermost(page, rows, way)).lines[0].text.startswith(RAISE):
                places[round(row.distance / 2)].append(row)
        for found in places.values():
            plain = [row for row in found if _is_furniture(row, text)]
            outer = [row for row in found if row.distance < (row.page.box[3] - row.page.box[1]) / 3]
            for row in plain + _like_their_neighbours(outer, len(plain), len(pages), text):
                for line in row.lines:
                    mark([line], "margin")


def _distance(page: Page, line: PageLine, way: int) -> float:
    return abs(line.baseline - page.box[1 if way == 1 else 3])


def _measure(pages: list[Page], size: float) -> _Text:
    pairs = [
        (page, one, two)
        for page in pages
        for one, two in wrapped_pairs(page.unmarked)
        if abs(one.size - size) < 0.3 and two.baseline - one.baseline < 3 * size
    ]
    if not pairs:
        return _Text(size, 30 * size, 1.2 * size, {1: 0, -1: 0})
    pitch = median(two.baseline - one.baseline for _, one, two in pairs)
    even = [each for each in pairs if each[2].baseline - each[1].baseline < pitch + 1]
    reach = {
        1: min(_distance(page, one, 1) for page, one, _ in even),
        -1: min(_distance(page, two, -1) for page, _, two in even),
    }
    return _Text(size, median(one.width for _, one, _ in pairs), pitch, reach)


def _outermost(page: Page, rows: list[list[PageLine]], way: int) -> _Row:
    lines, *rest = rows[:2] if way == 1 else rows[:-3:-1]
    inner = rest[0][0] if rest else None
    gap = abs(inner.baseline - lines[0].baseline) if inner else float("inf")
    return _Row(lines, page, way, _distance(page, lines[0], way), gap, inner)


def _is_running(row: _Row, text: _Text) -> bool:
    first, inner = row.lines[0], row.inner
    if inner and row.gap < 1.15 * text.pitch and abs(inner.size - first.size) < 0.3:
        upper, lower = (first, inner)[:: row.way]
        if lower.continues and not upper.ended and upper.width > 0.6 * text.width:
            return True
    return row.gap < 3 * text.size and any(
        line.width > 0.85 * text.width
        and (abs(line.size - text.size) < 0.06 * text.size or line.text[0].islower())
        for line in row.lines
    )


def _is_outside(row: _Row, text: _Text) -> bool:
    """Whether it is a label that lies where the text never reaches."""
    first = row.lines[0]
    if row.distance > text.reach[row.way] - 0.8 * text.size or first.size > 1.1 * text.size:
        return False
    if any(references.list_under(each.text) or cues.CAPTION.match(each.text) for each in row.lines):
        return False
    sentence = first.ended or (first.continues and row.gap < 1.3 * text.pitch)
    return len(row.lines) < 4 and not (sentence or _is_running(row, text))


def _is_furniture(row: _Row, text: _Text) -> bool:
    first = row.lines[0]
    if _PAGE_NUMBER.fullmatch(first.text) and len(row.lines) == 1:
        far = row.distance > 2 * _EDGE
        return row.gap > (1.9 if far else 1.3) * text.size and (not far or row.way == -1)
    number = str(row.page.number)
    names_page = any(number in (words[0], words[-1]) for words in _words(row))
    small = first.size < text.size - 0.3 and (row.way == 1 or not note_label(first))
    if row.distance < _EDGE and row.gap > 1.8 * text.size and (small or names_page):
        cut_off = first.width > 0.8 * text.width and first.text[-1].islower() and row.way == -1
        return not (cut_off or _is_running(row, text))
    if not _is_outside(row, text) or (row.way, row.page.number) == (1, 1):
        return False
    interrupts = row.way == 1 and row.inner is not None and row.inner.continues
    apart = row.gap > text.pitch + 0.4 * text.size
    numbered = names_page and not first.bold
    return interrupts or (apart and (numbered or row.distance < _EDGE))


def _words(row: _Row) -> list[list[str]]:
    return [line.text.split() or [""] for line in row.lines]


def _like_their_neighbours(found: list[_Row], plain: int, pages: int, text: _Text) -> list[_Row]:
    """The rows at one height, if they repeat, or if other pages have a header there."""
    texts = Counter(without_numbers(line.text) for row in found for line in row.lines)
    repeated = [
        row for row in found if any(texts[without_numbers(each.text)] > 1 for each in row.lines)
    ]
    labels = [
        row
        for row in found
        if len(row.lines) < 5 and not (_is_running(row, text) or _is_heading(row, texts, text))
    ]
    if len(repeated) >= max(2, len(found) / 2, pages / 5):
        if len(labels) >= 0.8 * len(found):
            return labels
        apart = all(row.gap > 1.2 * text.pitch for row in repeated)
        return [row for row in repeated if not _is_heading(row, texts, text)] if apart else []
    outside = [row for row in labels if _is_outside(row, text) and row.gap > 1.2 * text.pitch]
    return outside if plain or len(outside) >= max(3, pages / 2) else []


def _is_heading(row: _Row, texts: Counter[str], text: _Text) -> bool:
    """Large or bold type whose words do not repeat. Its number might pass for a page's."""
    last = row.lines[-1]
    bold = last.bold and last.size > 0.95 * text.size and row.distance > _EDGE
    return (bold or last.size > 1.15 * text.size) and texts[without_numbers(last.text)] == 1
