"""Learning to find a stranger's passage with the help of the writer's known texts."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from handshift.models.archive import Arrays, Floats
from handshift.style.known.calibration import LEVELS
from handshift.style.known.likeness import AuthorModel
from handshift.style.known.passages import Runs, describe_runs
from training.known.texts import Text
from training.known.trials import cases

UNTOUCHED, OWN_PASSAGE, STRANGER = "untouched", "own passage", "stranger"
#: In no genre is a writer's own passage flagged more than this many times the stated rate.
OWN_PASSAGE_ALLOWANCE = 2.8
#: The control is the hard case, so it counts as this many examples.
_OWN_PASSAGE_COPIES = 4
_PENALTY = 3e-4


class Splice(NamedTuple):
    kind: str
    genre: str
    runs: Runs
    is_inserted: Floats


def splice_plan(host: int, guest: int, chance: random.Random) -> list[tuple[bool, int]] | None:
    """For texts of so many paragraphs: whether each of the result's is the guest's, and which.

    The host gives 6 to 14 consecutive ones, and loses as many closing ones as it gains.
    """
    if host < 6 or guest < 2:
        return None
    size = chance.randint(6, min(host, 14))
    count = chance.randint(2, min(5, guest, size // 2))
    start, first = chance.randint(0, host - size), chance.randint(0, guest - count)
    kept = [(False, row) for row in range(start, start + size - count)]
    at = chance.randint(1, len(kept))
    return [*kept[:at], *((True, row) for row in range(first, first + count)), *kept[at:]]


def splices(texts: Sequence[Text], model: AuthorModel) -> Iterator[Splice]:
    """The texts are of one genre, by authors that the model never saw."""
    chance, space = random.Random(0), model.space
    columns = [space.habits.columns(text.prose) for text in texts]
    measured = model.placed(space.styles(columns))
    bounds = [np.unique(text.prose.bounds) for text in texts]
    tokens = list(map(np.diff, bounds))
    vectors = [
        space.vectors(space.habits.tally(each, edges[:21]), sizes[:20])
        for each, edges, sizes in zip(columns, bounds, tokens, strict=True)
    ]
    for host, (spare, *own), others in cases(texts, chance):
        guests = [(UNTOUCHED, host), (OWN_PASSAGE, spare), *((STRANGER, o) for o in others[:2])]
        for kind, guest in guests:
            pool = own if kind == OWN_PASSAGE else [spare, *own]
            known = [measured[row] for row in pool[: chance.choice([1, 2, 3, 3, 5])]]
            plan = splice_plan(len(vectors[host]), len(vectors[guest]), chance)
            if not plan or not known:
                continue
            if kind == UNTOUCHED:
                plan = [(False, plan[0][1] + step) for step in range(len(plan))]
            rows = [(guest if is_guest else host, row) for is_guest, row in plan]
            sizes = np.array([tokens[text][row] for text, row in rows])
            runs = describe_runs(np.stack([vectors[t][r] for t, r in rows]), sizes, known, model)
            inserted = np.array([is_guest for is_guest, _ in plan]) & (kind == STRANGER)
            if len(runs.members):
                yield Splice(kind, texts[host].genre, runs, inserted)


def fit_passages(examples: Sequence[Splice]) -> Arrays:
    """A choice among the runs and "none", in which the writer's own passage counts as none."""
    usable = [
        (each.runs.features, is_right)
        for each in examples
        if (is_right := (each.runs.members == each.is_inserted).all(axis=1)).any()
        or each.kind != STRANGER
        for _ in range(_OWN_PASSAGE_COPIES if each.kind == OWN_PASSAGE else 1)
    ]
    features, is_right = map(np.concatenate, zip(*usable, strict=True))
    owners = np.arange(len(usable)).repeat([len(rows) for rows, _ in usable])

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = (features @ weights).clip(max=60)
        totals = 1 + np.bincount(owners, odds := np.exp(logits))
        cost = (np.log(totals).sum() - logits[is_right].sum()) / len(usable)
        slope = (odds / totals[owners] - is_right) @ features / len(usable)
        return cost + _PENALTY * weights @ weights, slope + 2 * _PENALTY * weights

    weights = minimize(loss, np.zeros(features.shape[1]), jac=True, method="BFGS", tol=1e-4).x
    thresholds = []
    for genre in {each.genre for each in examples}:
        for kind, allowed in ((UNTOUCHED, LEVELS), (OWN_PASSAGE, OWN_PASSAGE_ALLOWANCE * LEVELS)):
            logits = (
                e.runs.features @ weights for e in examples if (e.genre, e.kind) == (genre, kind)
            )
            if evidence := list(map(np.logaddexp.reduce, logits)):
                thresholds.append(np.quantile(evidence, 1 - allowed.clip(max=1)))
    return {"passages.weights": weights, "passages.thresholds": np.max(thresholds, axis=0)}
