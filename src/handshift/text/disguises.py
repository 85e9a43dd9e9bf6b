"""Characters that make a word look the same to a reader and different to a program.

Each of them also has honest uses, so context decides. A word is folded to one script only where it
mixes two, or sits among such words: real Russian and Greek, and the α of TNFα, are left alone. So
are the joiners that Persian and Hindi spelling needs, and full-width letters in Chinese.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from handshift.spans import Span
from handshift.summaries import short_repr

DisguiseKind = Literal["look-alike", "zero-width", "soft-hyphen", "full-width"]

SOFT_HYPHEN = "\u00ad"
ZERO_WIDTH = "\u034f\u180e\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\u2063\u2064\ufeff"
INVISIBLE = SOFT_HYPHEN + ZERO_WIDTH

# The letters of other scripts that common fonts draw like the Latin ones beneath them.
_LOOK_ALIKES = {
    "CYRILLIC": ("аеорсухіјѕԁһԛԝӏкАВЕКМНОРСТХУІЈЅԚԜҮӀ",
                 "aeopcyxijsdhqwlkABEKMHOPCTXYIJSQWYI"),
    "GREEK": ("οϲϳαικνρυχΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹ",
              "ocjaikvpuxABEZHIKMNOPTYXC"),
    "ARMENIAN": ("օոսհցզՕՍՏ",
                 "onuhgqOUS"),
    "CHEROKEE": ("ᎪᏴᏟᎠᎬᏀᎻᎫᏦᏞᎷᏢᏚᎢᏙᎳᏃ",
                 "ABCDEGHJKLMPSTVWZ"),
}  # fmt: skip
_SCIENTIFIC = "αικνρυχ"  # Honest in TNFα and NFκB, though not in the middle of a plain word.
_NEARBY_CHARACTERS = 200

_TO_SCRIPT = {
    script: dict(zip(latin[::-1], foreign[::-1], strict=True))
    for script, (foreign, latin) in _LOOK_ALIKES.items()
}
_TO_SCRIPT["LATIN"] = {
    letter: twin for pair in _LOOK_ALIKES.values() for letter, twin in zip(*pair, strict=True)
}
_AMBIGUOUS = frozenset(_TO_SCRIPT["LATIN"]) | frozenset(_TO_SCRIPT["LATIN"].values())
_WIDE = "\uff10-\uff19\uff21-\uff3a\uff41-\uff5a"
_STYLED = "\U0001d400-\U0001d6a3"  # Mathematical bold, italic and sans-serif alphabets.
_FOREIGN = re.compile(f"[{''.join(_TO_SCRIPT['LATIN'])}]")
_SUSPECT = re.compile(f"[{''.join(_TO_SCRIPT['LATIN'])}{INVISIBLE}{_WIDE}{_STYLED}]")
_ALPHABETIC = (
    f"0-9A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u0556\u0561-\u0587\u13a0-\u13f5\u1e00-\u1fbc{_WIDE}{_STYLED}"
)
_WORD = re.compile(f"[{_ALPHABETIC}{INVISIBLE}]+")
_EAST_ASIAN = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


@dataclass(frozen=True, slots=True)
class Disguise:
    """A disguised word, and what it reads as. A word disguised in two ways is listed twice."""

    kind: DisguiseKind
    span: Span
    plain: str

    __repr__ = short_repr


def find_disguises(text: str) -> list[Disguise]:
    """The disguised words of a text, in order."""
    if text.isascii() or not _SUSPECT.search(text):
        return []
    look_alikes = dict(_look_alike_words(text))
    found = []
    for match in _WORD.finditer(text):
        word = match.group()
        if word.isascii() or not (match.start() in look_alikes or _SUSPECT.search(word)):
            continue
        letters = _without_invisible(look_alikes.get(match.start(), word))
        kinds: dict[DisguiseKind, object] = {
            "look-alike": match.start() in look_alikes or re.search(f"[{_STYLED}]{{4}}", word),
            "zero-width": any(mark in word.strip("\u200e\u200f\ufeff") for mark in ZERO_WIDTH),
            "soft-hyphen": SOFT_HYPHEN in word,
            "full-width": re.search(f"[{_WIDE}]", word)
            and not _EAST_ASIAN.search(text, max(0, match.start() - 40), match.end() + 40),
        }
        plain = unicodedata.normalize("NFKC", letters)
        found += [
            Disguise(kind, Span(*match.span()), plain)
            for kind, present in kinds.items()
            if present and letters
        ]
    return found


def undo_disguises(text: str) -> str:
    """The text as a reader sees it. It may be shorter, so offsets do not carry over."""
    return _rewrite(text, {found.span: found.plain for found in find_disguises(text)})


def fold_look_alikes(text: str) -> str:
    """The text with each look-alike letter put back in its word's script. Offsets carry over."""
    words = _look_alike_words(text)
    return _rewrite(text, {Span(start, start + len(word)): word for start, word in words})


def _rewrite(text: str, replacements: dict[Span, str]) -> str:
    pieces, done = [], 0
    for span, replacement in replacements.items():
        pieces += [text[done : span.start], replacement]
        done = span.end
    return "".join([*pieces, text[done:]])


def _without_invisible(word: str) -> str:
    return word.translate(dict.fromkeys(map(ord, INVISIBLE)))


def _look_alike_words(text: str) -> Iterator[tuple[int, str]]:
    """The offset and the one-script spelling of each word that borrows letters."""
    if text.isascii() or not _FOREIGN.search(text):
        return
    words = [(match.start(), match.group()) for match in _WORD.finditer(text)]
    readings = [_read(word) for _, word in words]
    mixed_at = [start for (start, _), (_, mixed) in zip(words, readings, strict=True) if mixed]
    if not mixed_at:
        return
    scripts = [script for script, _ in readings]
    before, after = _carried(scripts), _carried(scripts[::-1])[::-1]
    nearest = 0
    for (start, word), (script, mixed), left, right in zip(
        words, readings, before, after, strict=True
    ):
        while nearest + 1 < len(mixed_at) and mixed_at[nearest] < start - _NEARBY_CHARACTERS:
            nearest += 1
        if (script and not mixed) or abs(mixed_at[nearest] - start) > _NEARBY_CHARACTERS:
            continue
        if not script and not mixed and (word.isupper() and len(word) > 1 and word.isascii()):
            continue  # An acronym or a Roman numeral in a Russian sentence.
        if not script and (mixed or left == right or not (left and right)):
            script = left or right or "LATIN"
        twins = _TO_SCRIPT.get(script, {})
        folded = "".join(twins.get(letter, letter) for letter in word)
        if folded != word and len({_script(letter) for letter in folded} - {""}) == 1:
            yield start, folded


def _carried(scripts: list[str]) -> list[str]:
    """Each word's script or, where its letters do not tell, the last one that was certain."""
    last = ""
    return [last := script or last for script in scripts]


@lru_cache(maxsize=50_000)
def _read(word: str) -> tuple[str, bool]:
    """The script that a word's unmistakable letters give it, and whether it borrows others."""
    certain = {_script(letter) for letter in word if letter not in _AMBIGUOUS} - {""}
    spelled_out = len(word) > 3 and word[1:].islower()
    letters = [
        letter
        for at, letter in enumerate(word)
        if letter not in _SCIENTIFIC or (spelled_out and 0 < at < len(word) - 1)
    ]
    mixed = len({_script(letter) for letter in letters} - {""}) > 1
    if len(certain) > 1:
        return "mixed", False
    return (certain.pop() if certain else ""), mixed and not _AMBIGUOUS.isdisjoint(word)


@lru_cache(maxsize=4096)
def _script(letter: str) -> str:
    if not letter.isalpha():
        return ""
    return unicodedata.name(unicodedata.normalize("NFKD", letter)[0], "?").split()[0]
