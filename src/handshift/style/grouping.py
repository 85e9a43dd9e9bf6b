"""One door to every method: paragraphs in, a group for each out."""

from dataclasses import dataclass

import numpy as np

from handshift.errors import HandshiftError
from handshift.models.archive import Floats, Integers
from handshift.style import brooke
from handshift.style.features import feature_sums
from handshift.style.prose import Prose
from handshift.style.settings import Settings

# The paper's search tries every span, so its time grows with the square of this.
MOST_BROOKE_PARAGRAPHS = 1500


@dataclass(frozen=True)
class Grouping:
    """A row a paragraph in each array. `vectors` are style summed over the paragraph's tokens."""

    labels: Integers
    vectors: Floats
    confidence: Floats | None = None
    probability: float | None = None
    false_alarm_rate: float | None = None


def group_paragraphs(prose: Prose, settings: Settings, name: str) -> Grouping:
    """A paragraph with no words of the author's goes with the one before it."""
    has_text = np.diff(prose.bounds) > 0
    if has_text.sum() < 2:
        return Grouping(np.zeros(len(has_text), np.intp), np.zeros((len(has_text), 1)))
    found = _group(prose.without_empty(), settings, name)
    source = np.maximum(np.cumsum(has_text) - 1, 0)
    return Grouping(
        found.labels[source],
        found.vectors[source] * has_text[:, None],
        None if found.confidence is None else found.confidence[source],
        found.probability,
        found.false_alarm_rate,
    )


def _group(prose: Prose, settings: Settings, name: str) -> Grouping:
    if settings.model:
        from handshift.style.adapted import group_by_adapted_model, load_model

        return group_by_adapted_model(prose, load_model(settings.model), settings)
    if settings.method == "learned":
        from handshift.style.learned import group_by_learned_style

        return group_by_learned_style(prose, settings)
    tokens = np.diff(prose.bounds)
    if len(tokens) > MOST_BROOKE_PARAGRAPHS:
        raise HandshiftError(
            f"{name}: has {len(tokens):,} paragraphs, and the method brooke takes at most "
            f"{MOST_BROOKE_PARAGRAPHS:,}. Use the default method."
        )
    sums = feature_sums(prose).standardised()
    search = brooke.find_insertion if settings.expect == "insertion" else brooke.find_groups
    return Grouping(search(sums, tokens, settings.distance), sums)
