"""From lines on pages to one flow of lines, each knowing whether a gap stands before it."""

from bisect import bisect
from itertools import pairwise

from handshift.readers.formats.pdf.columns import is_just_below
from handshift.readers.formats.pdf.furniture import note_label, without_numbers
from handshift.readers.formats.pdf.pages import Page, PageLine
from handshift.readers.layout.drafts import LOWER
from handshift.readers.layout.flow import Line

_TOLERANCE = 0.14  # Of the type size: a superscript or an odd glyph makes a line this much taller.


def flow_lines(pages: list[Page]) -> list[Line]:
    """Every line in reading order, with a running header only where it first appears."""
    lines: list[Line] = []
    running: list[tuple[PageLine, Line]] = []
    seen = {"0"}
    for page in pages:
        asides = [each for each in page.lines if each.role in ("note", "margin")]
        for source in [each for each in page.lines if each.role not in ("note", "margin")] + asides:
            if source.role == "margin":
                if (pattern := without_numbers(source.text)) in seen:
                    continue
                seen.add(pattern)
            lines.append(line := _measured(source, page.number))
            if source.role == "note":
                line.apart = note_label(source) is not None
            elif source.role != "margin":
                running.append((source, line))
    _find_gaps(running)
    _use_line_ends(running)
    return lines


def _measured(source: PageLine, page: int) -> Line:
    indent, space = source.left - source.column[0], source.column[1] - source.right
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
    )


def _find_gaps(running: list[tuple[PageLine, Line]]) -> None:
    """Compare each distance between lines with the nearest ones that lie inside a sentence.

    Line spacing is judged locally because quotations, and pasted passages, have their own.
    """
    pairs = list(pairwise(running))
    steps = [
        two.baseline - one.baseline
        if first.page == second.page and two.baseline > one.baseline and two.left < one.column[1]
        else None
        for (one, first), (two, second) in pairs
    ]
    pitches = {
        index: step
        for index, (((one, first), (two, second)), step) in enumerate(
            zip(pairs, steps, strict=True)
        )
        if step and _is_wrapped(first, second) and is_just_below(one, two)
    }
    places = list(pitches)
    for index, ((_, first), (_, second)) in enumerate(pairs):
        step, size = steps[index], min(first.size, second.size)
        at = bisect(places, index - 0.5)
        nearby = [pitches[place] for place in places[max(at - 1, 0) : at + 2] if place != index]
        if index - 1 in pitches and first.ended:
            nearby = [pitches[index - 1]]
        extra = (step - max(nearby, default=step)) / size if step else 0
        retyped = abs(first.size - second.size) > 0.04 * size or first.bold != second.bold
        if first.role or second.role:
            second.apart = True
        elif (
            not first.ended
            and first.space - second.lead < size
            and not (first.bold and retyped and not second.continues)
        ):
            resized = abs(first.size - second.size) > 0.15 * size
            second.apart = (
                extra > (0.9 if second.continues else 0.35)
                or resized
                or (None if step is None else False)
            )
        else:
            second.apart = extra > _TOLERANCE or retyped or (None if step is None else False)


def _is_wrapped(line: Line, following: Line) -> bool:
    full = line.space - following.lead < 2 * line.size
    return full and following.continues and not (line.ended or line.role)


def _use_line_ends(running: list[tuple[PageLine, Line]]) -> None:
    """Two ways to see that a paragraph ends even though its last line is nearly full.

    Justified lines reach the margin. And some programs draw the space at which they wrap a line,
    so that a line without one is a last line.
    """
    wrapped = [one for one, two in pairwise(running) if _is_wrapped(one[1], two[1])]
    if len(wrapped) < 5:
        return
    if sum(abs(line.space) < 0.25 * line.size for _, line in wrapped) > 0.9 * len(wrapped):
        for _, line in running:
            line.finishes = line.ended and line.space > 0.4 * line.size and line.indent < line.size
        return
    spaces = [source.trailing_space for source, line in wrapped if _has_room_for_space(line)]
    if spaces and all(spaces):
        for source, line in running:
            line.finishes = line.ended and _has_room_for_space(line) and not source.trailing_space


def _has_room_for_space(line: Line) -> bool:
    at_margin = line.indent < line.size
    return (
        at_margin
        and line.space > 0.7 * line.size
        and not line.text.endswith(("-", "–", "—", "/", LOWER))
    )
