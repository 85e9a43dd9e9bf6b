"""Notes at the foot of a column, known by their marks, their rule or their smaller type."""

import re
from itertools import groupby

from handshift.readers.formats.pdf.page import Page, PageLine, downward
from handshift.readers.layout import references
from handshift.readers.layout.drafts import LOWER, RAISE

_RAISED = re.compile(f"{RAISE}([^{RAISE}{LOWER}]+){LOWER}")
_LABEL = re.compile(rf"{RAISE}?(\[\d{{1,3}}\]|\d{{1,3}}(?!\d)|[*†‡§⋆]+|[ivx]{{1,4}}(?={LOWER}))")


def note_label(line: PageLine) -> str | None:
    match = _LABEL.match(line.text)
    return match[1] if match else None


def mark_footnotes(pages: list[Page], size: float) -> None:
    last: PageLine | None = None
    last_page = 0
    marks: set[str] = set()
    for page in pages:
        lines = page.unmarked
        earlier, marks = marks, {mark for line in lines for mark in _RAISED.findall(line.text, 1)}
        lines.sort(key=lambda line: line.column[0])
        for _, same_column in groupby(lines, lambda line: line.column[0]):
            column = downward(same_column)
            start = _first_labelled(column, marks | earlier, size)
            start -= _carried_over(column[:start], last, size)
            start = min(start, _under_rule(column, page, size), _unlabelled(column, page, size))
            notes = column[start:]
            for line in notes:
                line.role = "note"
            last = notes[-1] if notes else last if page.number == last_page else None
            last_page = page.number if notes else last_page


def _first_labelled(column: list[PageLine], marks: set[str], size: float) -> int:
    start = len(column)
    largest = 0.0
    for index in reversed(range(len(column))):
        line = column[index]
        largest = max(largest, line.size)
        label, small = note_label(line), line.size < 0.95 * size
        raised = line.text.startswith(RAISE)
        if (
            label
            and line.left < line.column[0] + 5 * size
            and ((label in marks and (raised or small)) or (raised and small))
            and (index or small)
        ):
            noted = line if len(line.text) > 4 else column[min(index + 1, len(column) - 1)]
            start = index if largest <= noted.size + 0.3 else start
    return start


def _carried_over(above: list[PageLine], last: PageLine | None, size: float) -> int:
    """How many of these lines, from the end, finish the previous column's last note."""
    if last is None or not above or last.size > 0.95 * size:
        return 0
    count = 0
    while count < len(above) and abs(above[-1 - count].size - last.size) < 0.3:
        count += 1
        if count < len(above) and not above[-1 - count].is_just_above(above[-count], 1.7):
            break
    unfinished = not last.ended or above[-count].text[0].islower()
    return count if unfinished or (last.space < 6 * last.size and count < len(above)) else 0


def _small_print(column: list[PageLine], size: float) -> int:
    """Where the smaller type that ends the column starts."""
    start = len(column)
    while start and column[start - 1].size < 0.96 * size:
        start -= 1
    return start


def _under_rule(column: list[PageLine], page: Page, size: float) -> int:
    for index in range(max(_small_print(column, size), 1), len(column)):
        above, line = column[index - 1], column[index]
        if references.list_under(above.text):
            break
        for left, top, right, _ in page.rules:
            between = max(above.baseline + 0.3 * size, line.baseline - 3.5 * size) < top
            placed = abs(left - line.column[0]) < size and right < line.column[1] + 2 * size
            if between and placed and top < line.baseline - 0.5 * line.size and _is_low(line, page):
                return index
    return len(column)


def _unlabelled(column: list[PageLine], page: Page, size: float) -> int:
    """Small print with no rule, which interrupts a sentence or ends the first page."""
    start = _small_print(column, size)
    if not 0 < start < len(column) or not column[start - 1].prose:
        return len(column)
    above, block = column[start - 1], column[start:]
    interrupts = not above.ended and above.space < 4 * size
    flush = min(line.indent for line in block) < (1.3 * size if len(block) < 3 else 2)
    step = block[0].baseline - above.baseline
    pitch = above.baseline - column[max(start - 2, 0)].baseline
    # Words pasted in a smaller type keep to the spacing of their paragraph, however wide it is.
    apart = step > 1.5 * size and abs(step - pitch) > 0.15 * pitch and block[0].size < 0.92 * size
    listed = any(references.list_under(line.text) for line in block)
    opening = page.number == 1 and not above.text.endswith(":")
    noted = (interrupts or opening) and flush and apart and _is_low(block[0], page)
    return start if noted and not listed else len(column)


def _is_low(line: PageLine, page: Page) -> bool:
    return line.baseline > page.box[1] + 0.45 * (page.box[3] - page.box[1])
