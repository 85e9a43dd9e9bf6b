"""Reading a page: its rows are cut into lines wherever a gap or a rule parts two cells."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import pypdfium2

from handshift.readers.formats.pdf.content.glyphs import NARROWEST_SPACE, Glyphs
from handshift.readers.formats.pdf.content.row import Row
from handshift.readers.formats.pdf.content.rows import find_rows
from handshift.readers.formats.pdf.content.shapes import area
from handshift.readers.formats.pdf.content.tags import Structure
from handshift.readers.formats.pdf.content.words import Word, read_words
from handshift.readers.formats.pdf.page import Box, Page, PageLine, Tag
from handshift.readers.layout import cues
from handshift.readers.layout.drafts import LOWER, RAISE

ITEM_LABEL = re.compile(
    r"\W|[\[(]?(?:\d{1,3}|[a-zA-Z]|[ivxIVX]{1,4})[.)\]]|[\dA-Z]\d?(?:\.\d{1,2})+\.?|o|\[\w+\+?\d*\]"
)
_MARKER = re.compile(r"(?:\[\d+\]|[\d*∗†‡§⋆]+(?:[,–-]\d+)*,?|[ivx]{1,4})")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uefff\ufffd]")


def read_page(source: pypdfium2.PdfPage, number: int, structure: Structure | None) -> Page:
    glyphs = Glyphs(source, tagged=structure is not None)
    words, hidden = read_words(glyphs)
    tags = structure.tags(source, {word.run.mark for word in words}) if structure else {}
    rules = [glyphs.upright(box) for box in glyphs.shapes.rules]
    uprights = _joined([(box[1], box[0], box[3], box[2]) for box in rules], 8)
    uprights = sorted((box[1], box[0], box[3], box[2]) for box in uprights)
    lines = [
        _line(glyphs, row, cell, tags)
        for row in find_rows(words)
        for cell in _cells(row, uprights, tags)
    ]
    _add_drawn_bullets(lines, [glyphs.upright(box) for box in glyphs.shapes.dots[:60]])
    covered = sum(map(area, glyphs.shapes.images)) > area(glyphs.page_box) / 2
    pictures = (glyphs.upright(box) for box in glyphs.shapes.pictures)
    return Page(
        number,
        glyphs.page_box,
        lines,
        _joined(rules, 20),
        uprights,
        sorted((box for box in pictures if area(box) > 400), key=area, reverse=True)[:60],
        hidden,
        covered and len(glyphs.text) < 100,
        glyphs.right_to_left,
        sum(len(_UNMAPPED.findall(line.text)) for line in lines)
        - 2 * sum(line.text.count(RAISE) for line in lines),
    )


def _add_drawn_bullets(lines: list[PageLine], dots: list[Box]) -> None:
    """Browsers draw a list's bullets as shapes."""
    for left, top, right, _ in dots:
        for line in lines:
            if 0.25 < (line.baseline - top) / line.size < 0.7 and 2 < line.left - right < line.size:
                line.text, line.continues = f"• {line.text}", False
                line.left, line.hang = left, line.left


def _joined(rules: list[Box], shortest: float) -> list[Box]:
    """The level rules, from the top down. A table's rule is often drawn cell by cell."""
    joined: list[Box] = []
    level = [box for box in rules if box[2] - box[0] > box[3] - box[1]]
    for box in sorted(level, key=lambda box: (round(box[1] + box[3]), box[0])):
        last = joined[-1] if joined else None
        if last and abs(last[1] - box[1]) < 1.5 and last[0] <= box[0] < last[2] + 4:
            joined[-1] = (last[0], last[1], max(last[2], box[2]), last[3])
        else:
            joined.append(box)
    return [box for box in joined if box[2] - box[0] > shortest][:300]


def _cells(row: Row, uprights: list[Box], tags: dict[int, Tag]) -> Iterator[list[Word]]:
    """Split a row at gaps too wide to be spaces. Justified spaces are wide too, but all alike."""
    words, size = row.words, row.size
    gaps, reach = [], words[0].right
    for one, two in pairwise(words):
        gaps.append(max(two.left - reach, one.left - two.right if not row.tall else 0))
        reach = max(reach, two.right) if row.tall else two.right
    if max(gaps, default=0) <= 0.35 * size:
        yield words
        return
    usual = median(gaps)
    alike = sum(abs(gap - usual) < 0.08 * size for gap in gaps) >= max(2, 0.6 * len(gaps))
    justified = alike and not cues.is_figures(" ".join(word.text for word in words))
    widest = max(1.05 * size, 2.3 * usual) if justified else 1.05 * size
    walls = [box[0] for box in uprights if box[1] < row.baseline - 0.3 * size < box[3]]

    def parted(index: int) -> bool:
        one, two, gap = words[index], words[index + 1], gaps[index]
        if gap > 0.3 * size and bisect(walls, one.right - 1) < bisect(walls, two.left):
            return True
        first, second = tags.get(one.run.mark), tags.get(two.run.mark)
        if first and second and first.cell != second.cell:
            return True
        if gap <= widest:
            return False
        labelled = index == 0 and gap < 4 * size and ITEM_LABEL.fullmatch(one.text)
        return not (labelled or (gap < 3 * usual + size and one.text[-1] in ".?!:" and justified))

    cuts = [index + 1 for index in range(len(gaps)) if parted(index)]
    yield from (words[first:last] for first, last in pairwise([0, *cuts, len(words)]))


def _line(glyphs: Glyphs, row: Row, words: list[Word], tags: dict[int, Tag]) -> PageLine:
    whole = row if len(words) == len(row.words) else Row.of(words)
    first, last = words[0], words[-1]
    samples = first, words[len(words) // 2], last
    size = _main_size(words, whole.size)
    main = max(words, key=lambda word: len(word.text))
    pieces = [_marked(first, whole.baseline, size)]
    for one, two in pairwise(words):
        # PDFium also breaks its text around a superscript, where there may be no space.
        gap = two.left - one.right
        level = abs(one.baseline - two.baseline) < 0.15 * size
        touching = (abs(gap) < 0.1 * size and (two.before != " " or not level)) or (
            not two.before and -0.2 * size < gap < (NARROWEST_SPACE if level else 0.2) * size
        )
        touching |= not level and -0.45 * size < gap < 0  # Kerned under a raised letter.
        pieces += ("" if touching else " ", _marked(two, whole.baseline, size))
    # A hyphen added to a justified line may be drawn a little off its word.
    lone_hyphen = len(words) > 2 and last.text == "-"
    inferred = lone_hyphen and glyphs.is_drawn(first.end) and not glyphs.is_drawn(words[-2].end)
    if inferred or (lone_hyphen and not last.before):
        pieces[-2] = ""
    head = words[pieces.index(" ") // 2] if " " in pieces else last
    labelled = head is not last and ITEM_LABEL.fullmatch(first.text)
    letters = sum([len(word.text) for word in words])
    return PageLine(
        "".join(pieces),
        whole.left,
        whole.right,
        whole.baseline,
        size,
        size if cues.IDEOGRAPH.match(first.text) else head.right - first.left + 0.3 * size,
        words[1].left if labelled else whole.left,
        words[1].left if head is not last and first.text.isdecimal() else 0,
        main.run.font.name,
        bold=main.run.font.bold and all(word.run.font.bold for word in samples),
        monospace=main.run.font.monospace and all(word.run.font.monospace for word in samples),
        mathematics=sum([len(word.text) for word in words if word.run.font.mathematical]) / letters,
        trailing_space=glyphs.text[last.end : last.end + 1] == " ",
        tall=row.tall,
        numbered=row.numbered,
        enclosed=main.run.enclosed,
        tag=tags.get(main.run.mark),
        role=None if main.run.turns == glyphs.turns else "margin",
    )


def _main_size(words: list[Word], widest: float) -> float:
    """The size of most of the letters. `widest` is the widest word's, which is seldom an index."""
    if {word.size for word in words} == {widest}:
        return widest
    letters: Counter[float] = Counter()
    for word in words:
        if word.size > 0.85 * widest:
            letters[word.size] += len(word.text)
    return max(max(letters, key=letters.__getitem__, default=widest), 1)


def _marked(word: Word, baseline: float, size: float) -> str:
    raised = word.baseline < baseline - 0.15 * size and word.size < 1.05 * size
    return (
        RAISE + word.text.replace("∗", "*") + LOWER
        if raised and _MARKER.fullmatch(word.text)
        else word.text
    )
