"""From lines on pages to one flow of lines, each knowing whether a gap stands before it."""

from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

from handshift.readers.formats.pdf.page import Page, PageLine
from handshift.readers.layout.drafts import LOWER
from handshift.readers.layout.flow import Line

_TOLERANCE = 0.14  # Of the type size: a superscript or an odd glyph makes a line this much taller.
DISPLAYS = frozenset(("formula", "code"))


class Running(NamedTuple):
    """A line of the running text. `past` holds the roles of what stands just before it."""

    source: PageLine
    line: Line
    past: frozenset[str]


def running_lines(pages: list[Page]) -> list[Running]:
    running: list[Running] = []
    past: frozenset[str] = frozenset()
    for page in pages:
        for source in page.lines:
            if not source.role:
                running.append(Running(source, measured(source, page.number), past))
                past = frozenset()
            elif source.role not in ("margin", "note") and not _is_beside(source, running):
                past |= {source.role}
    _follow_narrower_margins(running)
    _find_gaps(running)
    _use_line_ends(running)
    whole = _tags_span_pages(running)
    for one, two in pairwise(running):
        _step_over(one.line, two)
        _use_tags(one, two, whole)
    return running


def _is_beside(aside: PageLine, running: list[Running]) -> bool:
    last = running[-1].source if running else None
    return bool(last and any(last.inset) and abs(aside.baseline - last.baseline) < 3 * last.size)


def measured(source: PageLine, page: int) -> Line:
    indent, space = source.indent, source.space
    return Line(
        source.text,
        0 if source.role else indent,
        space,
        source.lead,
        source.size,
        True,
        source.role,
        page,
        source.bold,
        source.monospace,
        centred=indent > 1.5 * source.size and abs(indent - space) < source.size,
        hang=source.hang - source.left,
    )


def _follow_narrower_margins(running: list[Running]) -> None:
    """Justified lines that end at one place are full, wherever the column's edge may be."""
    for one, two in pairwise(running):
        level = abs(one.source.right - two.source.right) < 0.6 and one.source.share > 0.4
        if (
            level
            and one.source.prose
            and not one.line.ended
            and one.source.is_just_above(two.source)
        ):
            one.line.space, two.line.space = min(one.line.space, 0), min(two.line.space, 0)


def _step(one: Running, two: Running) -> float | None:
    """The distance between two lines, unless the second starts a column or follows a float."""
    step = two.source.baseline - one.source.baseline
    below = one.line.page == two.line.page and step > 0 and two.source.left < one.source.column[1]
    return step if below and not two.past else None


def _find_gaps(running: list[Running]) -> None:
    """Compare each distance between lines with the nearest ones that lie inside a sentence.

    Line spacing is judged locally because quotations, and pasted passages, have their own.
    """
    pairs = list(pairwise(running))
    steps = [_step(one, two) for one, two in pairs]
    pitches = {
        index: step
        for index, ((one, two), step) in enumerate(zip(pairs, steps, strict=True))
        if step
        and _is_wrapped(one.line, two.line)
        and one.source.is_just_above(two.source, 4)
        and not (one.source.tall or two.source.tall)
    }
    places = list(pitches)
    for index, ((one, first, _), (two, second, _)) in enumerate(pairs):
        step, size = steps[index], min(first.size, second.size)
        at = bisect(places, index - 0.5)
        nearby = [pitches[place] for place in places[max(at - 1, 0) : at + 2] if place != index]
        if index - 1 in pitches and first.ended:
            nearby = [pitches[index - 1]]
        extra = (step - max(nearby, default=step)) / size if step else 0
        full = first.space - second.lead < size
        if full and (one.tall or two.tall):
            extra -= (0.75 if first.ended else 1.3) * (one.tall + two.tall)
        slight = 0.06 if full and one.prose and two.prose else 0.04  # Typewriter type is larger.
        retyped = abs(first.size - second.size) > slight * size or first.bold != second.bold
        unknown = None if step is None else False
        if full and not first.ended and not (first.bold and retyped and not second.continues):
            resized = abs(first.size - second.size) > (0.25 if second.continues else 0.15) * size
            second.apart = extra > (0.9 if second.continues else 0.35) or resized or unknown
        else:
            second.apart = extra > _TOLERANCE or retyped or unknown
        if second.apart and second.bold != first.bold and extra <= _TOLERANCE and full:
            # Bold may start or stop with a sentence, in the middle of a paragraph.
            emphasis = (
                first.ended and abs(first.size - second.size) < 0.3 and one.prose and two.prose
            )
            second.apart = unknown if emphasis and not pairs[index][1].past else True


def _is_wrapped(line: Line, following: Line) -> bool:
    return line.space - following.lead < 2 * line.size and following.continues and not line.ended


def _step_over(last: Line, following: Running) -> None:
    """A sentence may go on after a display or a float. Only a float comes between sentences."""
    line = following.line
    if not following.past:
        return
    alike = abs(last.size - line.size) < 0.3 and last.bold == line.bold
    if line.continues and alike and not last.text.endswith((".", "?", "!")):
        line.apart, line.attached = False, True
    elif following.past <= DISPLAYS or (last.ended and abs(last.space) > 0.25 * last.size):
        line.apart = True


def _tags_span_pages(running: list[Running]) -> bool:
    """Some programs tag a paragraph afresh on each page, so that a new tag there says nothing."""
    return any(
        one.line.page != two.line.page and one.source.tag.block == two.source.tag.block != ()
        for one, two in pairwise(running)
        if one.source.tag and two.source.tag
    )


def _use_tags(one: Running, two: Running, whole: bool) -> None:
    """Writers also end paragraphs with a line break, and lines with a paragraph mark."""
    first, second, last, line = one.source.tag, two.source.tag, one.line, two.line
    if not (first and second and first.block and second.block):
        return
    room = (last.space - line.lead) / last.size
    if first.block == second.block:
        typed_break = room > 1 and (line.apart or (last.ended and line.indent > last.indent + 6))
        if not typed_break and not (last.ended and line.apart and not two.source.tall):
            line.apart, line.attached = False, True
    elif line.apart or not _is_wrapped(last, line):
        # A paragraph that is tagged afresh on a new page has no picture or blank between its parts.
        skips = first.block[:-1] == second.block[:-1] and second.block[-1] > first.block[-1] + 1
        if whole or skips or _step(one, two) is not None:
            line.apart = True


def _use_line_ends(running: list[Running]) -> None:
    """Two ways to see that a paragraph ends even though its last line is nearly full.

    Justified lines reach the margin. And some programs draw the space at which they wrap a line,
    so that a line without one is a last line.
    """
    wrapped = [one for one, two in pairwise(running) if _is_wrapped(one.line, two.line)]
    if len(wrapped) < 5:
        return
    flush = [each.line for each in wrapped if each.line.indent < each.line.size]
    if sum(abs(line.space) < 0.3 * line.size for line in flush) > 0.85 * len(flush):
        for _, line, _ in running:
            if line.ended and line.indent < line.size:
                line.finishes = line.space > 0.4 * line.size
        return
    spaces = [source.trailing_space for source, line, _ in wrapped if _has_room_for_space(line)]
    if spaces and all(spaces):
        for source, line, _ in running:
            line.finishes = line.ended and _has_room_for_space(line) and not source.trailing_space


def _has_room_for_space(line: Line) -> bool:
    at_margin = line.indent < line.size
    return (
        at_margin
        and line.space > 0.7 * line.size
        and not line.text.endswith(("-", "–", "—", "/", LOWER))
    )
