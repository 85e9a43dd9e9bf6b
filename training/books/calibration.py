"""The scores that texts by one writer reach, and the thresholds that follow."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from handshift.metrics.bcubed import bcubed
from handshift.models.archive import Arrays
from handshift.style.segment.rolling.contrast import Pairs, pair_groups
from handshift.style.segment.rolling.search import Search
from handshift.style.segment.rolling.verdict import RATES, likeliest_count, score_of
from training.books.cases import DOZEN, ONE, OWN_OTHER, Case

#: The bar for a further hand is the lowest that leaves this share of two-handed texts well divided.
_WELL_DIVIDED, _GOOD_BCUBED = 0.93, 0.8
#: In blocks. A band has too few texts for its own tail, so it only places a shared one.
_BANDS, _USUAL_SHARE = (38, 62, 110, 200, 360), 0.85


@dataclass(frozen=True)
class Searched:
    """A case's groupings by their number of hands, and the BCubed F of each."""

    kind: str
    blocks: int
    pairs: dict[int, Pairs]
    merits: dict[int, float]


def search_case(case: Case) -> Searched:
    groupings, truth = Search(case.units).groupings(), case.hands.tolist()
    return Searched(
        case.kind,
        int(case.units.bounds[-1]),
        {count: pair_groups(case.units, labels) for count, labels in groupings.items()},
        {count: bcubed(truth, labels.tolist()).f for count, labels in groupings.items()},
    )


def calibrate(family: str, searched: Sequence[Searched]) -> Arrays:
    """The family's arrays in the calibration's file."""
    searched = [each for each in searched if each.pairs]
    kinds = np.array([each.kind for each in searched])
    scores = np.array([score_of(each.pairs, family) for each in searched])
    lengths, is_one = np.log([each.blocks for each in searched]), kinds == ONE
    bands = np.digitize(np.exp(lengths), _BANDS)
    rows = [is_one & (bands == band) for band in np.unique(bands[is_one])]
    middles = np.array([lengths[each].mean() for each in rows])
    usual = np.array([np.quantile(scores[each], _USUAL_SHARE) for each in rows])
    spreads = usual - [np.median(scores[each]) for each in rows]
    # Whole novels come from a dozen authors, who vary less than novelists at large do.
    spreads = spreads.clip(np.median(spreads))
    scores = (scores - np.interp(lengths, middles, usual)) / np.interp(lengths, middles, spreads)
    is_clear = kinds != OWN_OTHER
    odds = LogisticRegression(C=100, class_weight="balanced")
    odds.fit(scores[is_clear, None], kinds[is_clear] != ONE)
    two_handed = [
        each
        for each in searched
        if each.kind not in (ONE, OWN_OTHER, DOZEN) and each.merits[2] > _GOOD_BCUBED
    ]

    def well_divided(bar: float) -> float:
        merits = [each.merits[likeliest_count(each.pairs, bar)] for each in two_handed]
        return float(np.mean(np.array(merits) > _GOOD_BCUBED))

    bars = np.arange(0, 1.5, 0.01)
    further = bars[bisect_left(bars, _WELL_DIVIDED, key=well_divided)]
    return {
        f"{family}_lengths": np.exp(middles),
        f"{family}_usual": usual,
        f"{family}_spreads": spreads,
        f"{family}_margins": np.quantile(scores[is_one], 1 - np.array(RATES)),
        f"{family}_odds": np.append(odds.intercept_, odds.coef_),
        f"{family}_further": np.array(further),
    }
