"""Convolutions along a sequence of tokens: the body of the tagger and of the style encoder."""

from collections.abc import Iterator

import numpy as np

from handshift.models.archive import Arrays, Floats, Integers

# Pieces this long stay in the processor's cache, and bound memory whatever the text's length.
_PIECE = 512


def hidden_states(codes: Integers, weights: Arrays) -> Iterator[tuple[int, Floats]]:
    """The last layer, piece by piece, as (first token, states of shape (tokens, channels)).

    Each row of `codes` names rows of the embedding table, which are summed. Layer `n` sees each
    token and its two neighbours `dilations[n]` away.
    """
    dilations = weights["dilations"].tolist()
    reach = sum(dilations)
    for start in range(0, len(codes), _PIECE):
        lead = min(start, reach)
        first, *others = codes[start - lead : start + _PIECE + reach].T
        states = weights["embedding"].take(first, axis=0)
        for rows in others:
            states += weights["embedding"].take(rows, axis=0)
        for layer, step in enumerate(dilations):
            left, centre, right = weights[f"kernel{layer}"]
            mixed = states @ centre
            mixed += weights[f"bias{layer}"]
            mixed[step:] += states[:-step] @ left
            mixed[:-step] += states[step:] @ right
            mixed.clip(0, np.inf, out=mixed)  # Three times as fast as `maximum` with a number.
            states = np.add(states, mixed, out=mixed) if layer else mixed
        yield start, states[lead : lead + _PIECE]
