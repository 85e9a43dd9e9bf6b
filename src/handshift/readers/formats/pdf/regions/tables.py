"""Tables, known by their grid, by the rules above and below them, or by cells that line up."""

from collections import defaultdict
from itertools import groupby, pairwise

from handshift.readers.formats.pdf.page import Box, Page, PageLine, in_columns, in_rows
from handshift.readers.layout import cues

_LONGEST_CELL = 14  # Lines. More, with nothing boxing them in, are a column of the page.
_LONGEST_BOXED_CELL = 28


def mark_ruled_tables(page: Page) -> None:
    if len(page.uprights) > 2:
        _mark_grids(page)
    stacks: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
    for rule in page.rules:
        near = (key for key in stacks if abs(key[0] - rule[0]) + abs(key[1] - rule[2]) < 5)
        stacks[next(near, (round(rule[0]), round(rule[2])))].append(rule)
    lines = page.unmarked
    for rules in stacks.values():
        after_table = False
        for upper, lower in pairwise(rules):
            slab = [
                line
                for line in lines
                if upper[1] < line.baseline < lower[1]
                and line.right > upper[0]
                and line.left < upper[2]
            ]
            if slab:
                after_table = _is_tabular(slab, upper, lower, after_table)
                _mark(slab if after_table else [])


def _mark(lines: list[PageLine]) -> None:
    for line in lines:
        line.role = "table"


def _mark_grids(page: Page) -> None:
    """A cell has a wall on each side. A mere frame has no third wall."""
    boxed: defaultdict[tuple[int, int], list[tuple[PageLine, bool]]] = defaultdict(list)
    for line in page.unmarked:
        middle = line.baseline - 0.3 * line.size
        walls = [box[0] for box in page.uprights if box[1] < middle < box[3]]
        if (
            walls
            and walls[0] < line.left + 1
            and line.right - 1 < walls[-1]
            and _is_ruled(line, page)
        ):
            inner = any(walls[0] + 12 < wall < walls[-1] - 12 for wall in walls)
            boxed[round(walls[0] / 3), round(walls[-1] / 3)].append((line, inner))
    for found in boxed.values():
        lines = [line for line, _ in found]
        if 2 * sum(inner for _, inner in found) > len(found):
            _mark(lines if _longest_stack(lines) <= _LONGEST_BOXED_CELL else [])


def _is_ruled(line: PageLine, page: Page) -> bool:
    """Text between two pictures has walls too, but no rule above or below it."""
    return any(box[0] < line.left + 2 and line.right - 2 < box[2] for box in page.rules)


def _longest_stack(lines: list[PageLine]) -> int:
    stacked = (one.is_just_above(two) for one, two in pairwise(lines))
    return 1 + max((len(list(run)) for below, run in groupby(stacked) if below), default=0)


def _is_tabular(slab: list[PageLine], upper: Box, lower: Box, after_table: bool) -> bool:
    if any(each.left < upper[0] - 4 or each.right > upper[2] + 12 for each in slab):
        return False
    if _longest_stack(slab) > _LONGEST_CELL or any(cues.CAPTION.match(each.text) for each in slab):
        return False
    rows = in_rows(slab)
    margins = rows[0][0].baseline - upper[1], lower[1] - rows[-1][0].baseline
    if max(margins) > 3 * slab[0].size:
        return False
    across = sorted(slab, key=lambda line: line.left)
    reach, channel = across[0].right, False
    for line in across:
        channel |= line.left > reach + 3
        reach = max(reach, line.right)
    wide = sum(line.width > 0.8 * (upper[2] - upper[0]) for line in slab)
    split = sum(len(row) > 1 for row in rows)
    return channel or (split > 0.4 * len(rows) and not wide) or (after_table and split > wide)


def mark_aligned_tables(page: Page) -> None:
    """Rows whose cells line up with those of a row nearby, and the further lines of the cells."""
    for column in in_columns(page.unmarked):
        rows = in_rows(column)
        split = [at for at, row in enumerate(rows) if _has_cells(row)]
        for first, last in [*pairwise(split), *zip(split, split[2:], strict=False)]:
            between = [line for row in rows[first : last + 1] for line in row]
            steps = pairwise(row[0] for row in rows[first : last + 1])
            close = all(two.baseline - one.baseline < 4 * one.size for one, two in steps)
            if close and _line_up(rows[first], rows[last]) and _are_narrow(between):
                _mark(between)
        if split:
            _mark_rest_of_cells(rows)
            _mark_rest_of_cells(rows[::-1])
            _release_prose([line for row in rows for line in row])
            _release_tabbed_lines(rows)


def _release_prose(lines: list[PageLine]) -> None:
    """Text that flows past a caption or a side bar lines up with it, as if in a table."""
    above: list[PageLine] = []
    for line in lines:
        last = next((each for each in reversed(above[-6:]) if each.overlaps(line)), None)
        if line.role and last and not last.role and line.share > 0.45 and last.share > 0.45:
            alike = abs(last.size - line.size) < 0.3 and last.bold == line.bold
            full = line.right - last.right < line.lead + line.size
            if alike and full and last.is_just_above(line, 2.5) and not last.ended:
                line.role = None
        above.append(line)


def _release_tabbed_lines(rows: list[list[PageLine]]) -> None:
    """Stray tabs line words up too, but a sentence runs between such a row and a line of prose."""
    ties = [(upper, lower) for upper, lower in pairwise(rows) if _wraps(upper, lower)]
    for upper, lower in [*ties, *reversed(ties)]:
        if any(not row[0].role and (row[1:] or row[0].share > 0.5) for row in (upper, lower)):
            for line in upper + lower:
                line.role = None


def _wraps(upper: list[PageLine], lower: list[PageLine]) -> bool:
    last, first = upper[-1], lower[0]
    full = last.space < first.lead + 4 * last.size and upper[0].indent < 4 * last.size
    alike = abs(last.size - first.size) < 0.3 and last.bold == first.bold
    if not (full and alike and first.indent < first.size and upper[0].is_just_above(first, 2.6)):
        return False
    return first.continues and not last.ended and not cues.is_figures(_text(upper))


def _has_cells(row: list[PageLine]) -> bool:
    if len(row) < 2 or (len(row) == 2 and row[1].share > 0.7 and len(row[0].text) < 5):
        return False
    # The pieces of a justified line reach both edges, with gaps that are all alike.
    gaps = [two.left - one.right for one, two in pairwise(row)]
    stretched = row[0].indent < 2.5 * row[0].size and abs(row[-1].space) < 1
    return not stretched or max(gaps) > 4 * row[0].size or cues.is_figures(_text(row))


def _text(row: list[PageLine]) -> str:
    return " ".join(line.text for line in row)


def _line_up(upper: list[PageLine], lower: list[PageLine]) -> bool:
    def aligned(one: PageLine, two: PageLine) -> bool:
        left, right = one.left - two.left, one.right - two.right
        return abs(left) < 1 or abs(left + right) < 2 or (abs(right) < 1 < abs(one.space))

    return any(aligned(one, two) for one in upper[1:12] for two in lower[1:12])


def _are_narrow(lines: list[PageLine]) -> bool:
    return all(line.share < 0.8 for line in lines)


def _mark_rest_of_cells(rows: list[list[PageLine]]) -> None:
    cells: list[PageLine] = []
    for row in rows:
        last = cells[-1] if cells else None
        if last and not row[0].role:
            step = abs(row[0].baseline - last.baseline)
            flush = len(row) == 1 and row[0].indent < 2.5 * last.size
            inside = all(_lies_in_cell(line, cells[-12:]) for line in row)
            runs_on = row[0].continues and row[0].baseline > last.baseline
            # A heading may stand right under the first cell.
            inside &= (
                not flush
                or runs_on
                or row[0].baseline < last.baseline
                or _wraps_into(row[0], cells)
            )
            reach = 2.6 if runs_on or not flush else 1.35
            if inside and step < reach * last.size and abs(row[0].size - last.size) < 0.3:
                _mark(row)
        cells = cells + row if row[0].role else []


def _wraps_into(line: PageLine, cells: list[PageLine]) -> bool:
    above = [cell for cell in cells[-12:] if cell.overlaps(line)]
    return not above or above[-1].width + line.lead > 0.8 * max(
        each.width for each in [*above, line]
    )


def _lies_in_cell(line: PageLine, cells: list[PageLine]) -> bool:
    own = [cell for cell in cells if abs(cell.left - line.left) < 1.5]
    centred = [cell for cell in cells if abs(cell.left + cell.right - line.left - line.right) < 3]
    crosses = any(line.left + 12 < cell.left < line.right for cell in cells)
    return bool(own or centred) and not crosses and line.share < 0.8


def table_rows(lines: list[PageLine]) -> list[list[list[PageLine]]]:
    """The lines of each cell of each row. Programs draw a table cell by cell."""
    rows: list[list[list[PageLine]]] = []
    for last, line in zip([None, *lines], lines, strict=False):
        if last and last.tag and line.tag and line.tag.row:
            same_row, same_cell = last.tag.row == line.tag.row, last.tag.block == line.tag.block
            # A cell of several paragraphs may be a frame round the essay itself.
            same_row &= same_cell or last.tag.cell != line.tag.cell
        elif last:
            same_cell = last.is_just_above(line, 2.6) and last.overlaps(line)
            same_cell &= line.continues or not (last.ended or cues.is_figures(line.text))
            same_row = same_cell or line.left > last.right
        if not last or not same_row:
            rows.append([[line]])
        elif same_cell:
            rows[-1][-1].append(line)
        else:
            rows[-1].append([line])
    return rows
