"""The learned part of word linking: how likely each pair of words is to stand for each other."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from handshift.models.archive import DATA, Floats, load_arrays
from handshift.models.perceptron import Perceptron, sigmoid
from handshift.reuse.compare.link_features import LinkGrid, Pairs
from handshift.reuse.compare.relations import Paraphrases

WEIGHTS = DATA / "word-linker.npz"
FORMAT = ("word linker", 1)
ROUNDS = 3


class LinkModel(NamedTuple):
    paraphrases: Paraphrases
    rounds: Sequence[Perceptron]

    @classmethod
    def load(cls, path: Path) -> "LinkModel":
        arrays = load_arrays(path, *FORMAT)
        rounds = [Perceptron(arrays, f"round{number}") for number in range(ROUNDS)]
        return cls(Paraphrases(arrays["paraphrase_keys"], arrays["paraphrase_strengths"]), rounds)

    def beliefs(self, grid: LinkGrid) -> Floats:
        """Shape (source words, reused words): the probability of each link."""
        beliefs, pairs = grid.first_beliefs()
        for number, scorer in enumerate(self.rounds):
            pairs = grid.open_pairs(beliefs) if number else pairs
            beliefs = revised(scorer, grid.features(beliefs, pairs), pairs, beliefs.shape)
        return beliefs


def revised(scorer: Perceptron, features: Floats, pairs: Pairs, shape: tuple[int, ...]) -> Floats:
    beliefs = np.zeros(shape, np.float32)
    beliefs[pairs] = sigmoid(scorer(features)[:, 0])
    return beliefs


@cache
def shipped_link_model() -> LinkModel:
    return LinkModel.load(WEIGHTS)
