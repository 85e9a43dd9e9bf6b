"""Fonts that draw one letter for another, so that the page shows prose and the file holds a cipher.

The sign is that one substitution of letters turns nonsense into English, which it cannot do for
another language, for code or for bad spelling. The key is found by Jakobsen's method: letters are
swapped for as long as the pairs of letters grow more like those of English.
"""

import re
from collections import Counter
from functools import cache
from itertools import compress, pairwise
from typing import Any

from handshift.readers.layout.drafts import Draft

# A third of English prose is these words. Most files are cleared by them alone.
_COMMONEST = frozenset(
    "the of and to a in is that it for was as with be on not this are by have or from they he she "  # noqa: SIM905
    "we you his her their but at an which can had were".split()
)
# The commonest in some other languages, which spares their writers the search for a key.
_FOREIGN = frozenset(
    "de la que el en y los las un una es por con para mi muy se le les et des du il je à une pas "  # noqa: SIM905
    "der die das und ist nicht ich zu den ein sie di che e o não um het een van och att är w z i "
    "się nie na и в не на что с я он".split()
)
_BY_FREQUENCY = "etaoinsrhldcumfpgwybvkxjqz"
_USUAL_LETTERS = frozenset("etaoinsh")
_STRETCH = re.compile(b"\0{20,}")  # Words in a row, of which none is common.
_FEWEST_WORDS, _MOST_WORDS = 50, 600
_RESTARTS = 30
_PUNCTUATION = ".,;:!?()\"'“”‘’"


def swapped_letters(drafts: list[Draft]) -> list[str]:
    """A sentence for `Extraction.missed`, if some paragraphs are English in swapped letters."""
    suspects = [
        (text, words)
        for text in filter(None, (_odd_part(draft.text) for draft in drafts))
        if len(words := _plain_words(text)) > 7 * sum(map(_FOREIGN.__contains__, words))
    ]
    if sum(len(words) for _, words in suspects) < _FEWEST_WORDS:
        return []
    from handshift.text.disguises import undo_disguises

    # Look-alike letters are a substitution too, but one that the search undoes.
    plain = [(text, _plain_words(_odd_part(undo_disguises(text)))) for text, _ in suspects[:200]]
    suspects = [(text, words) for text, words in plain if words and _english(words) < 0.7]
    sample = [word for _, words in suspects for word in words][:_MOST_WORDS]
    if len(set(sample)) < _FEWEST_WORDS * 0.7 or _english(_deciphered(sample)) < 0.75:
        return []
    opening = " ".join(suspects[0][0].split()[:8])[:80]
    return [
        "Some text is stored with its letters swapped for others, which a special font can hide, "
        f"so it could not be read: “{opening}…” Open the file to look, and ask for a copy in an "
        "ordinary font."
    ]


def _odd_part(text: str) -> str:
    """The start of a paragraph, or of stretches in it, where few words are common in English."""
    if len(words := text.split()) < 8:
        return ""
    is_common = bytes(map(_COMMONEST.__contains__, words))
    # One swap leaves many common words, but none that has either of its letters.
    if 6 * is_common.count(1) < len(words) or (
        len(words) >= 40 and len(_USUAL_LETTERS - set("".join(compress(words, is_common)))) > 1
    ):
        return text[:1000]
    stretches = (words[each.start() : each.end()] for each in _STRETCH.finditer(is_common))
    return " ".join(map(" ".join, stretches))[:1000]


def _plain_words(text: str) -> list[str]:
    """Its words, but for names and numbers."""
    bare = (word.strip(_PUNCTUATION) for word in text.split())
    return [word for word in bare if word and word == word.lower() and not word[0].isdigit()]


def _english(words: list[str]) -> float:
    """The share of the longer words that are English. Most short strings are a word of sorts."""
    from handshift.languages.english.lexicon import web_counts

    counts = web_counts({word for word in words if len(word) > 3})
    return float((counts > 0).sum() / max(len(counts), 1))


def _deciphered(words: list[str]) -> list[str]:
    import numpy as np

    signs = [sign for sign, _ in Counter("".join(words)).most_common(26)]
    places = {sign: place for place, sign in enumerate(signs)}
    pairs = np.zeros((27, 27))
    for first, second in pairwise(f" {' '.join(words)} "):
        pairs[places.get(first, 26), places.get(second, 26)] += 1
    english = _letter_pairs()
    key = best = np.arange(27)
    most, random = -np.inf, np.random.default_rng(0)
    for _ in range(_RESTARTS):
        while True:
            # What each swap of two letters would gain, as in any quadratic assignment.
            fits = english[key][:, key]
            gains = _crossed(pairs) * _crossed(fits) - _crossed(pairs @ fits.T + pairs.T @ fits)
            one, two = divmod(int(gains[:26, :26].argmax()), 26)
            if gains[one, two] < 1e-6:
                break
            key[[one, two]] = key[[two, one]]
        if (fit := (pairs * fits).sum()) > most:
            best, most = key, fit
        key = best.copy()
        key[:12] = random.permutation(key[:12])
    table = {ord(sign): _BY_FREQUENCY[letter] for sign, letter in zip(signs, best, strict=False)}
    return [word.translate(table) for word in words]


def _crossed(table: Any) -> Any:
    return table.diagonal() + table.diagonal()[:, None] - table - table.T


@cache
def _letter_pairs() -> Any:
    """The log frequency of each pair of letters in English words. The last row is a space's."""
    import numpy as np

    from handshift.languages.english.lexicon import column
    from handshift.models.archive import unpack_words

    words, uses = unpack_words(column("words").view(np.uint8)), column("web_count")[1:]
    counts = np.zeros((27, 27))
    for row in np.argsort(-uses)[:3000]:
        for pair in pairwise(map(_BY_FREQUENCY.find, f" {words[row]} ")):
            counts[pair] += uses[row]
    return np.log(counts / counts.sum() + 1e-6)
