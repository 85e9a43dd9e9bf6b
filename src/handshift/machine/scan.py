"""A multiscale scan: the run of paragraphs that is most surprising, and the paragraphs to mark.

A short run is one of many that were tried, so its p-value is multiplied by the number of such runs
that fit in the text. That keeps one rate for a document of any length.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handshift.machine.detector import Null
from handshift.models.archive import Floats, Integers

#: About 100 words. A shorter run is too like people's formulaic openings and conclusions.
FEWEST_TOKENS = 110
#: From each paragraph, runs are tried at lengths that grow by this factor.
_GROWTH = 1.15
#: Overlapping runs are tried too, so a part must be this much more surprising than the whole.
_RUN_COST = 1.0


class Run(NamedTuple):
    """Paragraphs `start:stop`, with the statistic and the expert that gave it."""

    surprise: float
    start: int
    stop: int
    expert: int


class Scan:
    """`scores` is (tokens, experts), and paragraph `i` has tokens `bounds[i]:bounds[i + 1]`."""

    def __init__(self, scores: Floats, bounds: Integers, null: Null) -> None:
        totals = np.vstack([np.zeros(scores.shape[1]), scores.cumsum(axis=0, dtype=np.float64)])
        self._sums = totals[bounds]
        self._starts, self._stops = _runs(bounds)
        tokens = bounds[self._stops] - bounds[self._starts]
        means = (self._sums[self._stops] - self._sums[self._starts]) / tokens[:, None]
        tries = np.log(bounds[-1] / tokens) + _RUN_COST * (tokens < bounds[-1])
        self._surprise = null.surprise(means, tokens) - tries[:, None]

    def best(self, is_taken: NDArray[np.bool_] | None = None) -> Run:
        """Of the runs that have no paragraph that is taken. With none, the surprise is -inf."""
        surprise = self._surprise
        if is_taken is not None:
            taken = np.append(0, is_taken.cumsum())
            is_free = taken[self._stops] == taken[self._starts]
            surprise = np.where(is_free[:, None], surprise, -np.inf)
        row, expert = np.unravel_index(surprise.argmax(), surprise.shape)
        start, stop = int(self._starts[row]), int(self._stops[row])
        return Run(float(surprise[row, expert]), start, stop, int(expert))

    def marked(self, threshold: float) -> NDArray[np.bool_]:
        """Every run over the threshold, each with the edges that fit it best."""
        is_marked = np.zeros(len(self._sums) - 1, bool)
        is_taken = is_marked.copy()
        while (run := self.best(is_taken)).surprise > threshold:
            start, stop = self._edges(run)
            is_marked[start:stop] = True
            is_taken[min(start, run.start) : max(stop, run.stop)] = True
        return is_marked

    def _edges(self, run: Run) -> tuple[int, int]:
        """The stretch with the largest sum that holds the run's best paragraph.

        The most surprising run is only the core of a passage, or has a person's paragraph to make
        up its length. A positive sum is nearer to a model's writing than to people's.
        """
        sums = self._sums[:, run.expert]
        core = run.start + int(np.diff(sums)[run.start : run.stop].argmax())
        return int(sums[: core + 1].argmin()), core + 1 + int(sums[core + 1 :].argmax())


def _runs(bounds: Integers) -> tuple[Integers, Integers]:
    """The starts and stops of the runs to try. The whole text is always one of them."""
    count = len(bounds) - 1
    steps = np.log(max(bounds[-1] / FEWEST_TOKENS, 1)) / np.log(_GROWTH)
    lengths = FEWEST_TOKENS * _GROWTH ** np.arange(int(steps) + 1)
    stops = bounds.searchsorted(bounds[:-1, None] + lengths)
    pairs = (np.arange(count)[:, None] * (count + 1) + stops)[stops <= count]
    return np.divmod(np.union1d(pairs, [count]), count + 1)
