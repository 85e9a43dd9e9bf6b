"""How alike every two units of a document are, in each of the ways that the judge weighs."""

import numpy as np

from handshift.models.archive import Arrays, Floats
from handshift.style.essays.lenses import ASPECTS, Lenses, cosines_of
from handshift.style.essays.measures import Measures
from handshift.style.space import unit
from handshift.style.supervised.profiles import COUNTS, HABIT_BUCKETS, HABIT_KINDS, Profiles

# The directions in which vectors vary most. Along some, such as from talk to exposition, one writer
# moves freely, so the judge sees them one by one.
AXES = 8
# A cosine and a contrast for each kind of similarity; place; a sum and a gap for each own trait.
_PROFILE_CHANNELS = 2 * (2 + len(HABIT_KINDS)) + 4 + 2 * (COUNTS + 1 + AXES)
_POSITIONS_END = _PROFILE_CHANNELS - COUNTS - 1 - AXES
POSITION_CHANNELS = slice(_POSITIONS_END - AXES, _POSITIONS_END)
# Five readings of each aspect of the lenses, and the lengths of a passage and of the rest.
CHANNELS = _PROFILE_CHANNELS + 5 * ASPECTS + 2


def _cosines(units: Profiles, weights: Arrays) -> Floats:
    """Between every two units: (kinds, n, n), for vectors, vectors off the axes, and n-grams."""
    grams, count = units.habits, len(units)
    weighted = (1 + np.log(grams.data)) * weights["habit_weights"][grams.indices]
    used, columns = np.unique(grams.indices, return_inverse=True)
    table = np.zeros((len(used), count), np.float32)
    table[columns, np.repeat(np.arange(count), np.diff(grams.indptr))] = weighted
    kinds = np.split(table, np.searchsorted(used, HABIT_BUCKETS * np.arange(1, len(HABIT_KINDS))))
    whole, along = units.vectors @ units.vectors.T, units.vectors @ weights["axes"]
    products = np.stack([whole, whole - along @ along.T, *(kind.T @ kind for kind in kinds)])
    return cosines_of(products)


def pair_channels(units: Measures, space: Lenses, weights: Arrays) -> Floats:
    """What the judge sees of each pair of units: (n, n, CHANNELS), the same from either side.

    `weights` has the `axes`, and the encoder's `habit_weights`.
    """
    tokens = np.maximum(units.profiles.tokens, 1)
    passages = _passage_channels(space.cosines(units.counts, tokens.astype(np.intp)), tokens)
    channels: Floats = np.concatenate(
        [*_profile_channels(units.profiles, weights), passages], axis=-1, dtype=np.float32
    )
    return channels


def _profile_channels(units: Profiles, weights: Arrays) -> list[Floats]:
    count = len(units)
    tokens = np.maximum(units.tokens, 1)[:, None]
    strength = np.linalg.norm(units.vectors, axis=1, keepdims=True) / tokens
    modes, position = np.sqrt(units.marks_of_mode / tokens), unit(units.vectors) @ weights["axes"]
    own = np.hstack([np.log(tokens), modes, np.log(strength + 1e-3), position])
    apart = np.abs(np.subtract.outer(np.arange(count), np.arange(count)))
    similar = _cosines(units, weights) * (apart > 0)
    similar[2:] = np.sqrt(similar[2:])  # Evens out the spread of the sparse overlaps.
    place = [apart == 0, apart == 1, np.log1p(apart), np.full(apart.shape, np.log(count))]
    # At (i, j): how much more alike pairs are on one side of the passage i..j than across it.
    beside, across = span_sums(np.concatenate([similar, [apart > 0]]))
    contrasts = beside[:-1] / beside[-1].clip(1) - across[:-1] / across[-1].clip(1)
    pairs = np.stack([*similar, *contrasts * np.sqrt(across[-1]), *place], axis=-1)
    return [pairs, own[:, None] + own, np.abs(own[:, None] - own)]


def _passage_channels(similar: Floats, tokens: Floats) -> Floats:
    """The two units against each other, and the whole passage i..j against the rest of the text.

    The cosine of one writer's passages grows as the root of the product of their lengths, while its
    noise stays the same. So `similarity` does not depend on the lengths, and `weight` is how sure
    it is.
    """
    hundreds = tokens.astype(np.float64) / 100
    sizes = np.sqrt(np.outer(hundreds, hundreds)) * (1 - np.eye(len(tokens)))
    similar = similar * (sizes > 0)
    beside, across = span_sums(np.concatenate([similar * sizes, [sizes**2]]))
    similarity = across[:-1] / across[-1].clip(1e-3)
    contrast = beside[:-1] / beside[-1].clip(1e-3) - similarity
    ends = hundreds.cumsum()
    inside = np.maximum.outer(ends, ends) - np.minimum.outer(ends - hundreds, ends - hundreds)
    weight = np.sqrt(across[-1].clip(0))
    readings = (
        similar,
        similar / sizes.clip(0.1),
        similarity,
        similarity * weight,
        contrast * weight / np.sqrt(ends[-1]),
    )
    lengths = np.log(inside), np.log(ends[-1] - inside + 0.1)
    # In a long text the sums outgrow any that training saw.
    return np.stack([*np.arcsinh(10 * np.concatenate(readings)), *lengths], axis=-1)


def span_sums(tables: Floats) -> tuple[Floats, Floats]:
    """At (i, j) of each symmetric table: its sums on one side of the passage i..j, and across it.

    The first counts each pair of units twice, and the second once.
    """
    count = tables.shape[-1]
    square = np.zeros((len(tables), count + 1, count + 1))
    square[:, 1:, 1:] = tables.cumsum(axis=1).cumsum(axis=2)
    first, last = np.indices((count, count))
    start, end = np.minimum(first, last), np.maximum(first, last) + 1
    inside = square[:, end, end] - 2 * square[:, start, end] + square[:, start, start]
    across = square[:, end, -1] - square[:, start, -1] - inside
    return square[:, -1:, -1:] - 2 * across, across
