"""What is set apart between lines of prose: displayed formulas and listings."""

import re
from itertools import groupby, pairwise

from handshift.readers.formats.pdf.page import Page, PageLine, in_columns, mark
from handshift.readers.layout import cues

_RELATION = re.compile(r"[=≤≥≈≠≡∝∈⊂⊆→⇒⇔∑∫∏√±×<>]")
_EQUATION_NUMBER = re.compile(r"^\([A-Z\d][\d.]{0,5}[a-z]?\) |(?:^| )\([A-Z\d][\d.]{0,5}[a-z]?\)$")
_WORD = re.compile(r"(?<![^\s(“‘\"'])[^\W\d_]{2,}(?![\w(\[{=])")
_LONG_WORD = re.compile(r"[^\W\d_\U0001d400-\U0001d7ff]{4}")
_SYNTAX = re.compile(
    r"[{}]|[=!<>+*:-] ?=|\w ?\( ?\)|\) ?[;:]$|\w = |\w_\w|\w\.\w+ ?\(|->|<-|</\w|^(?:#|//|/\*|\$ )"
    r"|\\[a-z]{3}|^(?:def|import|return|elif|else|end|while|for|if)\b.*[:)]$"
    r"|^(?:\d+ )?[A-Z]{4,6} [a-z*]"
)
_SPREAD_CALL = re.compile(r"\w ?\( .* \) ?[:;{]$")
_FIXED_PITCH = (0.52, 0.66)  # Ems for each character, where a listing spreads its letters out.


def mark_prose(page: Page, size: float, pitch: float, typewritten: bool) -> None:
    """Note the lines that are surely running text, and so never part of a display or a float."""
    for column in in_columns(page.unmarked):
        for before, line, following in zip(
            [None, *column], column, [*column[1:], None], strict=False
        ):
            if (line.monospace and not typewritten) or line.mathematics > 0.6:
                continue
            if _stands_as_equation(before, line, following, pitch):
                line.prose, line.mathematics = False, 1
                continue
            runs_on = following is not None and following.continues and not line.ended
            flush = line.indent < 3.5 * size and abs(line.size - size) < 0.3
            long = line.share > 0.85 or (runs_on and line.share > 0.6)
            sentence = (
                flush and line.ended and not (line.text[-1] == ":" and _SYNTAX.search(line.text))
            )
            if (long or sentence) and not line.prose and _is_worded(line):
                line.prose = not line.pieced or (flush and abs(line.space) < 1 and runs_on)
            if line.prose and following and abs(following.size - line.size) < 0.3:
                close = following.baseline - line.baseline < 1.2 * pitch + following.tall * size
                aligned = following.left < max(line.left, line.hang) + size
                following.prose = close and aligned and (not line.ended or line.share > 0.85)
        for line, following in pairwise(column):
            full = line.share > 0.85 and not (line.ended or line.pieced or line.monospace)
            close = 0.9 * size < following.baseline - line.baseline < 1.2 * pitch + line.tall * size
            if full and close and following.prose and following.indent < 1 and line.mathematics < 1:
                line.prose |= abs(following.size - line.size) < 0.3


def _stands_as_equation(
    before: PageLine | None, line: PageLine, following: PageLine | None, pitch: float
) -> bool:
    """An equation may be written in words and fill its column, but no line wraps into it."""
    if "=" not in line.text or (line.ended and not _EQUATION_NUMBER.search(line.text)):
        return False
    near = (
        each for each in (before, following) if each and not _EQUATION_NUMBER.fullmatch(each.text)
    )
    steps = (abs(each.baseline - line.baseline) for each in near)
    if any(0.9 * line.size < step < 1.2 * pitch for step in steps):
        return False
    numbered = _EQUATION_NUMBER.search(line.text) and line.space < line.size
    opens = line.text.index("=") < 25 and _RELATION.search(line.text, line.text.index("=") + 1)
    return bool(numbered or (abs(line.indent - line.space) < line.size and not line.tall and opens))


def _is_worded(line: PageLine) -> bool:
    text = line.text
    if not text.isascii() and cues.IDEOGRAPH.search(text):
        return True
    return 2 * len(_WORD.findall(text)) > text.count(" ") and not cues.is_code(text)


def mark_displays(page: Page, pitch: float, typewritten: bool) -> None:
    numbered = 2 * sum(line.numbered for line in page.lines if line.prose) > sum(
        line.prose for line in page.lines
    )
    for column in in_columns(page.unmarked):
        for prose, group in groupby(column, lambda line: line.prose):
            for block in () if prose else _blocks(list(group), pitch):
                if _is_listing(block, typewritten, numbered):
                    mark(block, "code")
                elif any(map(_is_formula, block)):
                    mark(_without_text(block), "formula")
    _mark_debris(page)


def _mark_debris(page: Page) -> None:
    """A line with no word in it belongs to the formula, table or figure that it lies against."""
    asides = [line for line in page.lines if line.role in ("formula", "table", "figure", "code")]
    for line in page.unmarked if asides else ():
        if line.prose or (line.bold and line.indent < 1) or _LONG_WORD.search(line.text):
            continue
        near = (each for each in asides[:300] if each.column == line.column or each.overlaps(line))
        aside = min(near, key=lambda each: abs(each.baseline - line.baseline), default=None)
        if aside and abs(aside.baseline - line.baseline) < 2.5 * line.size and _is_loose(line):
            line.role = aside.role


def _is_loose(line: PageLine) -> bool:
    return line.indent > line.size or not (line.ended or line.text.isalpha())


def _blocks(lines: list[PageLine], pitch: float) -> list[list[PageLine]]:
    blocks = [[lines[0]]]
    for one, two in pairwise(lines):
        heading = any(
            each.bold and each.indent < 1 and each.size > other.size
            for each, other in ((one, two), (two, one))
        )
        if two.baseline - one.baseline > max(2.1 * pitch, 2.5 * one.size) or heading:
            blocks.append([])
        blocks[-1].append(two)
    return blocks


def _is_listing(block: list[PageLine], typewritten: bool, page_numbered: bool) -> bool:
    if not typewritten and 2 * sum(line.monospace for line in block) > len(block):
        return not cues.is_prose(" ".join(line.text for line in block)) or any(
            _SYNTAX.search(line.text) for line in block
        )
    if len(block) == 1:  # The first or last line of a listing, alone in its column.
        return bool(_SPREAD_CALL.search(block[0].text))
    if sum(_is_formula(line) for line in block) > len(block) / 2:
        return False
    coded = sum(bool(_SYNTAX.search(line.text)) for line in block)
    spread = sum(
        _FIXED_PITCH[0] < line.width / line.size / len(line.text) < _FIXED_PITCH[1]
        for line in block
    )
    numbered = sum(line.numbered for line in block) > len(block) / 2 and not page_numbered
    unended = sum(not line.text.endswith((".", "?", "!", "”")) for line in block) > 0.7 * len(block)
    return unended and (
        coded >= max(2, 0.4 * len(block)) or (coded > 0 and (numbered or spread > 0.7 * len(block)))
    )


def _is_formula(line: PageLine) -> bool:
    if line.mathematics == 1 and "=" in line.text:
        return True
    numbered = line.pieced and _EQUATION_NUMBER.search(line.text)
    if numbered and (line.space < line.size or line.indent < 1):
        return True
    centred = abs(line.indent - line.space) < 2 * line.size
    if line.indent < (0.3 if centred else 1.5) * line.size or cues.BULLET.match(line.text):
        return False
    related = bool(_RELATION.search(line.text))
    if related and (centred or line.tall):
        return True
    return line.mathematics > 0.4 or (related and not _is_worded(line))


def _without_text(block: list[PageLine]) -> list[PageLine]:
    """Leave out the words between formulas: "and so" at the margin, or a sentence anywhere."""
    kept = []
    unfinished = False
    for line in block:
        sentence = len(_WORD.findall(line.text)) >= (4 if line.ended else 8)
        placed = line.indent < 2 * line.size or sentence or (unfinished and line.continues)
        is_text = placed and line.mathematics < 0.5 and _is_worded(line) and not _is_formula(line)
        unfinished = is_text and sentence and not line.ended
        kept += [] if is_text else [line]
    return kept
