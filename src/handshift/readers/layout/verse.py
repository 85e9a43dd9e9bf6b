"""Verse. Its lines are joined into stanzas, so that none is taken for a heading or a paragraph."""

from collections.abc import Iterator

from handshift.readers.layout import cues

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
