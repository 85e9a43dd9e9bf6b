"""Calibrate the judge on documents whose hosts neither it nor the representation has seen."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.linear_model import LogisticRegression

from handshift.models.archive import Arrays, Floats, Integers
from handshift.style.essays.lenses import Lenses
from handshift.style.essays.measures import Measures
from handshift.style.essays.method import best_split, judge_document, unaided_evidence
from handshift.style.essays.placement import placement_evidence
from handshift.style.essays.thresholds import References, text_traits
from handshift.style.essays.verdict import log_odds_of_several
from handshift.style.settings import Settings
from training.style.documents import CAUSES, ONE_WRITER, Mixer

KIND_SHARES = {"untouched": 0.36, "own": 0.32, "stranger": 0.23, "turns": 0.06, "shuffled": 0.03}
#: How common each kind is supposed to be before a text is read. Half have one author.
PRIOR = {"untouched": 0.36, "own": 0.14, "stranger": 0.3, "turns": 0.16, "shuffled": 0.04}


def in_right_group(truth: Integers, labels: Integers) -> Floats:
    """Whether each paragraph's group is the one that best matches its author, one to one."""
    shared = np.zeros((labels.max() + 1, truth.max() + 1))
    np.add.at(shared, (labels, truth), 1)
    matched = np.zeros_like(shared)
    matched[linear_sum_assignment(shared, maximize=True)] = 1
    return matched[labels, truth]


def calibrate(
    mixer: Mixer,
    collections: Iterable[Measures],
    space: Lenses,
    weights: Arrays,
    documents: int,
) -> Arrays:
    """`collections` are more untouched references, each paragraph on a subject of its own."""
    chance = np.random.default_rng(0)
    kinds, writers, evidence, traits, placements, rightly_placed = [], [], [], [], [], []

    def add(kind: str, writer: str, measures: Measures) -> None:
        kinds.append(kind)
        writers.append(writer)
        evidence.append(unaided_evidence(measures, space, weights).features)
        traits.append(text_traits(measures, weights["axes"]))

    for kind in chance.choice(list(KIND_SHARES), documents, p=list(KIND_SHARES.values())):
        document = mixer.document(kind)
        add(kind, f"{document.host.genre}/{document.host.author}", document.measures)
        if kind not in ONE_WRITER and chance.random() < 0.3:
            is_insertion = kind == "stranger" and chance.random() < 0.4
            settings = Settings(expect="insertion" if is_insertion else "any")
            found = judge_document(document.measures, space, weights, settings.expect)
            split = best_split(found.same, settings)
            sample = chance.permutation(len(document.measures))[:20]
            placements.append(placement_evidence(found.same, split, found.units)[sample])
            rightly_placed.append(in_right_group(document.authors, split[found.units])[sample])
    for number, measures in enumerate(collections):
        add("untouched", f"collection/{number}", measures)
    to_prior = np.array([PRIOR[kind] / KIND_SHARES[kind] for kind in kinds])
    by_cause = _logistic(np.array(evidence), np.array([CAUSES[kind] for kind in kinds]), to_prior)
    arrays = {
        "verdict_weights": (by_cause[1:] - by_cause[0]).T,
        "placement_weights": _logistic(np.vstack(placements), np.hstack(rightly_placed), None)[0],
    }
    scores = log_odds_of_several(np.array(evidence), arrays["verdict_weights"])
    places = np.array(traits, np.float16)
    for kind in References._fields:
        rows = np.flatnonzero(np.array(kinds) == kind)
        # A whole essay is drawn many times, and one odd essay would then set the threshold alone.
        rows = rows[np.sort(np.unique(places[rows], axis=0, return_index=True)[1])]
        arrays[f"{kind}_scores"] = scores[rows].astype(np.float16)
        arrays[f"{kind}_writers"] = np.unique(writers, return_inverse=True)[1][rows].astype("i2")
        arrays[f"{kind}_traits"] = places[rows].T.copy()
    return arrays


def _logistic(evidence: Floats, outcomes: Floats, sample_weights: Floats | None) -> Floats:
    model = LogisticRegression(C=100, fit_intercept=False, max_iter=1000)
    return model.fit(evidence, outcomes, sample_weights).coef_
