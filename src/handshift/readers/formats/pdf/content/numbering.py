"""The numbers beside the lines of a manuscript or a listing."""

from collections import Counter, defaultdict
from itertools import pairwise

from handshift.readers.formats.pdf.content.row import Row
from handshift.readers.formats.pdf.content.words import Word


def without_line_numbers(rows: list[Row]) -> list[Row]:
    """Drop numbers that count up beside the lines, as in a manuscript or a listing."""
    stacks: defaultdict[tuple[int, int], list[tuple[Row, Word]]] = defaultdict(list)
    for row in rows:
        for side in (0, -1):
            number = row.words[side]
            if number.text.isdecimal() and len(number.text) < 5 and _stands_off(row, side):
                centre = (number.left + number.right) / 2
                near = (key for key in stacks if key[0] == side and abs(key[1] - centre) < 9)
                stacks[next(near, (side, round(centre)))].append((row, number))
    for (side, _), stack in stacks.items():
        if _counts_lines(stack, len(rows)):
            for row, number in stack:
                if row.words and row.words[side] is number:
                    del row.words[side]
                    row.numbered = True
    kept = []
    for row in rows:
        if row.words:
            kept.append(Row.of(row.words) if row.numbered else row)
            kept[-1].numbered = row.numbered
    return kept


def _stands_off(row: Row, side: int) -> bool:
    if len(row.words) == 1:
        return side == 0
    one, two = row.words[:2] if side == 0 else row.words[-2:]
    return two.left - one.right > 0.45 * row.size and abs(one.baseline - two.baseline) < 2


def _counts_lines(stack: list[tuple[Row, Word]], rows: int) -> bool:
    small = sum(number.size < 0.85 * row.size for row, number in stack) > len(stack) / 2
    if len(stack) < 3:
        return small and all(number.size < 0.7 * row.size for row, number in stack)
    numbers = sorted((number for _, number in stack), key=lambda number: number.baseline)
    size = max(numbers[0].size, 8)
    steps = Counter(
        step
        for one, two in pairwise(numbers)
        if (step := int(two.text) - int(one.text)) in (1, 2, 3, 5, 10)
        and 0.8 * size < (two.baseline - one.baseline) / step < 3.5 * size
    )
    alone = sum(len(row.words) == 1 for row, _ in stack) > len(stack) / 2
    step, count = max(steps.items(), key=lambda item: item[1], default=(0, 0))
    return count >= 0.5 * (len(stack) - 1) and (small or alone or step * len(stack) > 0.6 * rows)
