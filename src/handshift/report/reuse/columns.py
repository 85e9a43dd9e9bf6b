"""Two passages side by side in a terminal. Brackets mark the edits, so colour only adds."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich import box
from rich.table import Table
from rich.text import Text

from handshift.report.pages.marked_text import Piece, cut
from handshift.report.reuse.sides import marks_of
from handshift.report.terminal import printable
from handshift.reuse.result import Comparison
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
_SURFACE_MARK = "[*", "*]", "#CC79A7"
SURFACE_KEY = Text("[*capitals, punctuation or symbols*]", _SURFACE_MARK[2])
#: A longer passage is cut short, and so is a longer run of one kind of edit.
MOST_CHARACTERS, _LONGEST_RUN = 6000, 600
_ROW_CHARACTERS = 200
_SENTENCE_GAP, _ANY_GAP = re.compile(r"(?:[.!?۔]\s+|。)\Z"), re.compile(r"[\s，。]\Z")


class Side(NamedTuple):
    """A passage's characters, and where they lie in the text that the edits refer to."""

    text: str
    span: Span


def side_by_side(source: Side, reused: Side, comparison: Comparison) -> Table:
    """Rows start at kept words, if possible with a sentence, which keeps the columns level."""
    cuts = [(source.span.start, reused.span.start)]
    for edit in comparison.edits:
        if edit.kind == "keep" and edit.source and edit.reused:
            starts = edit.source.start, edit.reused.start
            length = max(starts[0] - cuts[-1][0], starts[1] - cuts[-1][1])
            gap = _ANY_GAP if length >= 3 * _ROW_CHARACTERS else _SENTENCE_GAP
            if length >= _ROW_CHARACTERS and all(
                map(_follows, (source, reused), starts, [gap] * 2)
            ):
                cuts.append(starts)
    cuts.append((source.span.end, reused.span.end))
    old, new = (
        cut(side.text, [Span(*ends) for ends in pairwise(places)], marks, side.span.start)
        for side, places, marks in zip(
            (source, reused), zip(*cuts, strict=True), marks_of(comparison), strict=True
        )
    )
    return _table(list(map(_cell, row)) for row in zip(old, new, strict=True))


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


def _cell(pieces: Iterable[Piece]) -> Text:
    cell = Text()
    for piece in pieces:
        text = re.sub(r"\s+", " ", piece.text)
        if len(text) > _LONGEST_RUN:
            text = f"{text[: _LONGEST_RUN // 3]} […] {text[-_LONGEST_RUN // 3 :]}"
        text, colour = printable(text), ""
        for mark in reversed(piece.marks.split()):
            opening, closing, colour = MARKS.get(mark, _SURFACE_MARK)
            text = opening + text + closing
        cell.append(text, colour)
    cell.rstrip()
    return cell
