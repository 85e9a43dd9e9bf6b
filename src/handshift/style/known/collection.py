"""Many problems of one kind, as a shared task sets them. Each text is a background for the rest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

from handshift.models.archive import Floats, Integers
from handshift.style.known.writing import ENGLISH, Writing
from handshift.style.represent.author_space import shipped_space, unit
from handshift.style.represent.local_space import local_vectors, without_drift

#: The author space's share of the similarity between English texts.
MODEL_SHARE = 0.4
#: Without labelled problems: the slope, and the score of even odds, on PAN's training sets.
_SLOPE, _EVEN_SCORE = 1.6, 0.7
_ATTRIBUTION_SIZES, _ATTRIBUTION_SPREAD = (20_000, 10_000, 5_000), 0.6
_KNOWN_NOISE, _GUESS_NOISE, _GUESS_ROUNDS, _GUESS_SHARPNESS = 0.1, 1.5, 2, 3.0
_FEWEST_TO_ADAPT = 10


class Problem(NamedTuple):
    """Positions in a list of distinct texts."""

    questioned: int
    known: tuple[int, ...]
    is_same: bool | None = None


def verify_collection(texts: Sequence[Writing], problems: Sequence[Problem]) -> Floats:
    """Each problem's probability of one author. Labelled problems calibrate the others."""
    asked = {problem.questioned for problem in problems if problem.is_same is None}
    groups = {
        # A text under question teaches nothing, or another problem could give away its author.
        tuple(sorted({*problem.known, *[problem.questioned] * bool(problem.is_same)} - asked))
        for problem in problems
    }
    similarity = _similarity(texts, local_vectors([each.grams for each in texts]))
    scores = _impostor_scores(without_drift(similarity, sorted(groups)), problems)
    labelled = [problem for problem in problems if problem.is_same is not None]
    if len({problem.is_same for problem in labelled}) < 2:
        return np.asarray(expit(_SLOPE * (scores - _EVEN_SCORE)))
    from sklearn.linear_model import LogisticRegression

    # Scored as the open problems are: in a space that has not learned from their questioned texts.
    seen = {problem.questioned for problem in problems}
    unseen = sorted({tuple(row for row in group if row not in seen) for group in groups})
    fair = _impostor_scores(without_drift(similarity, unseen), labelled)
    fit = LogisticRegression().fit(fair[:, None], [problem.is_same for problem in labelled])
    return np.asarray(expit(max(fit.coef_[0, 0], 0.1) * scores + fit.intercept_[0]))


def attribute_collection(
    known: Sequence[Writing], authors: Integers, unknown: Sequence[Writing]
) -> Integers:
    """The likeliest author of each unknown text, by ridge regression on the similarities.

    The unknown texts share a subject that the known ones lack. So what favours a candidate in most
    of them is discounted, and each then helps to place the others by its own likeliest author.
    """
    texts, count = [*known, *unknown], len(known)
    vectors = local_vectors([t.grams for t in texts], _ATTRIBUTION_SIZES, _ATTRIBUTION_SPREAD)
    similarity = _similarity(texts, vectors)
    similarity -= similarity[:count].mean(axis=0)
    similarity -= similarity[:, :count].mean(axis=1, keepdims=True)
    targets = np.eye(authors.max() + 1)[authors]
    usual = targets.mean(axis=0)
    noise = np.diag([_KNOWN_NOISE] * count + [_GUESS_NOISE] * len(unknown))
    noisy = similarity + noise
    scores = similarity[count:, :count] @ np.linalg.solve(noisy[:count, :count], targets - usual)
    if len(unknown) >= _FEWEST_TO_ADAPT:
        inverse = np.linalg.inv(noisy)
        scores -= np.median(scores, axis=0) / 2
        for _ in range(_GUESS_ROUNDS):
            guesses = softmax(_GUESS_SHARPNESS * scores / (scores.std() + 1e-9), axis=1)
            labels = np.vstack([targets, guesses]) - usual
            # What the others predict for each text, leaving out its own guess.
            scores = (labels - inverse @ labels / inverse.diagonal()[:, None])[count:]
            scores -= np.median(scores, axis=0) / 2
    return np.asarray(scores.argmax(axis=1))


def _similarity(texts: Sequence[Writing], local: Floats) -> Floats:
    similarity: Floats = local @ local.T
    if texts[0].language != ENGLISH:
        return similarity
    space = shipped_space()
    styles = space.styles([space.habits.columns(each.prose) for each in texts])
    vectors = np.stack([style.vector for style in styles])
    vectors = unit(vectors - vectors.mean(axis=0))
    return (1 - MODEL_SHARE) * similarity + MODEL_SHARE * (vectors @ vectors.T)


def _impostor_scores(similarity: Floats, problems: Sequence[Problem]) -> Floats:
    """How far each pair stands out among either side's similarities to all the other texts."""
    scores = np.zeros(len(problems))
    for number, (questioned, known, _) in enumerate(problems):
        rows = list(known)
        length = np.sqrt(max(similarity[np.ix_(rows, rows)].sum(), 1e-9))
        to_known = similarity[rows].sum(axis=0) / length
        others = np.setdiff1d(np.arange(len(similarity)), [questioned, *known])
        for side in (to_known[others], similarity[questioned, others]) if len(others) > 1 else ():
            scores[number] += (to_known[questioned] - side.mean()) / (side.std() + 1e-6) / 2
    return scores
