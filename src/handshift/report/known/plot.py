"""Where the questioned text falls among the writer's own texts and other people's."""

from typing import NamedTuple

from handshift.style.known.result import Verification

_MARGIN = 0.04


class Row(NamedTuple):
    """Places run from 0, least like the known writing, to 1."""

    label: str
    #: Where nine in ten such texts would fall.
    band: tuple[float, float]
    dots: list[float]


class Plot(NamedTuple):
    own: Row
    others: Row
    questioned: float
    threshold: float


def verification_plot(result: Verification) -> Plot | None:
    own, others = result.own_range, result.others_range
    if result.score is None or result.threshold is None or own is None or others is None:
        return None
    known = [each.similarity for each in result.known if each.similarity is not None]
    values = [result.score, result.threshold, *own, *others, *known, *result.others]
    low, width = min(values), max(values) - min(values)

    def place(score: float) -> float:
        return round(_MARGIN + (1 - 2 * _MARGIN) * (score - low) / width, 4)

    return Plot(
        Row("This writer", (place(own[0]), place(own[1])), list(map(place, known))),
        Row("Other people", (place(others[0]), place(others[1])), list(map(place, result.others))),
        place(result.score),
        place(result.threshold),
    )
