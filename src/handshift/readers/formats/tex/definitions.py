"""The commands and environments that a writer defines. Only plain substitution is followed."""

from itertools import pairwise

from handshift.readers.formats.tex import commands
from handshift.readers.formats.tex.tokens import (
    BEGIN,
    END,
    MACRO,
    OPEN,
    PAR,
    PARAMETER,
    TEXT,
    Definition,
    Definitions,
    Stream,
    Token,
    spelled,
)

_ENVIRONMENTS = ("newenvironment", "renewenvironment")
_PRIMITIVES = ("def", "gdef", "edef", "xdef")
_COMMANDS = ("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand")
DEFINERS = frozenset((*_ENVIRONMENTS, *_PRIMITIVES, *_COMMANDS))
_KNOWN = frozenset(
    (*DEFINERS, *commands.DROPPED, *commands.GAPS, *commands.ROLES, *commands.INPUTS, "par", "item")
)


def define(definer: str, stream: Stream, definitions: Definitions) -> None:
    """Read the definition that follows `definer`. What we know already keeps its meaning."""
    [name] = stream.arguments("*{")
    if definer in _PRIMITIVES:
        pattern = []
        while stream.peek() not in (OPEN, PAR) and (taken := stream.argument()):
            pattern += taken
        plain = all(token.kind == PARAMETER for token in pattern)
        signature, default, body = "{" * len(pattern), [], stream.argument()
    else:
        count = spelled(stream.arguments("[")[0])
        signature = "{" * (int(count) if count in tuple("123456789") else 0)
        if stream.peek().text == "[":
            signature = "[" + signature[1:]
        plain, (default, body) = True, stream.arguments("[{")
    if definer in _ENVIRONMENTS:
        ending, title = stream.argument(), spelled(name)
        known = title in commands.ENVIRONMENT_ROLES or commands.LEFT_OUT.fullmatch(title)
        if not known and title != "document":
            followed = _is_plain(body + ending)
            definitions[Token(BEGIN, title)] = Definition(signature, default, body * followed)
            definitions[Token(END, title)] = Definition("", [], ending * followed)
    elif plain and len(name) == 1 and _is_free(name[0]) and _is_plain(body) and name[0] not in body:
        definitions[name[0]] = Definition(signature, default, body)


def _is_free(name: Token) -> bool:
    return name.kind == MACRO and name.text not in _KNOWN


def _is_plain(body: list[Token]) -> bool:
    """Whether it does without conditions and LaTeX's internals, which would have to be run."""
    return not any(
        token.text.startswith(("if", "csname", "expandafter"))
        or (token.text == "@" and following.kind == TEXT and following.text[0].isalpha())
        for token, following in pairwise([*body, PAR])
        if token.kind == MACRO
    )
