"""A measured figure with its 95% interval, and the file in which the last ones are recorded."""

import json
from collections.abc import Iterable, Sequence
from math import sqrt
from pathlib import Path
from typing import Literal, NamedTuple

from handshift.metrics.verification import auc

RECORD = Path(__file__).with_name("figures.json")
_Z = 1.96

Better = Literal["higher", "lower"]


class Figure(NamedTuple):
    kind: str
    measure: str
    value: float
    low: float
    high: float
    cases: int
    better: Better
    #: The most that it may be, if it is a promise.
    ceiling: float | None = None

    def is_worse_than(self, earlier: "Figure") -> bool:
        """By more than the earlier one's sampling error."""
        return self.value < earlier.low if self.better == "higher" else self.value > earlier.high

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.0%} to {self.high:.0%})"


def share(
    kind: str, measure: str, outcomes: Iterable[bool], better: Better, ceiling: float | None = None
) -> Figure:
    """With Wilson's interval. Cases that share a writer are not independent, so it is narrow."""
    found = list(map(bool, outcomes))
    count, rate = len(found), sum(found) / len(found)
    middle = (rate + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
    half = _Z * sqrt(rate * (1 - rate) / count + _Z**2 / (4 * count**2)) / (1 + _Z**2 / count)
    return rounded(
        Figure(kind, measure, rate, middle - half, middle + half, count, better, ceiling)
    )


def area(kind: str, measure: str, is_same: Sequence[bool], scores: Sequence[float]) -> Figure:
    """The area under the ROC curve, with Hanley and McNeil's interval."""
    value, ones = auc(is_same, scores), sum(is_same)
    noughts = len(is_same) - ones
    spread = value * (1 - value) + (ones - 1) * (value / (2 - value) - value**2)
    spread += (noughts - 1) * (2 * value**2 / (1 + value) - value**2)
    half = _Z * sqrt(max(spread, 0) / (ones * noughts))
    return rounded(Figure(kind, measure, value, value - half, value + half, len(scores), "higher"))


def rounded(figure: Figure) -> Figure:
    value, low, high = (round(min(max(each, 0), 1), 3) for each in figure[2:5])
    return figure._replace(value=value, low=low, high=high)


def recorded(path: Path = RECORD) -> dict[str, list[Figure]]:
    stored = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {task: [Figure(*each) for each in figures] for task, figures in stored.items()}


def record(figures: dict[str, list[Figure]], path: Path = RECORD) -> None:
    """A figure to a line, so that a change shows in a diff."""
    tasks = (
        f'"{task}": [\n' + ",\n".join(map(json.dumps, each)) + "\n]"
        for task, each in (recorded(path) | figures).items()
    )
    path.write_text("{\n" + ",\n".join(tasks) + "\n}\n", encoding="utf-8")
