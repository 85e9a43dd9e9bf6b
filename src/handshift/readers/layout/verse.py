"""Verse. Its lines are joined into stanzas, so that none is taken for a heading or a paragraph."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from handshift.readers.layout import cues, divisions
from handshift.readers.layout.drafts import Draft

_WIDEST = 90
_LONGEST_STANZA = 40
_LINES_IN_A_PIECE = 12


def is_verse(lines: list[str]) -> bool:
    """Whether short lines open with capitals although the sentence runs on, as prose never does."""
    if len(lines) < 2 or any(len(line) > _WIDEST for line in lines):
        return False
    lines = [line.strip() for line in lines]
    if sum(map(cues.starts_mid_sentence, lines)) > len(lines) / 10:
        return False
    paused = sum(line.endswith((",", ";", "—", "--")) for line in lines[:-1])
    running = sum(not cues.ends_sentence(line) for line in lines[:-1])
    worded = sum(
        line.count(" ") > 1 and not line[0].isdigit() and not cues.is_title_case(line)
        for line in lines
    )
    listed = any(cues.BULLET.match(line) for line in lines)
    punctuated = paused > 0 or (
        running < len(lines) and cues.ends_sentence(lines[-1]) and running > 1
    )
    return (
        punctuated
        and not listed
        and running >= 0.4 * (len(lines) - 1)
        and worded > 0.7 * len(lines)
    )


def pool_lines(drafts: list[Draft]) -> list[Draft]:
    """Join verse that was typed in a word processor with every line as a paragraph."""
    pooled: list[Draft] = []
    for are_lines, group in groupby(drafts, _may_be_line):
        run = list(group)
        if are_lines and len(run) > 3 and is_verse(lines := [draft.text for draft in run]):
            indent = min(draft.indent for draft in run)
            run = [replace(run[0], text="\n".join(each), indent=indent) for each in stanzas(lines)]
        pooled += run
    return pooled


def _may_be_line(draft: Draft) -> bool:
    if draft.role or draft.listed or draft.bold or draft.opens or len(draft.text) > _WIDEST:
        return False
    return not cues.is_title_case(draft.text) and not divisions.label_of(draft.text)


def stanzas(lines: list[str]) -> Iterator[list[str]]:
    """The lines as they are or, where a poem runs on for pages, cut at the ends of sentences."""
    start = 0
    for end, line in enumerate(lines if len(lines) > _LONGEST_STANZA else (), 1):
        if min(end - start, len(lines) - end) >= _LINES_IN_A_PIECE and line.endswith(
            (".", "!", "?")
        ):
            yield lines[start:end]
            start = end
    yield lines[start:]
