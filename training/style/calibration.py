"""Calibrate the judge on documents whose hosts neither it nor the representation has seen."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.linear_model import LogisticRegression

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.prose import Prose
from handshift.style.represent.passage_space import PassageSpace
from handshift.style.segment.learned.calibration import (
    REFERENCES,
    placement_evidence,
    text_traits,
    verdict_evidence,
)
from handshift.style.segment.learned.measures import Measures
from handshift.style.segment.learned.method import break_score, judge_document
from handshift.style.segment.partition import best_groups, best_insertion
from training.style.documents import ONE_WRITER, Mixer

KIND_SHARES = {"untouched": 0.36, "own": 0.3, "stranger": 0.24, "turns": 0.07, "shuffled": 0.03}
#: How common each kind is supposed to be, when the score is turned into a probability.
PRIOR = {"untouched": 0.42, "own": 0.08, "stranger": 0.3, "turns": 0.16, "shuffled": 0.04}
#: Writing that answers no set task.
FREE_WRITING = ("books", "blogs", "stories")
FEW_WRITERS = 10


def in_right_group(truth: Integers, labels: Integers) -> Floats:
    """Whether each paragraph's group is the one that best matches its author, one to one."""
    shared = np.zeros((labels.max() + 1, truth.max() + 1))
    np.add.at(shared, (labels, truth), 1)
    matched = np.zeros_like(shared)
    matched[linear_sum_assignment(shared, maximize=True)] = 1
    return matched[labels, truth]


def calibrate(mixer: Mixer, space: PassageSpace, weights: Arrays, documents: int) -> Arrays:
    chance = np.random.default_rng(0)
    kinds = chance.choice(list(KIND_SHARES), documents, p=list(KIND_SHARES.values()))
    scores, traits, hosts, evidence, placements, rightly_placed = [], [], [], [], [], []
    for kind in kinds:
        document = mixer.document(kind)
        measures = document.measures
        is_insertion = kind == "stranger" and chance.random() < 0.4
        found = judge_document(measures, space, weights, "insertion" if is_insertion else "any")
        hosts.append(document.host)
        scores.append((found.score, break_score(found, weights) if kind in REFERENCES else 0))
        traits.append(text_traits(measures, weights["axes"]))
        evidence.append(verdict_evidence(found.score, measures.words.sum()))
        if kind not in ONE_WRITER and chance.random() < 0.4:
            split = (best_insertion if is_insertion else best_groups)(found.same)
            sample = chance.permutation(len(measures))[:20]
            placements.append(placement_evidence(found.same, split, found.units)[sample])
            rightly_placed.append(in_right_group(document.authors, split[found.units])[sample])
    say = np.array([PRIOR[kind] / KIND_SHARES[kind] for kind in kinds])
    arrays = {
        "verdict_weights": _logistic(np.array(evidence), ~np.isin(kinds, ONE_WRITER), say),
        "placement_weights": _logistic(np.vstack(placements), np.concatenate(rightly_placed), None),
    }
    writers = Counter(genre for genre, _ in {(host.genre, host.author) for host in hosts})
    has_few = np.array([writers[host.genre] < FEW_WRITERS for host in hosts])
    is_free = np.isin([host.genre for host in hosts], FREE_WRITING)
    for kind in REFERENCES:
        arrays[f"{kind}_is_free_writing"] = is_free[kinds == kind]
        arrays[f"{kind}_has_few_writers"] = has_few[kinds == kind]
        both = np.array(scores, np.float16)[kinds == kind].T
        arrays[f"{kind}_scores"], arrays[f"{kind}_break_scores"] = both
        arrays[f"{kind}_traits"] = np.array(traits, np.float16)[kinds == kind]
    return arrays


def with_collections(weights: Arrays, space: PassageSpace, collections: Iterable[Prose]) -> Arrays:
    """More untouched references: whole blogs, where each paragraph is on a subject of its own."""
    rows = []
    for prose in collections:
        measures = Measures.of(prose, space.habits)
        found = judge_document(measures, space, weights)
        traits = text_traits(measures, weights["axes"])
        rows.append((found.score, break_score(found, weights), traits, True, False))
    names = "scores", "break_scores", "traits", "is_free_writing", "has_few_writers"
    arrays = dict(weights)
    for name, added in zip(names, zip(*rows, strict=True), strict=False):
        old = weights[f"untouched_{name}"]
        arrays[f"untouched_{name}"] = np.concatenate([old, np.array(added, old.dtype)])
    return arrays


def _logistic(evidence: Floats, outcomes: Floats, say: Floats | None) -> Floats:
    model = LogisticRegression(C=100, fit_intercept=False, max_iter=500)
    return model.fit(evidence, outcomes, say).coef_[0]
