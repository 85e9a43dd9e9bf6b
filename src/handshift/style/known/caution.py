"""How far the threshold is lowered where the regression alone flags too many honest texts.

Both allowances were chosen on cross-validation over the training authors, and are in spreads.
"""

import numpy as np

from handshift.models.archive import Floats
from handshift.style.known.evidence import (
    COHERENCE,
    KNOWN_FAMILIARITY,
    KNOWN_KINSHIP,
    LOG_KNOWN_TEXTS,
    LOG_KNOWN_TOKENS,
)

TWO_KNOWN, UNFAMILIAR_KIND = 0.2, 0.7


def caution(circumstances: Floats) -> Floats:
    """A value for each row. The method without a model has no allowances."""
    given = circumstances.T
    if len(given) <= KNOWN_FAMILIARITY:
        return np.zeros(len(circumstances))
    # One pair of essays is a poor guide to how much their writer varies.
    has_two = np.isclose(given[LOG_KNOWN_TEXTS], np.log(2))
    two = has_two * np.interp(given[LOG_KNOWN_TOKENS], [6.5, 7.2], [0, 1])
    # A familiar kind of writing resembles one training corpus, and drifts in the known directions.
    kinship = given[KNOWN_KINSHIP].clip(1e-9)
    familiar = kinship.max(axis=0) / kinship.sum(axis=0) + 4 * (given[KNOWN_FAMILIARITY] - 0.48)
    # An unfamiliar kind is a danger only if the known texts are unlike each other too.
    varied = np.interp(given[COHERENCE], [0.1, 0.2], [1, 0])
    unfamiliar = np.interp(familiar, [0.5, 0.7], [1, 0]) * varied
    allowance: Floats = TWO_KNOWN * two + UNFAMILIAR_KIND * unfamiliar
    return allowance
