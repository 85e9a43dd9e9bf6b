"""Words that OCR misread, matched with the other text's words that are a letter away.

Only a text with many unknown words is treated so, and only the stems change: a passage that needed
mending is never called verbatim.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.matching.rarity import RAREST
from handshift.text.words import LOWER, Indices, Words

#: A word may be a misreading from this rarity, one in 700,000.
SUSPECT_RARITY = 13.5
#: A text is noisy if this share of its lower-case words is unknown. A short one must show more.
NOISY_SHARE, _PRIOR_WORDS = 0.035, 50
#: What OCR makes of a long s, and of letters that it takes for two.
_CONFUSIONS = ("f", "s"), ("rn", "m"), ("cl", "d"), ("vv", "w"), ("v", "u"), ("j", "i")
_SHORTEST_WORD, _LONGEST_WORD = 3, 24


class Spellings:
    """A text's words, by the shapes that a misreading leaves them."""

    def __init__(self, words: Words, rarity: Floats) -> None:
        self._words, self._rarity = words, rarity
        is_unknown = rarity[words.initials & LOWER != 0] >= RAREST
        self.is_noisy = is_unknown.sum() > NOISY_SHARE * (len(is_unknown) + _PRIOR_WORDS)

    def mended_by(self, other: "Spellings") -> tuple[Indices, Indices]:
        """The places of unknown words that `other` lacks, and of its words that they may be."""
        keys, firsts, numbers = self._distinct
        suspect = (self._rarity[firsts] >= SUSPECT_RARITY) & ~np.isin(keys, other._distinct[0])
        twins = np.full(len(keys), -1)
        for number in suspect.nonzero()[0].tolist():
            alike = map(other._places.get, self._shapes(firsts[number]))
            twins[number] = next((place for place in alike if place is not None), -1)
        places = (twins[numbers] >= 0).nonzero()[0]
        return places, twins[numbers[places]]

    @cached_property
    def _distinct(self) -> tuple[Indices, ...]:
        return np.unique(self._words.keys.view(np.int64), return_index=True, return_inverse=True)

    @cached_property
    def _places(self) -> dict[str, int]:
        """Where two words have a shape, the commoner has it."""
        firsts = self._distinct[1]
        rarest_first = firsts[np.argsort(-self._rarity[firsts], kind="stable")].tolist()
        return {shape: place for place in rarest_first for shape in self._shapes(place)}

    def _shapes(self, place: int) -> Iterator[str]:
        """The word with its confusable letters levelled, then with each letter in turn unknown."""
        word = self._words.text[self._words.starts[place] : self._words.ends[place]].casefold()
        if len(word) > _LONGEST_WORD or word.isdigit():
            return
        for misread, letter in _CONFUSIONS:
            word = word.replace(misread, letter)
        yield word
        if len(word) >= _SHORTEST_WORD:
            yield from (f"{word[:at]}?{word[at + 1 :]}" for at in range(len(word)))
