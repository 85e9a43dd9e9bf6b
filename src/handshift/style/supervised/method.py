"""Apply a model from `handshift train`: find the changes, then tell which authors return."""

from functools import partial
from math import ceil
from pathlib import Path

import numpy as np

from handshift.errors import HandshiftError
from handshift.models.archive import Arrays, Floats, Integers
from handshift.models.perceptron import Perceptron, sigmoid
from handshift.models.trees import tree_log_odds
from handshift.outputs import OutputKind
from handshift.style.calibration import flag_probability
from handshift.style.prose import read_prose
from handshift.style.segment.method import Grouping, Method
from handshift.style.segment.partition import MOST_AUTHORS
from handshift.style.settings import Settings
from handshift.style.supervised.boundaries import dense_view, left_units, standardised
from handshift.style.supervised.columns import FIRST, REPRESENTATIONS, Columns, representation
from handshift.style.supervised.cues import Cues, gather_cues
from handshift.style.supervised.metric import metric_similarity
from handshift.style.supervised.profiles import Encoder

FORMAT = ("style model", 1)
MODEL_FILE = OutputKind("model", rb"PK\x03\x04.{26}kind\.npy")
# A model keeps the encoder that it was fitted with, in arrays whose names start so.
ENCODER = "encoder."


def adapted_method(model: Arrays, path: Path) -> Method[Cues]:
    """The method that a model's arrays make. `path` is where they came from."""
    if (needed := representation(model)) not in REPRESENTATIONS:
        raise HandshiftError(
            f"{path}: needs the representation {needed[:40]!r}, which this release lacks. "
            "Upgrade Handshift."
        )
    try:
        own = (name for name in model if name.startswith(ENCODER))
        encoder = Encoder({name.removeprefix(ENCODER): model[name] for name in own})
        _change_log_odds(gather_cues(read_prose(["A trial.", "Its second unit."]), encoder), model)
        float(model["change_threshold"] + model["return_likeness"])
    except (KeyError, IndexError, ValueError, TypeError) as error:
        raise HandshiftError(f"{path}: the model is incomplete. Train it again.") from error
    return Method(
        partial(gather_cues, encoder=encoder),
        partial(_search, model),
        weights=(path,),
        notes=("A trained model may also respond to a change of topic.",),
    )


def document_evidence(log_odds: Floats) -> Floats:
    """What a document's boundaries together say about its having several authors."""
    return np.array([1, log_odds.max(), log_odds.mean(), np.log(len(log_odds))])


def _search(model: Arrays, cues: Cues, settings: Settings) -> Grouping:
    log_odds = _change_log_odds(cues, model)
    count = settings.author_count and min(settings.author_count, len(log_odds) + 1)
    fewest_changes = count - 1 if count else int(settings.expect != "any")
    may_change = count != 1
    probability = rate = None
    if "verdict_weights" in model:
        score = document_evidence(log_odds) @ model["verdict_weights"]
        threshold, vouched = _threshold(model["one_author_scores"], settings.false_alarm_rate)
        probability = flag_probability(float(score), max(threshold, 0))
        if settings.decides:
            rate, may_change = vouched, probability > 0.5
            fewest_changes = int(may_change)
    most_changes = (2 if settings.expect == "insertion" else len(log_odds)) * may_change
    found = np.count_nonzero(log_odds > model["change_threshold"])
    changes = np.zeros(len(log_odds), bool)
    changes[
        np.argsort(-log_odds, kind="stable")[: np.clip(found, fewest_changes, most_changes)]
    ] = True
    centred = cues.vectors - model["style_centre"] * cues.tokens
    authors = 2 if settings.expect == "insertion" else count
    labels = _assign_authors(centred, changes, float(model["return_likeness"]), authors)
    # A unit's place is as sure as the calls made at its two edges.
    sure = np.pad(sigmoid(np.where(changes, log_odds, -log_odds)), 1, constant_values=1)
    return Grouping(labels, cues.vectors, sure[:-1] * sure[1:], probability, rate)


def _change_log_odds(cues: Cues, model: Arrays) -> Floats:
    columns = Columns(cues, model)
    scores = [
        inputs @ model[f"linear{number}"][:-1] + model[f"linear{number}"][-1]
        for number, inputs in enumerate(columns.linear_inputs())
    ]
    if representation(model) != FIRST:
        left = left_units(cues.documents)
        scores.append(metric_similarity(dense_view(columns.views), left, model["metric"]))
    features = columns.features(scores)
    by_perceptron = Perceptron(model, "change")(standardised(features, model))[:, 0]
    return (tree_log_odds(model, features) + by_perceptron) / 2


def _threshold(one_author_scores: Floats, rate: float) -> tuple[float, float]:
    """The conformal threshold for `rate`, and the rate that so many documents can vouch for."""
    seen = len(one_author_scores)
    rank = min(ceil((seen + 1) * (1 - rate)), seen)
    return float(one_author_scores[rank - 1]), max(rate, round(1 / (seen + 1), 4))


def _assign_authors(
    vectors: Floats, changes: Integers, similarity: float, count: int | None
) -> Integers:
    """Each segment goes to the earlier author it is most like, if like enough, or a new one."""
    starts = np.flatnonzero([True, *changes])
    segments = np.add.reduceat(vectors, starts)
    authors, labels = [segments[0]], [0]
    for number, segment in enumerate(segments[1:], 1):
        cosines = (
            authors @ segment / (np.linalg.norm(authors, axis=1) * np.linalg.norm(segment) + 1e-9)
        )
        cosines[labels[-1]] = -np.inf
        must_be_new = count is not None and count - len(authors) >= len(segments) - number
        is_full = len(authors) >= (count or MOST_AUTHORS)
        if must_be_new or (cosines.max() < similarity and not is_full):
            authors.append(segment)
            labels.append(len(authors) - 1)
        else:
            labels.append(int(cosines.argmax()))
            authors[labels[-1]] = authors[labels[-1]] + segment
    return np.repeat(labels, np.diff([*starts, len(vectors)]))
