"""How alike every two units of a document are, in each of the ways that the judge weighs."""

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import Floats
from handshift.style.represent.profiles import (
    COUNTS,
    HABIT_BUCKETS,
    HABIT_KINDS,
    Profiles,
    shipped_encoder,
)

# The directions in which vectors vary most. Along some, such as from talk to exposition, one writer
# moves freely, so the judge sees them one by one.
AXES = 8
# A cosine and a contrast for each kind of likeness; place; a sum and a gap for each own trait.
CHANNELS = 2 * (2 + len(HABIT_KINDS)) + 4 + 2 * (COUNTS + 1 + AXES)
POSITION_CHANNELS = slice(CHANNELS - COUNTS - 1 - 2 * AXES, CHANNELS - COUNTS - 1 - AXES)


def directions(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6)
    return scaled


def cosines(units: Profiles, axes: Floats) -> Floats:
    """Between every two units: (kinds, n, n), for vectors, vectors off the axes, and habits."""
    habits, count = units.habits, len(units)
    weights = shipped_encoder().weights["habit_weights"]
    weighted = (1 + np.log(habits.data)) * weights[habits.indices]
    # Each kind gets rows of its own, and only the columns in use, so one product does for all.
    kinds = len(HABIT_KINDS)
    rows = (
        np.repeat(np.arange(count), np.diff(habits.indptr))
        + habits.indices // HABIT_BUCKETS * count
    )
    used, columns = np.unique(habits.indices, return_inverse=True)
    stacked = csr_array((weighted, (rows, columns)), (kinds * count, len(used)))
    blocks = (stacked @ stacked.T).toarray().reshape(kinds, count, kinds, count)
    whole, along = units.vectors @ units.vectors.T, units.vectors @ axes
    products = np.stack([whole, whole - along @ along.T, *(blocks[k, :, k] for k in range(kinds))])
    lengths = np.sqrt(np.einsum("kii->ki", products).clip(0)) + 1e-6
    similar: Floats = products / lengths[:, :, None] / lengths[:, None, :]
    return similar


def pair_channels(units: Profiles, axes: Floats) -> Floats:
    """What the judge sees of each pair of units: (n, n, CHANNELS), the same from either side."""
    count = len(units)
    tokens = np.maximum(units.counts[:, :1], 1)
    strength = np.linalg.norm(units.vectors, axis=1, keepdims=True) / tokens
    modes, position = np.sqrt(units.counts[:, 1:] / tokens), directions(units.vectors) @ axes
    own = np.hstack([np.log(tokens), modes, np.log(strength + 1e-3), position])
    apart = np.abs(np.subtract.outer(np.arange(count), np.arange(count)))
    similar = cosines(units, axes) * (apart > 0)
    similar[2:] = np.sqrt(similar[2:])  # Evens out the spread of the sparse overlaps.
    place = [apart == 0, apart == 1, np.log1p(apart), np.full(apart.shape, np.log(count))]
    pairs = np.stack([*similar, *_span_contrasts(similar), *place], axis=-1)
    channels: Floats = np.concatenate(
        [pairs, own[:, None] + own, np.abs(own[:, None] - own)], axis=-1, dtype=np.float32
    )
    return channels


def _span_contrasts(similar: Floats) -> Floats:
    """At (i, j): how much more alike pairs are on one side of the span i..j than across it."""
    count = similar.shape[-1]
    square = np.pad(similar.cumsum(axis=1).cumsum(axis=2), ((0, 0), (1, 0), (1, 0)))
    first, last = np.indices((count, count))
    start, end = np.minimum(first, last), np.maximum(first, last) + 1
    inside = square[:, end, end] - 2 * square[:, start, end] + square[:, start, start]
    across = square[:, end, -1] - square[:, start, -1] - inside
    pairs_across = (end - start) * (count - end + start)
    pairs_beside = np.maximum(count * (count - 1) - 2 * pairs_across, 1)
    beside = square[:, -1:, -1:] - 2 * across
    contrast: Floats = beside / pairs_beside - across / np.maximum(pairs_across, 1)
    contrast *= np.sqrt(pairs_across)
    return contrast
