"""Fonts that draw one letter for another, so that the page shows prose and the file holds a cipher.

The sign is that one substitution of letters turns nonsense into English, which it cannot do for
another language, for code or for bad spelling. The key is found by Jakobsen's method: letters are
swapped for as long as the pairs of letters grow more like those of English.
"""

from collections import Counter
from functools import cache
from itertools import pairwise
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
_FEWEST_WORDS, _MOST_WORDS = 50, 600
_RESTARTS = 30
_PUNCTUATION = ".,;:!?()\"'“”‘’"


def swapped_letters(drafts: list[Draft]) -> list[str]:
    """A sentence for `Extraction.missed`, if some paragraphs are English in swapped letters."""
    suspects = [(draft, words) for draft in drafts if (words := _odd_words(draft.text))]
    suspects = [
        each for each in suspects if 7 * sum(map(_FOREIGN.__contains__, each[1])) < len(each[1])
    ]
    if sum(len(words) for _, words in suspects) < _FEWEST_WORDS:
        return []
    from handshift.text.disguises import undo_disguises

    # Look-alike letters are a substitution too, but one that the search undoes.
    plain = [(draft, _odd_words(undo_disguises(draft.text[:1000]))) for draft, _ in suspects[:200]]
    suspects = [(draft, words) for draft, words in plain if words and _english(words) < 0.7]
    sample = [word for _, words in suspects for word in words][:_MOST_WORDS]
    if len(set(sample)) < _FEWEST_WORDS * 0.7 or _english(_deciphered(sample)) < 0.75:
        return []
    opening = " ".join(suspects[0][0].text.split()[:8])[:80]
    return [
        "Some text is stored with its letters swapped for others, which a special font can hide, "
        f"so it could not be read: “{opening}…” Open the file to look, and ask for a copy in an "
        "ordinary font."
    ]


def _odd_words(text: str) -> list[str]:
    """A paragraph's first words, but for names and numbers, if too few are common in English."""
    words = text[:1000].split()
    common = [word for word in words if word in _COMMONEST]
    # One swap leaves many common words, but none that has either of its letters.
    is_partial = len(words) >= 40 and len(set(_BY_FREQUENCY[:7] + "h") - set("".join(common))) > 1
    if len(words) < 8 or (6 * len(common) >= len(words) and not is_partial):
        return []
    bare = (word.strip(_PUNCTUATION) for word in words)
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
