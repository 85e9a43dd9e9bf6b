"""Letters that are borrowed from another script, in which they look the same.

A word is folded to one script only where it mixes two, or sits among such words: real Russian and
Greek, and the α of TNFα, are left alone.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from handshift.text.invisible import beyond_ascii, invisible_in, is_invisible, without_invisible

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
WIDE = "\uff10-\uff19\uff21-\uff3a\uff41-\uff5a"
STYLED = "\U0001d400-\U0001d6a3"  # Mathematical bold, italic and sans-serif alphabets.
_FOREIGN = re.compile(f"[{''.join(_TO_SCRIPT['LATIN'])}]")
_ALPHABETIC = (
    f"0-9A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u0556\u0561-\u0587\u13a0-\u13f5\u1e00-\u1fbc{WIDE}{STYLED}"
)


def alphabetic_words(text: str) -> Iterator[re.Match[str]]:
    """The words in the Latin script and its relatives, with their invisible characters."""
    return re.finditer(f"[{_ALPHABETIC}{invisible_in(text)}]+", text)


def fold_look_alikes(text: str) -> str:
    """The text with each look-alike letter put back in its word's script. Offsets carry over."""
    pieces, done = [], 0
    for start, word in _look_alike_words(text):
        pieces += [text[done:start], word]
        done = start + len(word)
    return "".join([*pieces, text[done:]])


def _look_alike_words(text: str) -> Iterator[tuple[int, str]]:
    """The offset and the one-script spelling of each word that borrows letters."""
    if not _FOREIGN.search(beyond_ascii(text)):
        return
    words = [(match.start(), match.group()) for match in alphabetic_words(text)]
    readings = [_read(without_invisible(word)) for _, word in words]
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
        if folded != word and len({script_of(letter) for letter in folded} - {""}) == 1:
            yield start, folded


def _carried(scripts: list[str]) -> list[str]:
    """Each word's script or, where its letters do not tell, the last one that was certain."""
    last = ""
    return [last := script or last for script in scripts]


@lru_cache(maxsize=50_000)
def _read(word: str) -> tuple[str, bool]:
    """The script that a word's unmistakable letters give it, and whether it borrows others."""
    certain = {script_of(letter) for letter in word if letter not in _AMBIGUOUS} - {""}
    spelled_out = len(word) > 3 and word[1:].islower()
    letters = [
        letter
        for at, letter in enumerate(word)
        if letter not in _SCIENTIFIC or (spelled_out and 0 < at < len(word) - 1)
    ]
    mixed = len({script_of(letter) for letter in letters} - {""}) > 1
    if len(certain) > 1:
        return "mixed", False
    return (certain.pop() if certain else ""), mixed and not _AMBIGUOUS.isdisjoint(word)


@lru_cache(maxsize=4096)
def script_of(letter: str) -> str:
    if not letter.isalpha() or is_invisible(letter):
        return ""
    return unicodedata.name(unicodedata.normalize("NFKD", letter)[0], "?").split()[0]
