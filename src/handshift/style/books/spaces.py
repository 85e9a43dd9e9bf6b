"""Counting a long text in equal blocks, and choosing the style space that it is read in.

A variety is a language, or a kind of text that is spelled like no other. One that training lacks
gets a space that is fitted on the texts at hand.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from handshift.languages.english.tagger import TAGS
from handshift.languages.generic.tokens import SENTENCE_ENDS, Tokens
from handshift.models.archive import DATA, Arrays, Floats, Integers, load_arrays, unpack_words
from handshift.style.books import tunables
from handshift.style.books.tunables import BLOCK, FREQUENCY_POWER
from handshift.style.features import NO_FEATURE, Features, Lexicon, view_keys
from handshift.style.space import StyleSpace, departures

FORMAT = ("book space", 2)
DRAMA = "en-drama"
VARIETIES = {
    "en": "English",
    DRAMA: "early modern plays",
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "pl": "Polish",
    "ru": "Russian",
}
#: Those that need neither a tagger nor the marks that belong to an edition.
VIEWS = "word", "word pair", "ending", "sentence length", "masked triple"
_TAGS = [TAGS.index(tag) for tag in (".", "NNP", "FW")]
#: Blocks so far apart are in different scenes, and still nearly always by one writer.
_LAG = 6
_SAMPLED_TOKENS, _SAMPLED_BLOCKS, _BLOCKS_AT_ONCE = 120_000, 300, 500


def block_bounds(tokens: int) -> Integers:
    count = max(1, round(tokens / BLOCK))
    return tokens * np.arange(count + 1) // count


def book_keys(tokens: Tokens, lexicon: Lexicon, parts: Iterable[slice]) -> Iterable[Integers]:
    """The `view_keys` of each part. A common word such as `I` or `Mr` is no name."""
    described = lexicon.describe(tokens.forms)
    is_name = tokens.is_name & ~np.isin(tokens.forms, lexicon.words[: lexicon.common])
    tags = np.select([np.isin(tokens.forms, SENTENCE_ENDS), is_name, True], _TAGS)
    for ids in (tokens.ids[part] for part in parts):
        yield view_keys(described[ids], tags[ids], np.array([len(ids)]), VIEWS)


def count_blocks(tokens: Tokens, features: Features) -> csr_array:
    """(blocks, features)."""
    bounds = block_bounds(len(tokens.ids))
    runs = [bounds[i : i + _BLOCKS_AT_ONCE + 1] for i in range(0, len(bounds) - 1, _BLOCKS_AT_ONCE)]
    keys = book_keys(tokens, features.lexicon, (slice(run[0], run[-1]) for run in runs))
    columns = zip(map(features.columns_of, keys), runs, strict=True)
    counts = vstack([features.tally(each, run - run[0]) for each, run in columns], "csr")
    counts.sum_duplicates()
    return counts


def weights_of(variety: str) -> Path:
    return DATA / f"book-space-{variety}.npz"


def variety_of(language: str, tokens: Tokens) -> str:
    """The language, or DRAMA for an English text whose common words are those of an old play."""
    if language != "en":
        return language
    arrays = _arrays(weights_of(DRAMA))
    words = unpack_words(arrays["words"])[: int(arrays["common_words"])]
    return DRAMA if word_rates(tokens, words) @ arrays["recogniser"] > 0 else language


def word_rates(tokens: Tokens, words: Sequence[str]) -> Floats:
    """The square root of each word's uses in a block, and then a constant."""
    uses = dict(zip(tokens.forms, tokens.frequencies.tolist(), strict=True))
    rates = np.array([uses.get(word, 0) for word in words]) * BLOCK / max(len(tokens.ids), 1)
    return np.append(np.sqrt(rates), 1)


def space_for(variety: str, texts: Sequence[Tokens]) -> StyleSpace:
    return _shipped(weights_of(variety)) if variety in VARIETIES else own_space(texts)


def own_space(texts: Sequence[Tokens]) -> StyleSpace:
    """The differences between blocks that lie near each other are within-author variation."""
    samples = [text.sample(max(_SAMPLED_TOKENS // len(texts), 8 * BLOCK)) for text in texts]
    uses = Counter[str]()
    for text in samples:
        frequencies = (text.frequencies * ~text.is_name).tolist()
        uses.update({form: n for form, n in zip(text.forms, frequencies, strict=True) if n})
    words = [word for word, _ in uses.most_common(tunables.OWN_COMMON_WORDS)]
    lexicon = Lexicon(words, len(words))
    found = np.vstack([keys for text in samples for keys in book_keys(text, lexicon, [np.s_[:]])])
    keys, totals = np.unique(found[found != NO_FEATURE], return_counts=True)
    features = Features(lexicon, np.sort(keys[np.argsort(-totals)[: tunables.OWN_FEATURES]]))
    counts = features.tally(features.columns_of(found), block_bounds(len(found))).toarray()
    rates = counts.mean(axis=0) / BLOCK
    blocks = departures(counts, np.array([BLOCK]), rates)
    weights = (blocks.var(axis=0) + np.float32(0.005 / BLOCK)) ** (FREQUENCY_POWER - 0.5)
    steps = (blocks - np.roll(blocks, _LAG, axis=0))[_LAG * (len(blocks) > 2 * _LAG) :]
    steps = steps[:: -(-len(steps) // _SAMPLED_BLOCKS)] * weights
    space = StyleSpace(features, rates, blocks.mean(axis=0), weights, blocks[:0], rates[:0])
    return space.shrunk(steps, tunables.OWN_DIRECTIONS)


@cache
def _arrays(path: Path) -> Arrays:
    return load_arrays(path, *FORMAT)


@cache
def _shipped(path: Path) -> StyleSpace:
    return StyleSpace.of(_arrays(path))
