"""Penn Treebank tags from a small convolutional network, taught by spaCy's English model."""

from collections.abc import Mapping, Sequence
from functools import cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from handshift.languages.english.tokens import TokenCoder, level, shape
from handshift.models.archive import DATA, Arrays, Integers, load_arrays, unpack_words
from handshift.models.convolution import hidden_states

FORMAT = ("tagger", 1)
TAGS = (
    *"CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP".split(),  # noqa: SIM905
    *"TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' -LRB- -RRB- HYPH $ SYM".split(),  # noqa: SIM905
)
SPELLING_BUCKETS = 1 << 14


def tag(tokens: Sequence[str]) -> list[str]:
    """The tag of each token of running English text."""
    return [TAGS[number] for number in tag_numbers(tokens)]


def tag_numbers(tokens: Sequence[str]) -> Integers:
    """The tags as positions in `TAGS`."""
    weights, _ = _model()
    numbers = np.zeros(len(tokens), np.int8)
    for start, states in hidden_states(_coded(tokens), weights):
        scores = states @ weights["output"] + weights["output_bias"]
        numbers[start : start + len(states)] = scores.argmax(axis=1)
    return numbers


def tags_of_kept(kept: Sequence[str], tags: Integers, is_kept: NDArray[np.bool_]) -> Integers:
    """`tag_numbers(kept)`, from the tags of all the tokens. Only those near a gap can change."""
    gaps, reach = is_kept.cumsum()[~is_kept], int(_model()[0]["dilations"].sum())

    def near(steps: int) -> Integers:
        places = np.unique(gaps[:, None] + np.arange(-steps, steps))
        return places[(places >= 0) & (places < len(kept))]

    changed, seen, tags = near(reach), near(2 * reach), tags[is_kept]
    tags[changed] = tag_numbers([kept[place] for place in seen])[seen.searchsorted(changed)]
    return tags


def token_codes(token: str, vocabulary: Mapping[str, int]) -> tuple[int, ...]:
    """Embedding rows for the word, where it is known, and for clues from its spelling."""
    word = level(token)
    lower = word.lower()
    clues = (
        f"s{shape(word)}",
        f"p{lower[:2]}",
        f"2{lower[-2:]}",
        f"3{lower[-3:]}",
        f"4{lower[-4:]}",
    )
    buckets = (crc32(clue.encode(errors="replace")) % SPELLING_BUCKETS for clue in clues)
    return SPELLING_BUCKETS + vocabulary.get(lower, 0), *buckets


@cache
def _model() -> tuple[Arrays, dict[str, int]]:
    weights = load_arrays(DATA / "tagger.npz", *FORMAT)
    return weights, {word: row for row, word in enumerate(unpack_words(weights["words"]), 1)}


_coded = TokenCoder(lambda token: token_codes(token, _model()[1]))
