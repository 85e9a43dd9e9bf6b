"""The words of a page in the order in which they are drawn, less those that cannot be seen."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from handshift.readers.formats.pdf.content.glyphs import NARROWEST_SPACE, Glyphs, Run
from handshift.readers.formats.pdf.content.letters import corrected_letters
from handshift.readers.formats.pdf.page import Box

# PDFium puts U+FFFE for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile("[^\\s\ufffe]+\ufffe?|\ufffe")
# Marks of direction order nothing on a finished page. Google Docs puts them round every run.
_TIDY = str.maketrans(
    {"\ufffe": "-", "\x0e": "\ufffd", "\x0f": "\ufffd", **dict.fromkeys("\u202a\u202b\u202c\u202d")}
)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(slots=True)
class Word:
    """A word, or the part of one that has one size and baseline.

    `before` is what PDFium puts between it and the word drawn last: a space, a break or nothing.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    run: Run
    before: str
    start: int
    end: int


def read_words(glyphs: Glyphs) -> tuple[list[Word], str]:
    """The words that can be seen, and the text that cannot."""
    letters = corrected_letters(glyphs)
    text = glyphs.text
    if letters:  # Some of TeX's codes would pass for spaces.
        text = "".join("x" if at in letters else each for at, each in enumerate(text))
    paired = bool(_SURROGATE.search(text))
    words: list[Word] = []
    hidden: list[str] = []
    last = last_hidden = 0
    for match in _WORD.finditer(text):
        for start, end, run, box, seen in _parts(glyphs, *match.span(), letters):
            spelled = text[start:end]
            if letters:
                spelled = "".join([letters.get(at, text[at]) for at in range(start, end)])
            if paired:
                spelled = spelled.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if not spelled.isprintable():
                spelled = spelled.translate(_TIDY)
                # Google Docs also ends each run with a zero-width space. Inside a word it stays.
                spelled = spelled.strip("\u200b")
            left, _, right, _ = glyphs.upright(box)
            if not spelled or not math.isfinite(left + right + run.baseline):
                continue
            if seen:
                before = text[last:start][:2]
                if last < last_hidden:  # Hidden letters part two words only if they leave a gap.
                    before = "" if words and abs(left - words[-1].right) < 0.1 * run.size else " "
                words.append(
                    Word(spelled, left, right, run.baseline, run.size, run, before, start, end)
                )
                last = end
            else:
                hidden += (" " * (start > last_hidden), spelled)
                last_hidden = end
    return words, "".join(hidden)


def _parts(
    glyphs: Glyphs, start: int, end: int, letters: dict[int, str]
) -> Iterator[tuple[int, int, Run, Box, bool]]:
    """Split a word where it is raised or hidden: a white letter may stand in for a space."""
    first = glyphs.run(start)
    accented = bool(letters) and any(letters.get(at) == "" for at in range(start, end))
    if not accented and glyphs.is_uniform(first, start, end):
        box = _union(glyphs.box(start), glyphs.box(end - 1))
        yield start, end, first, box, glyphs.is_seen(first, box)
        return

    spaces, reach = 0, math.inf

    def look(at: int) -> tuple[int, int, int, bool]:
        nonlocal spaces, reach
        run, box = glyphs.run(at), glyphs.box(at)
        spaces += box[0] - reach > NARROWEST_SPACE * run.size and not glyphs.turns
        reach = box[2]
        return spaces, round(run.baseline), round(run.size), glyphs.is_seen(run, box)

    for (*_, seen), group in groupby(
        (at for at in range(start, end) if letters.get(at) != ""), look
    ):
        part = list(group)
        box = _union(glyphs.box(part[0]), glyphs.box(part[-1]))
        yield part[0], part[-1] + 1, glyphs.run(part[0]), box, seen


def _union(one: Box, two: Box) -> Box:
    if one[0] <= two[0] and one[1] == two[1] and one[3] == two[3]:
        return one[0], one[1], two[2], two[3]
    return min(one[0], two[0]), min(one[1], two[1]), max(one[2], two[2]), max(one[3], two[3])
