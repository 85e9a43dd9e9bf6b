"""Words that OCR misread, matched with the other text's words that are a letter away.

Only a text with many unknown words is treated so, and only the stems change: a passage that needed
mending is never called verbatim.
"""

from functools import cached_property
from itertools import compress

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.matching.rarity import RAREST
from handshift.text.words import LOWER, Indices, Keys, Words

#: A word may be a misreading from this rarity, one in 700,000.
SUSPECT_RARITY = 13.5
#: A text is noisy if this share of its lower-case words is unknown. A short one must show more.
NOISY_SHARE, _PRIOR_WORDS = 0.035, 50
#: What OCR makes of a long s, and of letters that it takes for two.
_CONFUSIONS = ("f", "s"), ("rn", "m"), ("cl", "d"), ("vv", "w"), ("v", "u"), ("j", "i")
_SHORTEST_WORD, _LONGEST_WORD = 3, 24
#: A shape's key is the sum of its letters, each times the factor for its place.
_FACTORS = np.full(_LONGEST_WORD, 0x9E3779B97F4A7C15, np.uint64).cumprod()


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
        suspects, shapes = self._shapes(firsts[suspect])
        known, holders = other._places
        at = known.searchsorted(shapes)
        is_known = at < len(known)
        is_known[is_known] = known[at[is_known]] == shapes[is_known]
        # A word's first shape that is known decides.
        mended, first = np.unique(suspects[is_known], return_index=True)
        twins = np.full(len(keys), -1)
        twins[numbers[mended]] = holders[at[is_known][first]]
        places = (twins[numbers] >= 0).nonzero()[0]
        return places, twins[numbers[places]]

    @cached_property
    def _distinct(self) -> tuple[Indices, ...]:
        return np.unique(self._words.keys.view(np.int64), return_index=True, return_inverse=True)

    @cached_property
    def _places(self) -> tuple[Keys, Indices]:
        """The shapes in order, and where each is. Where two words have one, the commoner has it."""
        firsts = self._distinct[1]
        rarest_first = firsts[np.argsort(-self._rarity[firsts], kind="stable")]
        places, shapes = self._shapes(rarest_first[::-1])
        distinct, first = np.unique(shapes, return_index=True)
        return distinct, places[first]

    def _shapes(self, places: Indices) -> tuple[Indices, Keys]:
        """Each word with its confusable letters levelled, then with each letter in turn unknown.

        They come with the places of their words.
        """
        text, starts, ends = self._words.text, self._words.starts[places], self._words.ends[places]
        words = [text[a:b].casefold() for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
        has_shapes = np.array([len(w) <= _LONGEST_WORD and not w.isdigit() for w in words], bool)
        levelled = "".join(f"{word}\0" for word in compress(words, has_shapes))
        for misread, letter in _CONFUSIONS:
            levelled = levelled.replace(misread, letter)
        rows = np.array(levelled.split("\0")[:-1], f"U{_LONGEST_WORD}")
        letters = rows.view(np.uint32).reshape(-1, _LONGEST_WORD)
        whole = (letters @ _FACTORS)[:, None]
        shapes = np.hstack([whole, whole - letters * _FACTORS + np.uint64(ord("?")) * _FACTORS])
        may_be_unknown = (letters > 0) & (letters[:, [_SHORTEST_WORD - 1]] > 0)
        exists = np.column_stack([np.ones(len(rows), bool), may_be_unknown])
        return places[has_shapes].repeat(exists.sum(axis=1)), shapes[exists]
