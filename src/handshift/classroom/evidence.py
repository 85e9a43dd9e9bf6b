"""Both kinds of evidence about one document, and where they agree."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handshift.reuse.result import Passage, Reuse
from handshift.spans import Span
from handshift.style.result import AttributedParagraph, Authorship
from handshift.text.document import Document
from handshift.text.words import Indices, split_words

Relation = Literal["source", "classmate"]

#: A run coincides with a source when this much of it is matched, and this little of a neighbour.
MOSTLY, HARDLY = 0.5, 0.25


class Coincidence(NamedTuple):
    """Paragraphs that read differently from their neighbours, and the sources that they match."""

    run: tuple[AttributedParagraph, ...]
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Evidence:
    """Either analysis may be missing. `classmates` are the matched files that are not sources."""

    document: Document
    authorship: Authorship | None = None
    reuse: Reuse | None = None
    classmates: Collection[str] = ()
    given: tuple[Span, ...] = ()

    @property
    def passages(self) -> tuple[Passage, ...]:
        return self.reuse.passages if self.reuse else ()

    def relation(self, passage: Passage) -> Relation:
        return "classmate" if passage.matched_file in self.classmates else "source"

    def unquoted(self, relation: Relation) -> list[Passage]:
        return [p for p in self.passages if not p.quoted and self.relation(p) == relation]

    def covered(self, passages: Iterable[Passage]) -> NDArray[np.bool_]:
        """For each character, whether it is in one of the passages."""
        covered = np.zeros(len(self.document.text), bool)
        for passage in passages:
            covered[passage.reused.start : passage.reused.end] = True
        return covered

    @property
    def word_count(self) -> int:
        return len(self._word_starts)

    def words_in(self, passages: Iterable[Passage]) -> int:
        """How many words the passages cover together."""
        total = done = 0
        for span in sorted(passage.reused for passage in passages):
            first, stop = np.searchsorted(self._word_starts, (span.start, span.end)).tolist()
            total += max(0, stop - max(first, done))
            done = max(done, stop)
        return total

    def words_by_file(self, relation: Relation) -> dict[str, int]:
        """The words that match each file outside quotations, most first."""
        by_file = defaultdict(list)
        for passage in self.unquoted(relation):
            by_file[passage.matched_file or "the source"].append(passage)
        counts = ((file, self.words_in(passages)) for file, passages in by_file.items())
        return dict(sorted(counts, key=lambda item: (-item[1], item[0])))

    @cached_property
    def _word_starts(self) -> Indices:
        return split_words(self.document.text).starts

    @cached_property
    def coincidences(self) -> tuple[Coincidence, ...]:
        """A classmate's text does not count: that would be a claim about who copied.

        Nor is it enough that a passage lies in some group. The match must stop where the style
        changes, which also holds when the borrowed part is the larger one.
        """
        passages = self.unquoted("source")
        if not (passages and self.authorship and self.authorship.verdict == "several-authors"):
            return ()
        covered, runs = self.covered(passages), self.authorship.runs
        shares = [
            sum(covered[each.start : each.end].sum() for each in run)
            / max(1, sum(len(each.text) for each in run))
            for run in runs
        ]
        return tuple(
            Coincidence(run, tuple(p for p in passages if p.reused.overlap(span_of(run))))
            for place, run in enumerate(runs)
            if shares[place] >= MOSTLY and min(shares[max(0, place - 1) : place + 2]) <= HARDLY
        )


def span_of(run: tuple[AttributedParagraph, ...]) -> Span:
    return Span(run[0].start, run[-1].end)
