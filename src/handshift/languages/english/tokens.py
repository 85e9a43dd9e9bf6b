"""English text levelled to plain typography and cut into Penn-style tokens.

A word processor decides whether quotes curl and how dashes look, so those are levelled before
anything is counted. Spacing around punctuation is the writer's own, so a token keeps the space
before it.
"""

import re
import threading
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np

from handshift.models.archive import Integers
from handshift.text.invisible import without_invisible

_PLAIN = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‘’‚‛′´`ʼ", "'")
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", "--")
)
_TOKEN = re.compile(
    r"""\ ?(?:
        [a-z]{2,}(?![\w'])
      | (?:Mrs?|Ms|Dr|St|Prof|Jr|Sr|Inc|Corp|Co|Ltd|Gen|Col|Capt|Rev|Sen)\.
      | (?:[A-Za-z]\.){2,}
      | \d+(?:[.,:]\d+)+
      | [A-Za-z]{1,6}(?=(?i:n't)\b) | (?i:n't)\b
      | (?<=\w)'(?i:s|re|ve|ll|d|m)\b
      | [^\W_]+
      | \.{2,} | -{2,} | [!?]{2,} | \S
    )""",
    re.VERBOSE,
)
_REMEMBERED_TOKENS = 100_000


def level(text: str) -> str:
    """The text with straight quotes, ASCII dashes, composed accents and single spaces."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", without_invisible(text).translate(_PLAIN))
    return " ".join(text.split())


def tokenize(levelled: str) -> list[str]:
    """Words, clitics and punctuation, each with the space before it, if any."""
    return _TOKEN.findall(levelled)


def shape(token: str) -> str:
    """`Xx` for `Paris`, `d.d` for `3.14`: the token's kinds of character, without repeats."""
    if token.isalpha() and token[1:].islower():  # Most tokens are such words.
        return "Xx" if token[0].isupper() else "x"
    kinds = ""
    for character in token[:12]:
        kind = (
            "X" if character.isupper() else "x" if character.isalpha()
            else "d" if character.isdigit() else character
        )  # fmt: skip
        if not kinds.endswith(kind):
            kinds += kind
    return kinds[:4]


class _Types(dict[str, int]):
    """The distinct tokens that were met lately, numbered. Every coder looks a token up here."""

    def __init__(self) -> None:
        self.listed: list[str] = []
        self._last: tuple[list[str], Integers] = [], np.zeros(0, np.intp)

    def __missing__(self, token: str) -> int:
        number = self[token] = len(self.listed)
        self.listed.append(token)
        return number

    def numbers(self, tokens: list[str]) -> Integers:
        """The last answer is kept, since several coders read one text in turn."""
        if tokens != self._last[0]:
            if len(self) > _REMEMBERED_TOKENS:
                self.clear()
                self.listed = []
            self._last = tokens, np.fromiter(map(self.__getitem__, tokens), np.intp, len(tokens))
        return self._last[1]


_types, _turn = _Types(), threading.Lock()


class TokenCoder:
    """Gives `code(token)` for every token, as (tokens, codes), and remembers it."""

    def __init__(self, code: Callable[[str], Sequence[int]]) -> None:
        self._code = code
        self._listed: list[str] | None = None

    def __call__(self, tokens: Sequence[str]) -> Integers:
        with _turn:
            numbers = _types.numbers(list(tokens))
            if self._listed is not _types.listed:
                # The last column says whether the row is filled in.
                self._table = np.zeros((0, len(self._code(".")) + 1), np.int32)
                self._listed = _types.listed
            if len(self._table) < len(_types):
                self._table = np.pad(self._table, ((0, len(_types)), (0, 0)))
            rows = self._table.take(numbers, axis=0)
            if new := list(set(numbers[rows[:, -1] == 0].tolist())):
                self._table[new] = [(*self._code(self._listed[each]), 1) for each in new]
                rows = self._table.take(numbers, axis=0)
        return rows[:, :-1]
