"""Rolling attribution: which of some known writers wrote each part of a text, if any of them did.

Each stretch follows its nearest candidate. Somebody is always nearest, so the name is kept only if
the stretch is nearer than texts by absent writers come. Nearness is measured against the other
candidates, since writers of one period and kind are all near each other.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import vstack

from handshift.languages.generic.tokens import Tokens
from handshift.models.archive import Floats, Integers
from handshift.models.perceptron import sigmoid
from handshift.style.books.pairs import log_distance
from handshift.style.books.search import Search
from handshift.style.books.spaces import count_blocks
from handshift.style.books.tunables import BLOCK, NAMING_SHARE
from handshift.style.books.units import cut_units, mean_products, members_of
from handshift.style.books.verdict import Calibration, Hands, placement
from handshift.style.result import NEAREST_TO
from handshift.style.segment.paths import best_path
from handshift.style.settings import Settings
from handshift.style.space import StyleSpace
from handshift.style.tunables import ATTRIBUTED

#: A candidate needs this many words.
FEWEST_WORDS = 2_000
NONE_OF_THESE = "none of the candidates"
_RIVALS, _RUN_WORDS = 3, 8


def direction_of(vectors: Floats, sizes: Floats | Integers) -> Floats:
    """That of some units' sum, scaled so that its length is 1 once chance is taken off."""
    total = vectors.sum(axis=0)
    square = (total @ total - (vectors**2).sum()) / (1 - sizes @ sizes / sizes.sum() ** 2)
    scaled: Floats = total / np.sqrt(max(square, total @ total / 10, 1e-12))
    return scaled


def profile_of(works: Sequence[Tokens], space: StyleSpace) -> Floats:
    counts = vstack([count_blocks(each, space.features) for each in works if len(each.ids)], "csr")
    bounds = cut_units(np.zeros(counts.shape[0], np.intp))[0]
    return direction_of(space.embed_blocks(counts, BLOCK, bounds), np.diff(bounds))


class Parts(NamedTuple):
    """Each unit's part, nearest candidate and evidence, and each part's measures."""

    parts: Integers
    nearest: Integers
    evidence: Floats
    measures: Floats


def nearest_parts(search: Search, vectors: Floats, hands: Integers, profiles: Floats) -> Parts:
    """A part is the units of one hand that follow one candidate."""
    sizes, products, among = search.sizes, vectors @ profiles.T, profiles @ profiles.T
    np.fill_diagonal(among, 1)
    least = search.units.style.trace() / (sizes @ sizes) / 100 + 1e-12
    length = mean_products(search.units.style, sizes, hands).diagonal().mean().clip(least)
    evidence = search.in_nats(products / np.sqrt(length), among, search.segments)
    nearest = best_path(evidence, search.costs)
    parts, chosen = _divided(hands, nearest)
    blocks = np.bincount(parts, sizes)
    # A short part's length is unsure, and too low a one would bring it near to everyone.
    lengths = mean_products(search.units.style, sizes, parts).diagonal().clip(length)
    cosines = members_of(parts).T @ products / (blocks * np.sqrt(lengths))[:, None]
    is_own, rivals = chosen[:, None] == np.arange(len(profiles)), min(_RIVALS, len(profiles) - 1)
    # From the part to its candidate, less that from the part, or the candidate, to the rivals.
    found = [log_distance(np.sqrt((1 - each).clip(0))) for each in (cosines, among[chosen])]
    nearest_rivals = [np.sort(np.where(is_own, np.inf, each))[:, :rivals].mean(1) for each in found]
    return Parts(parts, nearest, evidence, (found[0][is_own] - nearest_rivals).T)


def name_hands(
    search: Search,
    vectors: Floats,
    hands: Integers,
    candidates: Mapping[str, Floats],
    settings: Settings,
    calibration: Calibration,
) -> tuple[Hands, list[str]]:
    """The hands, given each candidate's profile, and what each label is called.

    `hands` are those found without candidates, so that a stranger is not lost in a known writer.
    """
    profiles = np.stack(list(candidates.values()))
    # A part that cannot be named may still be too near to a candidate to rule them all out.
    names = [*candidates, *(NEAREST_TO + name for name in candidates), NONE_OF_THESE]
    parts, nearest, evidence, measures = nearest_parts(search, vectors, hands, profiles)
    log_odds = calibration.named.log_odds(measures)[parts]
    is_named = log_odds > calibration.named.null.threshold(NAMING_SHARE * settings.false_alarm_rate)
    slope, intercept = calibration.confidence[:, 0]
    placed = sigmoid(slope * placement(evidence, search.costs, nearest) + intercept)
    is_possible, count = is_named | (sigmoid(-log_odds) < ATTRIBUTED), len(profiles)
    labels = np.select([is_named, is_possible], [nearest, count + nearest], len(names) - 1)
    confidence = np.where(is_possible, placed * sigmoid(log_odds), sigmoid(-log_odds))
    # The want of a name is no sign of another hand, so a mostly unnamed hand stays whole.
    for own in members_of(hands).T > 0:
        if (usual := np.bincount(labels[own], search.sizes[own]).argmax()) >= count:
            is_moved = own & ~is_named & (labels != usual)
            confidence[is_moved] = confidence[own & (labels == usual)].mean()
            labels[is_moved] = usual
    # Nor may hands that were told apart become one for want of a name.
    groups, called = _divided(np.where(labels < count, -1, hands), labels)
    return Hands(groups, confidence), [names[each] for each in called]


def _divided(hands: Integers, labels: Integers) -> tuple[Integers, Integers]:
    """A group for the units that share both a hand and a label, and each group's label."""
    pairs, groups = np.unique(np.column_stack([hands, labels]), axis=0, return_inverse=True)
    return groups.ravel(), pairs[:, 1]


def shared_share(one: Tokens, other: Tokens) -> float:
    """The share of the shorter text's runs of words that the longer one has too."""
    few, many = sorted((_runs(one), _runs(other)), key=len)
    return float(np.isin(few, many, assume_unique=True).mean()) if len(few) else 0.0


def _runs(tokens: Tokens) -> Integers:
    """Hashes of one in sixteen runs. Any text that has a run samples it or not alike."""
    hashes = np.array([crc32(form.encode()) for form in tokens.forms], np.uint64)
    runs = words = hashes[tokens.ids[tokens.is_word[tokens.ids]]]
    for length in range(1, _RUN_WORDS):
        runs = runs[:-1] * np.uint64(2654435761) + words[length:]
    return np.unique(runs[runs % 16 == 0])
