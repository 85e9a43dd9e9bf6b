"""The columns of the pages, learned from lines that break in the middle of a sentence.

Such a line shows where a column ends, and the line after it where the column starts. Pages of one
size are pooled, so that a page holding only a quotation or a list does not move the margins.
"""

from collections import Counter
from itertools import groupby, pairwise

from handshift.readers.formats.pdf.page import Edges, Page, PageLine, in_rows, wrapped_pairs

_MOST_COLUMNS = 6
_SHORTEST_COLUMN = 12  # Lines drawn one under another. A table's cell seldom has so many.


def place_in_columns(pages: list[Page], size: float) -> None:
    for _, same_width in groupby(sorted(pages, key=_width), _width):
        group = [page for page in same_width if page.unmarked]
        if not group:
            continue
        samples = [
            [(two.left, one.right) for one, two in wrapped_pairs(page.unmarked)] for page in group
        ]
        shifts = _shifts(group, samples, size)
        samples = [_moved(found, -shift) for found, shift in zip(samples, shifts, strict=True)]
        whole = _text_width(group, [each for found in samples for each in found])
        columns = _columns(_narrow_samples(group, samples, whole))
        if len(columns) > 1:
            whole = min(whole[0], columns[0][0]), max(whole[1], columns[-1][1])
        for page, shift in zip(group, shifts, strict=True):
            _place(page, _moved([whole], shift)[0], _moved(columns, shift))


def _width(page: Page) -> str:
    return f"{page.box[2] - page.box[0]:.0f}"


def _moved(edges: list[Edges], shift: float) -> list[Edges]:
    return [(left + shift, right + shift) for left, right in edges]


def _shifts(pages: list[Page], samples: list[list[Edges]], size: float) -> list[float]:
    """How far each page's text lies to the right: a book's margins alternate, a scan's wander."""
    spans = {
        page.number: (sorted(found)[1][0], sorted(right for _, right in found)[-2])
        for page, found in zip(pages, samples, strict=True)
        if len(found) > 3
    }
    widths = sorted(right - left for left, right in spans.values())
    if not widths:
        return [0] * len(pages)
    usual = widths[len(widths) * 3 // 4]
    known = {key: left for key, (left, right) in spans.items() if abs(right - left - usual) < size}
    first = next(iter(known.values()))
    latest = {number % 2: left for number, left in reversed(known.items())}
    shifts = []
    for page, found in zip(pages, samples, strict=True):
        side = page.number % 2
        # The only page of its side may be too short to measure. It may then mirror the other side.
        mirrored = page.box[0] + page.box[2] - first - usual
        mirrors = sum(abs(left - mirrored) < 1 for left, _ in found) > len(found) / 2
        latest[side] = known.get(page.number, latest.get(side, mirrored if mirrors else first))
        shifts.append(latest[side] - first)
    return shifts


def _text_width(pages: list[Page], samples: list[Edges]) -> Edges:
    if not (starts := _starts(samples)):
        lines = [line for page in pages for line in page.unmarked]
        left, (edge, _, other_edge, _) = min(line.left for line in lines), pages[0].box
        return left, max(other_edge - (left - edge), *(line.right for line in lines))
    ends = sorted(right for _, right in samples)
    return starts[0], ends[len(ends) * 49 // 50]


def _starts(samples: list[Edges]) -> list[float]:
    """Where a fair share of the lines start, from left to right."""
    lefts = Counter(round(left) for left, _ in samples)
    return [
        left if lefts[left] >= lefts[left + 1] else left + 1
        for left in sorted(lefts)
        if lefts[left] + lefts[left + 1] >= 0.06 * len(samples)
    ]


def _narrow_samples(pages: list[Page], samples: list[list[Edges]], whole: Edges) -> list[Edges]:
    """The samples of the pages that may have columns, less those that span them."""
    widest = 0.52 * max(whole[1] - whole[0], 0.8 * (pages[0].box[2] - pages[0].box[0]))
    narrow = [[each for each in found if each[1] - each[0] < widest] for found in samples]
    throughout = sum(map(len, narrow)) > 0.7 * sum(map(len, samples))
    return [
        each
        for page, found, some in zip(pages, samples, narrow, strict=True)
        if throughout or (len(some) > 0.3 * len(found) and _has_long_column(page, widest))
        for each in some
    ]


def _has_long_column(page: Page, widest: float) -> bool:
    stacked = (
        one.width < widest and one.is_just_above(two) and one.width > widest / 3
        for one, two in pairwise(page.unmarked)
    )
    return any(long and len(list(run)) >= _SHORTEST_COLUMN for long, run in groupby(stacked))


def _columns(samples: list[Edges]) -> list[Edges]:
    starts = _starts(samples)[:1]
    lefts = Counter(round(left) for left, _ in samples)
    for left in sorted(lefts) if starts else ():
        # A further column starts where the lines of the one before have ended.
        own = [end for start, end in samples if starts[-1] - 2 <= start < left - 40]
        clear = sum(end < left for end in own) >= max(0.9 * len(own), 0.1 * len(samples))
        later = sum(count for start, count in lefts.items() if left <= start < left + 40)
        if clear and lefts[left] + lefts[left + 1] >= 0.2 * later and len(starts) < _MOST_COLUMNS:
            starts.append(left if lefts[left] >= lefts[left + 1] else left + 1)
    columns: list[Edges] = []
    for start, limit in pairwise([*starts, float("inf")]):
        if ends := sorted(right for left, right in samples if start - 2 <= left and right < limit):
            like_first = start + columns[0][1] - columns[0][0] if columns else start
            end = ends[len(ends) * 49 // 50]
            columns.append((start, max(end, like_first) if len(ends) < 20 else end))
    return columns


def _place(page: Page, whole: Edges, columns: list[Edges]) -> None:
    """Lines that cross a gutter cut the page into bands, and each band has columns or none."""
    for line in page.lines:
        line.column = whole
    lines = [line for line in page.lines if line.role != "margin"]
    if not columns:
        return
    beyond = [each.left for each in page.unmarked if each.left > columns[-1][1] and each.width > 40]
    if beyond:  # A last column so short that no sentence wraps in it.
        columns = [*columns, (min(beyond), min(beyond) + columns[0][1] - columns[0][0])]
    gutters = [(one[1], two[0]) for one, two in pairwise(columns)] or [(columns[0][1], whole[1])]

    def crosses(row: list[PageLine]) -> bool:
        return any(
            line.left < end - line.size and line.right > min(start, end + 3 * line.size) + 2
            for line in row
            for end, start in gutters
        )

    above: PageLine | None = None
    for wide, group in groupby(in_rows(lines), crosses):
        rows = list(group)
        if wide:
            above = rows[-1][0]
            continue
        if above and len(rows[0]) == 1 and _finishes(above, rows[0][0]):
            del rows[0]
        band = [line for row in rows for line in row]
        if len(band) == len(lines) > 5 or _fills_columns(band, columns):
            for line in band:
                own = (each for each in columns if each[0] <= line.left + line.size)
                line.column = max(own, default=columns[0])


def _finishes(wide: PageLine, line: PageLine) -> bool:
    alike = abs(wide.size - line.size) < 0.3 and wide.bold == line.bold
    centred = abs(wide.left + wide.right - line.left - line.right) < line.size
    aligned = centred or line.left < wide.left + 4 * line.size
    return alike and aligned and wide.is_just_above(line, 1.6 if wide.ended else 2.6)


def _fills_columns(band: list[PageLine], columns: list[Edges]) -> bool:
    full = sum(
        abs(line.left - left) < 2 and 0.8 * (right - left) < line.width and not line.ended
        for line in band
        if not line.role
        for left, right in columns
    )
    return full >= 2
