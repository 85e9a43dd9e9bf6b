"""What stands on a page beside its running text: headers, page numbers, footnotes and tables."""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise

from handshift.readers.formats.pdf.columns import is_just_below
from handshift.readers.formats.pdf.pages import Page, PageLine
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import LOWER, RAISE

_PAGE_NUMBER = re.compile(r"\W*(?:(?i:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?\W*")
_RAISED = re.compile(f"{RAISE}([^{RAISE}{LOWER}]+){LOWER}")
_LABEL = re.compile(rf"{RAISE}?(\[\d{{1,3}}\]|\d{{1,3}}(?!\d)|[*†‡§]+|[ivx]{{1,4}}(?={LOWER}))")
_EDGE = 62  # Points: less than the inch of margin that word processors leave around the text.
_DEEPEST_HEADER = 3


def without_numbers(text: str) -> str:
    return re.sub(r"\d+", "0", "0" if _PAGE_NUMBER.fullmatch(text) else text)


def mark_margins(pages: list[Page], size: float) -> None:
    """Peel running headers and page numbers off the top and the foot of the pages."""
    widths = sorted(line.right - line.left for page in pages for line in page.lines)
    full = widths[len(widths) * 3 // 4] if widths else 0
    for downward in (1, -1) * _DEEPEST_HEADER:
        places: defaultdict[str, list[tuple[list[PageLine], bool]]] = defaultdict(list)
        for page in pages:
            row, gap = _outermost(page, downward)
            if not row or row[0].text.startswith(RAISE):
                continue
            first = row[0]
            distance = abs(first.baseline - page.box[1 if downward == 1 else 3])
            like_text = abs(first.size - size) < 0.3 or first.text[0].islower()
            running = like_text and first.right - first.left > 0.85 * full
            numbered = _PAGE_NUMBER.fullmatch(first.text) and len(row) == 1 and distance < 2 * _EDGE
            stands_off = distance < _EDGE and gap > 1.8 * size and not running
            names_page = any(str(page.number) in line.text.split() for line in row)
            small = first.size < size - 0.3 and (downward == 1 or not note_label(first))
            if (numbered and gap > 1.3 * size) or (stands_off and (small or names_page)):
                _mark(row, "margin")
            places[f"{distance / 2:.0f}"].append((row, running and gap < 3 * size))
        for found in places.values():
            texts = Counter(without_numbers(line.text) for row, _ in found for line in row)
            repeated = sum(
                any(texts[without_numbers(each.text)] > 1 for each in row) for row, _ in found
            )
            common = repeated >= max(2, len(found) / 2, len(pages) / 5)
            if common and sum(running for _, running in found) <= len(found) / 5:
                for row, running in found:
                    if not running and len(row) < 5:
                        _mark(row, "margin")


def _outermost(page: Page, downward: int) -> tuple[list[PageLine], float]:
    """The top or bottom row of the page, and the distance to the next."""
    lines = sorted(page.unmarked, key=lambda line: downward * line.baseline)
    row = [line for line in lines if abs(line.baseline - lines[0].baseline) < 2]
    inner = lines[len(row) : len(row) + 1]
    return row, abs(inner[0].baseline - lines[0].baseline) if inner else float("inf")


def _mark(lines: list[PageLine], role: str) -> None:
    for line in lines:
        line.role = role


def note_label(line: PageLine) -> str | None:
    match = _LABEL.match(line.text)
    return match[1] if match else None


def mark_footnotes(pages: list[Page], size: float) -> None:
    """Lines at the foot of a column that open with a mark from the text, or continue a note."""
    last: PageLine | None = None
    last_page = 0
    marks: set[str] = set()
    for page in pages:
        lines = page.unmarked
        earlier, marks = marks, {mark for line in lines for mark in _RAISED.findall(line.text, 1)}
        for _, same_column in groupby(
            sorted(lines, key=lambda line: line.column[0]), lambda line: line.column[0]
        ):
            column = sorted(same_column, key=lambda line: line.baseline)
            start = _first_note(column, marks | earlier, size)
            carried = _carried_over(column[:start], last, size)
            _mark(notes := column[start - carried :], "note")
            last = notes[-1] if notes else last if page.number == last_page else None
            last_page = page.number if notes else last_page


def _first_note(column: list[PageLine], marks: set[str], size: float) -> int:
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
            level = (
                line.size if len(line.text) > 4 else column[min(index + 1, len(column) - 1)].size
            )
            start = index if largest <= level + 0.3 else start
    return start


def _carried_over(above: list[PageLine], last: PageLine | None, size: float) -> int:
    """How many of these lines, from the end, finish the previous column's last note."""
    if last is None or not above or last.size > 0.95 * size:
        return 0
    count = 0
    while count < len(above) and abs(above[-1 - count].size - last.size) < 0.3:
        count += 1
        if (
            count < len(above)
            and above[-count].baseline - above[-1 - count].baseline > 1.7 * last.size
        ):
            break
    unfinished = not cues.ends_sentence(last.text) or above[-count].text[0].islower()
    full = last.column[1] - last.right < 6 * last.size
    return count if unfinished or (full and count < len(above)) else 0


def mark_tables(pages: list[Page]) -> None:
    """Lines that stand side by side within a column, and the further lines of their cells."""
    for page in pages:
        lines = [line for line in page.lines if line.role != "margin"]
        by_height = sorted(page.unmarked, key=lambda line: (line.column, line.baseline))
        cells = {
            id(line): line
            for one, two in pairwise(by_height)
            if one.column == two.column
            and two.baseline - one.baseline < 0.7 * one.size
            and (one.right < two.left or two.right < one.left)
            # A justified line of two words is flush with both edges; a table's cells are padded.
            and abs(one.left - one.column[0]) + abs(two.right - one.column[1]) > 1.5
            for line in (one, two)
        }
        rows = {round(cell.baseline / 4): cell for cell in cells.values()}
        for cell in cells.values():
            nearby = (rows.get(round(cell.baseline / 4) + step) for step in range(-25, 26))
            if any(row and abs(row.baseline - cell.baseline) > cell.size for row in nearby):
                cell.role = "table"
        for one, two in pairwise(lines):
            narrow = two.right - two.left < 0.7 * (two.column[1] - two.column[0])
            wraps = is_just_below(one, two) and two.baseline - one.baseline < 1.5 * one.size
            indented = two.left > two.column[0] + 2 or not two.text[0].isupper()
            if one.role == "table" and not two.role and narrow and wraps and indented:
                two.role = "table"
        page.lines = _with_rows_joined(page.lines)


def _with_rows_joined(lines: list[PageLine]) -> list[PageLine]:
    joined: list[PageLine] = []
    for line in lines:
        last = joined[-1] if joined else None
        if (
            last is not None
            and last.role == line.role != "margin"
            and last.column == line.column
            and abs(last.baseline - line.baseline) < 0.5 * line.size
        ):
            last.text += (" | " if line.role == "table" else " ") + line.text
            last.left, last.right = min(last.left, line.left), max(last.right, line.right)
            last.size, last.trailing_space = line.size, line.trailing_space
        else:
            joined.append(line)
    return joined
