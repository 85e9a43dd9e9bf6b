"""The seam between measuring style and searching for groups.

A method pairs a representation, which turns prose into something measured, with a search, which
turns that into groups. Neither knows the other, so either can be replaced by one new file.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.prose import Prose
from handshift.style.settings import Settings

Measured = TypeVar("Measured")


@dataclass(frozen=True)
class Grouping:
    """A row a paragraph in each array. `vectors` are style summed over the paragraph's tokens."""

    labels: Integers
    vectors: Floats
    confidence: Floats | None = None
    probability: float | None = None
    false_alarm_rate: float | None = None
    miss_rate: float | None = None
    #: Whether, in texts like this one, the method can tell a stranger from the writer at all.
    has_power: bool = True


@dataclass(frozen=True)
class Method(Generic[Measured]):
    """Both steps are given two paragraphs or more, none of them empty."""

    represent: Callable[[Prose], Measured]
    search: Callable[[Measured, Settings], Grouping]
    #: The stored arrays that its answers depend on, for the signature.
    weights: tuple[Path, ...] = ()
    #: Cautions to show with every answer.
    notes: tuple[str, ...] = ()
    most_paragraphs: int | None = None
    #: Whether a flag that rests on an abstract, a list or the like is withdrawn.
    excuses_kinds: bool = False

    def group(self, prose: Prose, settings: Settings) -> Grouping:
        """A paragraph with no words of the author's goes with the one before it."""
        has_text = np.diff(prose.bounds) > 0
        if has_text.sum() < 2:
            return Grouping(np.zeros(len(has_text), np.intp), np.zeros((len(has_text), 1)))
        found = self.search(self.represent(prose.without_empty()), settings)
        source = np.maximum(np.cumsum(has_text) - 1, 0)
        return replace(
            found,
            labels=found.labels[source],
            vectors=found.vectors[source] * has_text[:, None],
            confidence=None if found.confidence is None else found.confidence[source],
        )
