"""How much two groups of a long text's units differ, beyond what one writer's parts would.

Any search finds some split in a long book, and every such split is beyond chance. What tells two
hands from one is the size of the difference. Allowance is made for small groups, and for groups
with different people in them, since one writer's subplots and separate books differ too.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.segment.rolling.units import Units, mean_products, squared_distances

# Of a text with fewer names than this, nothing can be said about its people.
_FEW_NAMES, _USUAL_NAME_DISTANCE = 0.01, 0.5
# All the hands of an old play are far from any novel, which must not make them seem alike.
_MOST_PECULIAR = 0.22


class Allowance(NamedTuple):
    """The within-author variation to expect in a distance, as a weight for each measure of `Pairs`.

    Small groups, and groups with different people in them, differ more. Many groups that all differ
    are harder to find by chance than two, so `hands` counts in their favour.
    """

    smallness: float
    strangers: float
    hands: float


@dataclass(frozen=True, eq=False)
class Pairs:
    """A row for each two groups. `shares` add up to the chance that two blocks differ in group.

    `blocks` is the two groups' length together. `strangers` is 0 for groups that mention the same
    people equally, and 1 if they share none.
    """

    hands: int
    blocks: Floats
    distances: Floats
    smallness: Floats
    strangers: Floats
    shares: Floats

    def contrasts(self, allowance: Allowance) -> Floats:
        allowed = allowance.smallness * self.smallness + allowance.strangers * self.strangers
        found: Floats = self.distances - allowed + allowance.hands * np.log(self.hands / 2)
        return found


def pair_groups(units: Units, labels: Integers) -> Pairs:
    sizes = units.sizes
    blocks = np.bincount(labels, sizes).astype(np.float64)
    first, second = np.triu_indices(len(blocks), 1)
    style = mean_products(units.style, sizes, labels)
    noise = _noise(units)
    lengths = style.diagonal().clip(noise / 100)
    # Measured from the language's average, the squared distance is about one less the cosine.
    scale = np.minimum(lengths[first] + lengths[second], _MOST_PECULIAR * noise)
    scale = np.full(len(first), noise) if units.is_centred else scale
    distances = np.sqrt(squared_distances(style)[first, second].clip(0) / scale)

    names = mean_products(units.names, sizes, labels)
    mentions = np.sqrt(np.outer(names.diagonal(), names.diagonal()).clip(0))
    shared = (names + _FEW_NAMES * (1 - _USUAL_NAME_DISTANCE)) / (mentions + _FEW_NAMES)
    strangers = (1 - shared[first, second]).clip(0, 1)
    smallness = np.sqrt(1 / blocks[first] + 1 / blocks[second])
    shares = 2 * blocks[first] * blocks[second] / blocks.sum() ** 2
    return Pairs(
        len(blocks), blocks[first] + blocks[second], distances, smallness, strangers, shares
    )


def _noise(units: Units) -> float:
    """The squared distance of a block from its neighbourhood's mean."""
    sizes = units.sizes
    own = units.style.diagonal() / sizes**2
    steps = own[1:] + own[:-1] - 2 * units.style.diagonal(1) / (sizes[1:] * sizes[:-1])
    return max(float((steps / (1 / sizes[1:] + 1 / sizes[:-1])).mean()), 1e-6)
