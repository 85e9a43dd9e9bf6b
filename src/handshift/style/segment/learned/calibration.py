"""Turning the judge's scores into probabilities and a verdict that mean what they say."""

import numpy as np

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.segment.learned.similarity import directions

# How quickly the nearest register takes all the say.
SHARPNESS = 12


def log_odds_of_several(score: float, words: float, calibration: Arrays) -> float:
    """The odds suppose that one author and several were equally likely before reading."""
    return float(verdict_evidence(score, words) @ calibration["verdict_weights"])


def verdict_evidence(score: float, words: float) -> Floats:
    length = np.log(np.clip(words, 150, 50_000) / 1000)
    return np.array([1, score, length, score * length])


def register_shares(styles: Floats, registers: Floats) -> Floats:
    """How far a text's summed vector reads like each register, such as a book or news."""
    nearness = np.exp(SHARPNESS * directions(styles) @ registers.T)
    shares: Floats = nearness / nearness.sum(axis=-1, keepdims=True)
    return shares


def threshold(style: Floats, words: float, rate: float, calibration: Arrays) -> float:
    """The log-odds that at most `rate` of one-author documents of this register and length exceed.

    Never below even odds: a document more likely one author's than not is not flagged.
    """
    shares = register_shares(style, calibration["registers"])
    table = np.tensordot(shares, calibration["thresholds"], 1)
    by_length = [np.interp(np.log(rate), np.log(calibration["rates"]), row) for row in table]
    return max(0.0, float(np.interp(np.log(words), np.log(calibration["lengths"]), by_length)))


def placement_evidence(same: Floats, labels: Integers, units: Integers) -> Floats:
    """What speaks for each paragraph's group: (paragraphs, clues).

    `same` and `labels` are by unit; `units` is each paragraph's unit.
    """
    members = labels[:, None] == np.unique(labels)
    other_members = members.sum(axis=0) - members
    affinity = ((same - np.eye(len(same))) @ members) / np.maximum(other_members, 1)
    rival = np.where(members, 0, affinity).max(axis=1)
    is_alone = other_members[members] == 0
    own = np.where(is_alone, 1 - rival, affinity[members])
    sizes = members.sum(axis=0)
    by_unit = [
        np.ones(len(same)),
        *(np.log((each + 0.01) / (1.01 - each)) for each in (own, rival)),
        is_alone,
        (members @ sizes) / len(same),
        members @ sizes == sizes.max(),
    ]
    # A paragraph that was joined to a neighbour at the edge of a passage is the least sure.
    changes = np.pad(np.diff(labels[units]) != 0, 1)
    is_joined_edge = (changes[:-1] | changes[1:]) & (np.bincount(units)[units] > 1)
    return np.column_stack([np.column_stack(by_unit)[units], is_joined_edge])
