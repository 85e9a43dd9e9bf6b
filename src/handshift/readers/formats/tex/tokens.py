"""LaTeX source as a stream of tokens, in which the writer's own commands are written out.

pylatexenc's tokens are used and not its tree, since a file that compiles need not be one: `\\be`
may stand for `\\begin{equation}`.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerError

from handshift.readers.source import limits

GAP = "\ufffc"  # Where a formula or a cross-reference stood. Cleaning removes it.

# Kinds of token. The first three are pylatexenc's names.
MACRO, BEGIN, END = "macro", "begin_environment", "end_environment"
TEXT, LITERAL, LISTING, MARK, PARAMETER = "text", "literal", "listing", "mark", "parameter"


class Token(NamedTuple):
    kind: str
    text: str


class Definition(NamedTuple):
    """`signature` has `{` for each argument, or `[` for one that `default` may stand in for."""

    signature: str
    default: list[Token]
    body: list[Token]


PAR, SPACE = Token(MACRO, "par"), Token(TEXT, " ")
OPEN, CLOSE = Token(MARK, "{"), Token(MARK, "}")
OPEN_OPTION, CLOSE_OPTION = Token(MARK, "["), Token(MARK, "]")

_PIECE = re.compile(
    r"""(?P<text>[^\\%{}$\[\]#\n]+) | (?P<par>(?:%.*+)?\n(?:[ \t]*+\n)++[ \t]*)
      | (?P<space>\n[ \t]*) | (?P<comment>%.*\n?[ \t]*) | (?P<parameter>\#+[1-9]?)
      | (?P<mark>[{}\[\]]|\$)
      | \\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?|mintinline\{\w{1,30}\})
        (?:(?P<fence>[^\sa-zA-Z{\[])|\{)(?P<verbatim>.{0,500}?)(?(fence)(?P=fence)|\})
      | \\(?P<link>url|href)\{(?P<address>[^{}\n]{0,2000})\}
      | (?P<command>\\(?:(?:begin|end)\s?\{[^{}\n]{1,60}\}|[a-zA-Z]{1,100}|[\s\S])?)""",
    re.VERBOSE,
)
_SPACE_AFTER_WORD = re.compile(r"[ \t]*+(?:\n[ \t]*+(?!\n))?")
_LISTINGS = ("verbatim", "Verbatim", "BVerbatim", "lstlisting", "minted", "alltt")
_NEW_LISTING = re.compile(r"\\(?:lstnewenvironment|DefineVerbatimEnvironment)\{(\w+)\}")
_UNPRINTED = ("comment", "filecontents")


def tokens_in(source: str) -> Iterator[Token]:
    source = re.sub("\r\r\n|\r\n?", "\n", source)
    unparsed = {*_LISTINGS, *_UNPRINTED, *_NEW_LISTING.findall(source)}
    position = 0
    while piece := _PIECE.match(source, position):
        position = piece.end()
        match piece.lastgroup:
            case "text" | "mark" | "parameter" as kind:
                yield Token(kind, piece[0])
            case "par" | "space" as kind:
                yield PAR if kind == "par" else SPACE
            case "verbatim":
                yield Token(LITERAL, piece["verbatim"])
            case "address" if piece["link"] == "url":
                yield Token(LITERAL, piece["address"])
            case "command":
                token = _command(piece[0])
                if token.kind == BEGIN and (name := token.text.rstrip("*")) in unparsed:
                    end = source.find(closer := f"\\end{{{token.text}}}", position)
                    if end < 0:
                        raise never_closed(piece[0])
                    token = Token(LISTING, "" if name in _UNPRINTED else source[position:end])
                    position = end + len(closer)
                elif token.kind == MACRO and token.text.isalpha():
                    position = (_SPACE_AFTER_WORD.match(source, position) or piece).end()
                yield token


@lru_cache(maxsize=4096)
def _command(source: str) -> Token:
    try:
        token = LatexWalker(source, tolerant_parsing=False).get_token(0)
    except (LatexWalkerError, IndexError):
        return SPACE
    kind = token.tok if token.tok in (MACRO, BEGIN, END) else MARK  # Or \( \) \[ \]
    return Token(kind, token.arg)


def never_closed(opening: str) -> limits.UnreadableError:
    return limits.UnreadableError(
        f"{' '.join(opening.split())[:80]} is never closed. Mend it, or use the PDF made from it."
    )


class Definitions(dict[Token, Definition]):
    """The writer's commands and environments, and a bound on the work that they may cause."""

    _spent = 0

    def spend(self, tokens: int) -> None:
        self._spent += tokens
        limits.check(self._spent, limits.TEX_TOKENS, "LaTeX tokens", "Use the PDF made from it.")


class Stream:
    def __init__(self, tokens: list[Token], definitions: Definitions) -> None:
        self._waiting: list[Token] = []
        self._definitions = definitions
        self.push(tokens)

    def push(self, tokens: list[Token]) -> None:
        self._definitions.spend(len(tokens) + 1)
        self._waiting += reversed(tokens)

    def __iter__(self) -> Iterator[Token]:
        while self._waiting:
            token = self._waiting.pop()
            if (definition := self._definitions.get(token)) is None:
                yield token
                continue
            given = self.arguments(definition.signature, definition.default)
            values = {f"#{number}": value for number, value in enumerate(given, 1)}
            for each in reversed(definition.body):
                self.push(values.get(each.text, []) if each.kind == PARAMETER else [each])
            self._definitions.spend(1)

    def peek(self) -> Token:
        return self._waiting[-1] if self._waiting else PAR

    def take(self, pattern: re.Pattern[str]) -> str:
        """Whatever the pattern matches at the start of the text that comes next."""
        token = self.peek()
        if token.kind != TEXT or not (found := pattern.match(token.text)):
            return ""
        self._waiting.pop()
        if rest := token.text[found.end() :]:
            self._definitions.spend(len(rest) // 1000)
            self._waiting.append(Token(TEXT, rest))
        return found[0]

    def arguments(self, signature: str, default: list[Token] | None = None) -> list[list[Token]]:
        """One for each `{` (required) and `[` (optional). A `*` passes over a star."""
        found = []
        for kind in signature:
            if kind == "*":
                self.take(_STAR)
            elif kind == "{":
                found.append(self.argument())
            else:
                option = self.option()
                found.append((default or []) if option is None else option)
        return found

    def skip_spaces(self) -> bool:
        """Says whether there were any."""
        return bool([*iter(lambda: self.take(_BLANK), "")])

    def argument(self) -> list[Token]:
        self.skip_spaces()
        if letter := self.take(_LETTER):
            return [Token(TEXT, letter)]
        if self.peek() in (PAR, CLOSE):
            return []
        if (first := self._waiting.pop()) != OPEN:
            return [first]
        tokens: list[Token] = []
        depth = 1
        while self._waiting:
            token = self._waiting.pop()
            if not (depth := depth + (token == OPEN) - (token == CLOSE)):
                return tokens
            tokens.append(token)
        raise never_closed("the brace before “" + spelled(tokens[:20])[:30] + "”")

    def option(self) -> list[Token] | None:
        """A bracket that is not closed within its paragraph is only text."""
        if self.peek() != OPEN_OPTION:
            return None
        depth = 0
        for back, token in enumerate(reversed(self._waiting), 1):
            self._definitions.spend(1)
            depth += (token == OPEN) - (token == CLOSE)
            if token == PAR or depth < 0:
                break
            if token == CLOSE_OPTION and not depth:
                return [self._waiting.pop() for _ in range(back)][1:-1]
        return None

    def until(self, opens: Callable[[Token], bool], *closers: Token) -> list[Token] | None:
        """The tokens before a closer, past any nested pairs. None if there is no closer."""
        tokens: list[Token] = []
        depth = 0
        for token in self:
            if token in closers and not depth:
                return tokens
            depth += opens(token) - (token == closers[0])
            tokens.append(token)
        return None


_STAR, _BLANK, _LETTER = re.compile(r"\*"), re.compile(r"\s+"), re.compile(r"\S")


def spelled(tokens: list[Token]) -> str:
    """The plain characters of a name, a colour or a length."""
    return "".join(token.text for token in tokens if token.kind == TEXT).strip()
