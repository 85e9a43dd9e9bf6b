"""English text levelled to plain typography and cut into Penn-style tokens.

A word processor decides whether quotes curl and how dashes look, so those are levelled before
anything is counted. Spacing around punctuation is the writer's own, so a token keeps the space
before it.
"""

import re
import unicodedata
from array import array
from collections.abc import Callable, Sequence

import numpy as np

from handshift.models.archive import Integers

_PLAIN = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‘’‚‛′´`ʼ", "'")
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", "--")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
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
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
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


class _PackedCodes(dict[str, bytes]):
    """Each token's codes as bytes, which NumPy copies several times as fast as it reads tuples.

    `lru_cache` is slower here, since it reorders its entries at every hit.
    """

    def __init__(self, code: Callable[[str], Sequence[int]]) -> None:
        self.code = code

    def __missing__(self, token: str) -> bytes:
        if len(self) >= _REMEMBERED_TOKENS:
            self.clear()
        packed = self[token] = array("i", self.code(token)).tobytes()
        return packed


def token_coder(code: Callable[[str], Sequence[int]]) -> Callable[[Sequence[str]], Integers]:
    """A function that gives `code(token)` for every token, as (tokens, codes), and remembers it."""
    packed = _PackedCodes(code)

    def code_tokens(tokens: Sequence[str]) -> Integers:
        size = len(packed["."])
        rows = np.fromiter(map(packed.__getitem__, tokens), f"V{size}", len(tokens))
        return rows.view(np.int32).reshape(len(tokens), size // 4)

    return code_tokens
