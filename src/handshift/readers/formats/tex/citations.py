"""The arguments of citations (natbib, apacite, biblatex) and of quotations (csquotes)."""

import re
from itertools import pairwise

from handshift.readers.formats.tex.tokens import (
    CLOSE,
    CLOSE_OPTION,
    GAP,
    LITERAL,
    OPEN,
    OPEN_OPTION,
    PAR,
    SPACE,
    Stream,
    Token,
    spelled,
)
from handshift.readers.layout.drafts import NOTE_MARK

CITATION = re.compile(r"[a-zA-Z]*[cC]ite[a-zA-Z]*")
QUOTATION = re.compile(
    r"say|(?:en|foreign|hyphen)quote|(?:foreign|hyphen|hybrid)?(?:text|block)c?quote"
)
DISPLAYED = re.compile(r"(?:foreign|hyphen)?displayc?quote")

_CITED = Token(LITERAL, GAP + NOTE_MARK)
_ANYTHING, _TWO_WORDS = re.compile(r".+"), re.compile(r"\w\s+\w")
_PARENTHESES = re.compile(r"\s*\("), re.compile(r"[^)]*\)")
_ANGLES = re.compile("<"), re.compile("[^>]*>")


def skip_keys(name: str, stream: Stream) -> None:
    """Pass over a citation's keys and notes. A command such as `\\parencites` takes any number."""
    several = name.lower().endswith(("cites", "citetexts"))
    one = "[{[{" if "volcite" in name.lower() or name[4:] in ("field", "list", "name") else "[[{"
    stream.arguments("*")
    opening, closing = _PARENTHESES if several else _ANGLES
    while stream.take(opening):
        while not stream.take(closing) and stream.peek() not in (PAR, CLOSE):
            _ = stream.take(_ANYTHING) or stream.argument()
    _spaced_arguments(stream, one)
    while several:
        space = [SPACE] * stream.skip_spaces()
        notes: list[list[Token]] = []
        while stream.peek() == OPEN_OPTION and len(notes) < 2:
            is_closed = (note := stream.option()) is not None
            notes.append([OPEN_OPTION, *(note or []), CLOSE_OPTION] * is_closed)
        group = [OPEN, *stream.argument(), CLOSE] if stream.peek() == OPEN else []
        if not group or _TWO_WORDS.search(spelled(group)):  # Prose, and not a key.
            stream.push([*space, *(token for note in notes for token in note), *group])
            break
        stream.arguments(one[2:] if one.count("{") > 1 else "")


def credit(name: str, stream: Stream) -> tuple[list[Token], list[Token]]:
    """From the arguments before a quotation's text, its last punctuation and its citation."""
    stream.arguments("{" * name.startswith(("foreign", "hyphen", "hybrid")))
    if name.endswith("cquote"):
        return _spaced_arguments(stream, "[[{[")[-1], [_CITED]
    source, punctuation = _spaced_arguments(stream, "[[")
    brackets = Token(LITERAL, " ("), Token(LITERAL, ")")
    return punctuation, [brackets[0], *source, brackets[1], _CITED] if source else []


def between_marks(tokens: list[Token], marks: str) -> list[Token]:
    """As csquotes prints them: every paragraph is opened, and only the last is closed."""
    opening, closing = (Token(LITERAL, mark) for mark in marks)
    marked = []
    for before, token in pairwise([PAR, *tokens]):
        marked += [opening, token] if before == PAR != token else [token]
    return [*marked, closing] if marked else []


def trimmed(tokens: list[Token]) -> list[Token]:
    filled = [at for at, token in enumerate(tokens) if token not in (PAR, SPACE)]
    return tokens[filled[0] : filled[-1] + 1] if filled else []


def _spaced_arguments(stream: Stream, signature: str) -> list[list[Token]]:
    found = []
    for kind in signature:
        stream.skip_spaces()
        found += stream.arguments(kind)
    return found
