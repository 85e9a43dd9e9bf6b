"""A passage beside its source, in rows that keep the two level however much was cut or added."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from handshift.report.pages.marked_text import Piece, cut
from handshift.reuse.result import Comparison, Passage
from handshift.spans import Span
from handshift.text.sentences import sentence_starts
from handshift.text.words import split_words

ROW_CHARACTERS = 300
_OPENING_MARKS = frozenset("\"'“‘(「")


def marked_rows(passage: Passage, text: str) -> list[tuple[list[Piece], list[Piece]]]:
    """The reused side and the source's side of each row.

    Marks are the kinds of the edits. In a parallel, where most words differ, they are on the words
    that agree.
    """
    if passage.sentences:
        return [
            ([Piece(pair.reused.start, new, "")], [Piece(pair.source.start, old, "")])
            for pair, (old, new) in zip(
                passage.sentences, sentence_texts(passage, text), strict=True
            )
        ]
    reused_cuts, source_cuts = [passage.reused.start], [passage.source.start]
    for reused, source in _common_sentence_starts(passage, text):
        if reused - reused_cuts[-1] >= ROW_CHARACTERS and source > source_cuts[-1]:
            reused_cuts.append(reused)
            source_cuts.append(source)
    is_parallel = passage.kind == "parallel"
    source_marks, reused_marks = (_agreements if is_parallel else marks_of)(passage.comparison)
    reused_rows = cut(
        text,
        [Span(*ends) for ends in pairwise([*reused_cuts, passage.reused.end])],
        reused_marks,
    )
    source_rows = cut(
        passage.source_text,
        [Span(*ends) for ends in pairwise([*source_cuts, passage.source.end])],
        source_marks,
        passage.source.start,
    )
    return list(zip(reused_rows, source_rows, strict=True))


def marks_of(comparison: Comparison) -> list[list[tuple[Span, str]]]:
    """The source's marks and the reused text's. Each is the kind of an edit, or `surface`."""
    edits = [(each, str(each.kind)) for each in comparison.edits if each.kind != "keep"]
    edits += ((each, "surface") for each in comparison.surface_edits)
    return [
        [(span, mark) for edit, mark in edits if (span := edit.source)],
        [(span, mark) for edit, mark in edits if (span := edit.reused)],
    ]


def sentence_texts(passage: Passage, text: str) -> list[tuple[str, str]]:
    """A reworded passage's pairs, source first. Nearly every word differs, so none is marked."""
    offset = passage.source.start
    return [
        (
            passage.source_text[pair.source.start - offset : pair.source.end - offset],
            pair.reused.of(text),
        )
        for pair in passage.sentences
    ]


def _agreements(comparison: Comparison) -> list[list[tuple[Span, str]]]:
    """The source's marks and the reused text's: the `same` words, or a `counterpart`."""
    links = [
        (edit.source, edit.reused, "counterpart" if edit.kind == "replace" else "same")
        for edit in comparison.edits
        if edit.source and edit.reused
    ]
    return [[(old, mark) for old, _, mark in links], [(new, mark) for _, new, mark in links]]


def _common_sentence_starts(passage: Passage, text: str) -> Iterator[tuple[int, int]]:
    """Where a sentence starts on both sides with a word that was kept."""
    reused = _sentence_starts(passage.reused.of(text), passage.reused.start)
    source = _sentence_starts(passage.source_text, passage.source.start)
    for edit in passage.comparison.edits:
        if edit.kind == "keep" and edit.reused and edit.source:
            here, there = _within(reused, edit.reused), _within(source, edit.source)
            if len(here) == len(there):
                yield from zip(here, there, strict=True)


def _sentence_starts(text: str, offset: int) -> list[int]:
    words = split_words(text)
    starts = words.starts[sentence_starts(words)].tolist()
    return [offset + start - (text[start - 1 : start] in _OPENING_MARKS) for start in starts[1:]]


def _within(offsets: list[int], span: Span) -> list[int]:
    return offsets[bisect_left(offsets, span.start) : bisect_left(offsets, span.end)]
