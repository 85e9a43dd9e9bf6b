"""The columns of the pages, learned from lines that break in the middle of a sentence.

Such a line shows where a column ends, and the line after it where the column starts. Pages of one
size are pooled, so that a page holding only a quotation or a list does not move the margins.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from handshift.readers.formats.pdf.pages import Page, PageLine
from handshift.readers.layout import cues

Edges = tuple[float, float]

_MOST_COLUMNS = 6


def place_in_columns(pages: list[Page], size: float) -> None:
    """Set each line's column, and put the lines of a page drawn row by row into reading order."""
    for _, same_width in groupby(sorted(pages, key=_width), _width):
        group = list(same_width)
        samples = [[(two.left, one.right) for one, two in wrapped_pairs(page)] for page in group]
        shifts = _shifts(group, samples, size)
        pooled = [
            (left - shift, right - shift)
            for found, shift in zip(samples, shifts, strict=True)
            for left, right in found
        ]
        lines = [line for page in group for line in page.unmarked]
        if not lines:
            continue
        whole = (min(line.left for line in lines), max(line.right for line in lines))
        columns = _columns(pooled) or [whole]
        for page, shift in zip(group, shifts, strict=True):
            _place(page, [(left + shift, right + shift) for left, right in columns])


def wrapped_pairs(page: Page) -> Iterator[tuple[PageLine, PageLine]]:
    """Pairs of lines between which a sentence runs on."""
    lines = page.unmarked
    for index, one in enumerate(lines):
        if len(one.text) < 15 or cues.ends_sentence(one.text):
            continue
        below = (two for two in lines[index + 1 : index + 4] if is_just_below(one, two))
        two = next(below, None)
        if two and cues.starts_mid_sentence(two.text) and abs(one.size - two.size) < 0.3:
            yield one, two


def is_just_below(one: PageLine, two: PageLine) -> bool:
    overlapping = two.left < one.right and one.left < two.right + 6 * one.size
    return overlapping and 0.5 * one.size < two.baseline - one.baseline < 4 * one.size


def _width(page: Page) -> str:
    return f"{page.box[2] - page.box[0]:.0f}"


def _shifts(pages: list[Page], samples: list[list[Edges]], size: float) -> list[float]:
    """How far each page's text lies to the right: a book's margins alternate, a scan's wander."""
    spans = {
        page.number: (sorted(found)[2][0], max(right for _, right in found))
        for page, found in zip(pages, samples, strict=True)
        if len(found) > 5
    }
    widths = sorted(right - left for left, right in spans.values())
    if not widths:
        return [0] * len(pages)
    usual = widths[len(widths) * 3 // 4]
    known = {key: left for key, (left, right) in spans.items() if abs(right - left - usual) < size}
    first = next(iter(known.values()))
    latest = {number % 2: left for number, left in reversed(known.items())}
    shifts = []
    for page in pages:
        side = page.number % 2
        latest[side] = known.get(page.number, latest.get(side, first))
        shifts.append(latest[side] - first)
    return shifts


def _columns(samples: list[Edges]) -> list[Edges]:
    lefts = Counter(round(left) for left, _ in samples)
    starts: list[int] = []
    for left in sorted(lefts):
        support = (lefts[left] + lefts[left + 1]) / len(samples)
        if not starts:
            found = support >= 0.06
        else:
            # A further column starts where the lines of the one before have ended.
            clear = sum(starts[-1] - 2 <= start and end < left for start, end in samples) / len(
                samples
            )
            found = clear >= 0.7 or (clear >= 0.15 and support >= max(0.1, 3 / len(samples)))
        if found and len(starts) < _MOST_COLUMNS:
            starts.append(left if lefts[left] >= lefts[left + 1] else left + 1)
    columns: list[Edges] = []
    for start, limit in pairwise([*starts, float("inf")]):
        if ends := sorted(right for left, right in samples if start - 2 <= left and right < limit):
            like_first = (
                start + columns[0][1] - columns[0][0] if columns and len(ends) < 5 else start
            )
            columns.append((start, max(ends[len(ends) * 49 // 50], like_first)))
    return columns


def _place(page: Page, columns: list[Edges]) -> None:
    beyond = [
        line.left for line in page.unmarked if line.left > columns[-1][1] and len(line.text) > 8
    ]
    if beyond:  # A last column so short that no sentence wraps in it.
        columns = [*columns, (min(beyond), min(beyond) + columns[0][1] - columns[0][0])]
    whole = (columns[0][0], columns[-1][1])
    before = None
    for line in page.unmarked:
        own = max(
            (each for each in columns if each[0] <= line.left + 2 * line.size), default=columns[0]
        )
        spans = line.right > own[1] + 2 * line.size
        finishes_wide = (
            before is not None
            and before.right - before.left > 0.8 * (whole[1] - whole[0])
            and is_just_below(before, line)
            and not cues.is_punctuated(before.text)
            and line.baseline - before.baseline < 2 * line.size
        )
        line.column = whole if spans or finishes_wide else own
        before = line
        outside = line.right < whole[0] - 2 or line.left > whole[1] + 2
        if outside and line.text.isdigit():
            line.role = "margin"  # A manuscript's line numbers.
    lines = page.unmarked
    if sum(one.column[0] > two.column[0] for one, two in pairwise(lines)) > len(lines) / 4:
        bands = groupby(lines, lambda line: line.column == whole)
        ordered = [line for _, band in bands for line in sorted(band, key=lambda each: each.column)]
        page.lines = ordered + [line for line in page.lines if line.role]
