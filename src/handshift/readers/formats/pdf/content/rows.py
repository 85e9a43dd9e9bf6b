"""From words in the order of drawing to rows as the eye sees them.

A row keeps the fractions and indices of its formulas, words that were drawn later in another font,
and its drop capital. It loses its line number, and words that were printed twice to look bold.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from handshift.readers.formats.pdf.content.words import Word

_SPELLED = re.compile(r"[^\W\d_]{3}|[a-z]{2}[.!?]|\d\.$")
_OPERATORS = frozenset(
    ("sin", "cos", "tan", "log", "exp", "max", "min", "lim", "det", "sup", "inf")
)
_CAPITAL = re.compile(r"[\"“‘'«]?[^\W\d_a-z]")


@dataclass(slots=True)
class Row:
    """`tall` says that a formula reaches above or below it, which may push the lines apart."""

    words: list[Word]
    left: float
    right: float
    baseline: float
    size: float
    tall: bool = False
    numbered: bool = False

    @classmethod
    def of(cls, words: list[Word]) -> "Row":
        main = max(words, key=lambda word: (word.right - word.left) * word.size)
        left, right = min([word.left for word in words]), max([word.right for word in words])
        return cls(words, left, right, main.baseline, max(main.size, 1))

    @property
    def is_scrap(self) -> bool:
        """Whether it may be a part of a formula: it has no word of prose."""
        return not any(
            _SPELLED.search(word.text)
            and not (word.run.font.mathematical or word.text in _OPERATORS)
            and word.size > 0.85 * self.size
            for word in self.words
        )

    def take(self, other: "Row", first: bool = False) -> None:
        self.words = other.words + self.words if first else self.words + other.words
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.tall |= other.tall or abs(other.baseline - self.baseline) > 0.3 * self.size


def find_rows(words: list[Word]) -> list[Row]:
    rows = _without_line_numbers([Row.of(strip) for strip in _strips(words)])
    return _with_gaps_filled(_with_loose_scraps(_with_formulas(_with_drop_capitals(rows))))


def _strips(words: list[Word]) -> list[list[Word]]:
    """Words that follow each other along one line, with their superscripts."""
    strips: list[list[Word]] = []
    main = last = None
    for word in words:
        if main and last:
            smaller, larger = (
                (word.size, main.size) if word.size < main.size else (main.size, word.size)
            )
            step = abs(word.baseline - main.baseline)
            reach = 0.55 * larger if smaller < 0.9 * larger else 0.42 * larger
            onward = word.left > last.left - 0.5 * larger or (step < 1 and _reads_backward(word))
            if onward and step <= max(min(reach, smaller), 1) and word.run.turns == main.run.turns:
                strips[-1].append(last := word)
                main = (
                    word if (word.size >= main.size and step < 1) or word.size > main.size else main
                )
                continue
        strips.append([word])
        main = last = word
    return strips


def _reads_backward(word: Word) -> bool:
    return "\u0590" <= word.text[0] <= "\u08ff" or "\ufb1d" <= word.text[0] <= "\ufefc"


def _without_line_numbers(rows: list[Row]) -> list[Row]:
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


def _with_drop_capitals(rows: list[Row]) -> list[Row]:
    capitals = [
        row for row in rows if row.words[0].size > 17 and _CAPITAL.fullmatch(row.words[0].text)
    ]
    for row in capitals[:20]:
        capital = row.words[0]
        beside = [
            other
            for other in rows
            if (rest := other.words[other is row :])
            and 1.7 * rest[0].size < capital.size
            and -0.3 * capital.size < rest[0].left - capital.right < 1.5 * rest[0].size
            and -0.5 * rest[0].size < capital.baseline - rest[0].baseline < 0.8 * capital.size
        ]
        if not beside or (len(row.words) > 1 and not any(other is row for other in beside)):
            continue
        del row.words[0]
        top = min(beside, key=lambda other: other.words[0].baseline)
        first = top.words[0]
        first.text = capital.text + " " * _is_own_word(capital.text, first.text) + first.text
        for other in beside:
            other.words[0].left = other.left = capital.left
            other.baseline, other.size = other.words[0].baseline, max(other.words[0].size, 1)
    return [row for row in rows if row.words]


def _is_own_word(capital: str, following: str) -> bool:
    """Tell "A sensible plan" from "Another plan"."""
    from handshift.languages.english.lexicon import web_counts

    rest = re.sub(r"\W.*", "", following).lower()
    if capital[-1] not in "AI" or not rest:
        return False
    joined, apart = web_counts([capital[-1].lower() + rest, rest])
    return bool(joined < apart / 30)


def _with_formulas(strips: list[Row]) -> list[Row]:
    rows: list[Row] = []
    reach = 0.0  # Where the words on the last row's own baseline end.
    for strip in strips:
        row = rows[-1] if rows else None
        if row and reach - row.size < strip.left < row.right + 1.2 * row.size:
            step = abs(strip.baseline - row.baseline)
            resumes = step < 0.2 * row.size and row.tall
            if resumes or (step < 1.8 * row.size and _is_stacked_on(strip, row)):
                row.take(strip)
                reach = strip.right if resumes else reach
                continue
        while rows and _opens(rows[-1], strip):
            strip.take(rows.pop(), first=True)
        rows.append(strip)
        level = (word for word in strip.words if abs(word.baseline - strip.baseline) < 1)
        reach = max((word.right for word in level), default=strip.right)
    return rows


def _is_stacked_on(scrap: Row, row: Row) -> bool:
    return scrap.size < 1.5 * row.size and scrap.is_scrap and not row.is_scrap


def _opens(scrap: Row, row: Row) -> bool:
    """Whether the scrap, drawn just before the row, is part of a formula at the row's start."""
    start = next((word for word in row.words if abs(word.baseline - row.baseline) < 1), None)
    return (
        start is not None
        and row.left - 1.2 * row.size < scrap.right < start.left + 0.3 * row.size
        and abs(scrap.baseline - row.baseline) < 1.8 * row.size
        and _is_stacked_on(scrap, row)
    )


def _with_loose_scraps(rows: list[Row]) -> list[Row]:
    """Put back the halves of a fraction, which stand nearer to their row than a line could."""
    by_height = sorted(rows, key=lambda row: row.baseline)
    heights = [row.baseline for row in by_height]
    for scrap in rows:
        if len(scrap.words) > 12 or not any(word.run.font.mathematical for word in scrap.words):
            continue
        first, last = (bisect(heights, scrap.baseline + way * 0.95 * scrap.size) for way in (-1, 1))
        for row in sorted(
            by_height[first:last][:10], key=lambda row: abs(row.baseline - scrap.baseline)
        ):
            within = row.left - 1.5 * row.size < scrap.right and scrap.left < row.right + row.size
            if row.words and within and _is_stacked_on(scrap, row):
                at = sum(word.right < scrap.left + 1 for word in row.words)
                words, scrap.words = row.words[:at] + scrap.words + row.words[at:], []
                row.take(scrap)
                row.words = words
                break
    return [row for row in rows if row.words]


def _with_gaps_filled(rows: list[Row]) -> list[Row]:
    """Merge rows that lie in or against one another on one baseline."""
    by_height = sorted(rows, key=lambda row: row.baseline)
    heights = [row.baseline for row in by_height]
    for row in sorted(rows, key=lambda row: row.left - row.right):
        first, last = (bisect(heights, row.baseline + way * 0.45 * row.size) for way in (-1, 1))
        if last - first < 2 or not row.words:
            continue
        count, tall = len(row.words), row.tall
        for other in sorted(by_height[first:last][:40], key=lambda each: abs(each.left - row.left)):
            gap = max(other.left - row.right, row.left - other.right)
            level = (
                abs(other.baseline - row.baseline) < 0.15 * row.size or other.size < 0.8 * row.size
            )
            if other is row or not other.words or not level or gap > 0.55 * row.size:
                continue
            if other.words[0].run.turns == row.words[0].run.turns and other.size < 1.6 * row.size:
                row.take(other)
                other.words = []
        if len(row.words) > count:
            row.words, row.tall = _in_order(row.words), tall
    return [row for row in rows if row.words]


def _in_order(words: list[Word]) -> list[Word]:
    kept: list[Word] = []
    for word in sorted(words, key=lambda word: word.left):
        last = kept[-1] if kept else None
        if last and word.right < last.right + 0.15 * word.size and word.text in last.text:
            continue
        if last and abs(word.left - last.left) < 0.15 * word.size and last.text in word.text:
            kept.pop()
        elif last and not 0 <= word.start - last.end <= 2:
            word.before = "\n"
        kept.append(word)
    return kept
