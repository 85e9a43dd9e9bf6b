"""From words in the order of drawing to rows as the eye sees them.

A row keeps the fractions and indices of its formulas, words that were drawn later in another font,
and its drop capital. It loses its line number, and words that were printed twice to look bold.
"""

import re
from bisect import bisect

from handshift.readers.formats.pdf.content.fractions import with_fractions
from handshift.readers.formats.pdf.content.numbering import without_line_numbers
from handshift.readers.formats.pdf.content.row import Row
from handshift.readers.formats.pdf.content.words import Word

_CAPITAL = re.compile(r"[\"“‘'«]?[^\W\d_a-z]")


def find_rows(words: list[Word]) -> list[Row]:
    rows = without_line_numbers([Row.of(strip) for strip in _strips(words)])
    return _with_gaps_filled(with_fractions(_with_drop_capitals(rows)))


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
