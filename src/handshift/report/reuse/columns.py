"""Two passages side by side in a terminal. Brackets mark the edits, so colour only adds."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich import box
from rich.table import Table
from rich.text import Text

from handshift.report.terminal import printable
from handshift.reuse.result import Edit, EditKind
from handshift.spans import Span

MARKS = {
    "delete": ("[-", "-]", "#D55E00"),
    "add": ("[+", "+]", "#009E73"),
    "replace": ("[~", "~]", "#E69F00"),
    "reorder": ("[>", "<]", "#56B4E9"),
}
KEY = Text("  ").join(
    Text(f"{opening}{name}{closing}", colour)
    for name, (opening, closing, colour) in zip(
        ("deleted", "added", "replaced", "moved"), MARKS.values(), strict=True
    )
)
#: A longer passage is cut short, and so is a longer run of one kind of edit.
MOST_CHARACTERS, _LONGEST_RUN = 6000, 600
_ROW_CHARACTERS = 200
_SENTENCE_GAP, _ANY_GAP = re.compile(r"(?:[.!?۔]\s+|。)\Z"), re.compile(r"[\s，。]\Z")


class Side(NamedTuple):
    """A passage's characters, and where they lie in the text that the edits refer to."""

    text: str
    span: Span


def side_by_side(source: Side, reused: Side, edits: Sequence[Edit]) -> Table:
    """Rows start at kept words, if possible with a sentence, which keeps the columns level."""
    cuts = [(source.span.start, reused.span.start)]
    for edit in edits:
        if edit.kind == "keep" and edit.source and edit.reused:
            starts = edit.source.start, edit.reused.start
            length = max(starts[0] - cuts[-1][0], starts[1] - cuts[-1][1])
            gap = _ANY_GAP if length >= 3 * _ROW_CHARACTERS else _SENTENCE_GAP
            if length >= _ROW_CHARACTERS and all(
                map(_follows, (source, reused), starts, [gap] * 2)
            ):
                cuts.append(starts)
    cuts.append((source.span.end, reused.span.end))
    old = sorted((edit.source, edit.kind) for edit in edits if edit.source)[::-1]
    new = sorted((edit.reused, edit.kind) for edit in edits if edit.reused)[::-1]
    return _table(
        (_cell(source, first[0], last[0], old), _cell(reused, first[1], last[1], new))
        for first, last in pairwise(cuts)
    )


def sentence_by_sentence(pairs: Iterable[tuple[str, str]]) -> Table:
    table = _table([Text(printable(" ".join(side.split()))) for side in pair] for pair in pairs)
    table.show_lines = True
    return table


def _table(rows: Iterable[Sequence[Text]]) -> Table:
    table = Table(
        box=box.MINIMAL, show_edge=False, pad_edge=False, expand=True, caption_justify="left"
    )
    for heading in ("Source", "Reused"):
        table.add_column(heading, ratio=1, overflow="fold")
    shown = 0
    for cells in rows:
        if shown > MOST_CHARACTERS:
            table.caption = "The passage goes on; --json has all of it."
            break
        shown += max(map(len, cells))
        for cell in cells:
            cell.truncate(2 * MOST_CHARACTERS, overflow="ellipsis")
        table.add_row(*cells)
    return table


def _follows(side: Side, at: int, gap: re.Pattern[str]) -> bool:
    return bool(gap.search(side.text, max(0, at - side.span.start - 4), at - side.span.start))


def _cell(side: Side, start: int, end: int, pending: list[tuple[Span, EditKind]]) -> Text:
    """The text from `start` to `end`, using up the marks that lie in it."""

    def between(first: int, last: int) -> str:
        text = re.sub(r"\s+", " ", side.text[first - side.span.start : last - side.span.start])
        if len(text) > _LONGEST_RUN:
            text = f"{text[: _LONGEST_RUN // 3]} […] {text[-_LONGEST_RUN // 3 :]}"
        return printable(text)

    cell = Text()
    while pending and pending[-1][0].start < end:
        span, kind = pending.pop()
        opening, closing, colour = MARKS.get(kind, ("", "", ""))
        cell.append(between(start, span.start))
        cell.append(opening + between(span.start, span.end) + closing, colour)
        start = span.end
    cell.append(between(start, end))
    cell.rstrip()
    return cell
