"""A growing set of word links in which no word is linked twice."""

from collections.abc import Iterable
from itertools import pairwise

from handshift.models.archive import Floats
from handshift.reuse.compare.edits import Link
from handshift.reuse.compare.excerpt import Excerpt
from handshift.reuse.matching.runs import Box
from handshift.text.words import Indices

LEAST_BELIEF, LEAST_BELIEF_TO_JOIN = 0.45, 0.5
#: The most words in a row that are replaced one for one just for filling the same slot.
LONGEST_SLOT = 3


class Links:
    def __init__(self, source: Excerpt, reused: Excerpt) -> None:
        self._source, self._reused = source, reused
        self.by_source: list[Link | None] = [None] * len(source)
        self.by_reused: list[Link | None] = [None] * len(reused)

    def in_order(self) -> list[Link]:
        return [link for at, link in enumerate(self.by_reused) if link and link.reused.start == at]

    def add(self, old: int, new: int) -> None:
        if self.by_source[old] is None and self.by_reused[new] is None:
            self.by_source[old] = self.by_reused[new] = Link(
                range(old, old + 1), range(new, new + 1)
            )

    def add_runs(self, runs: Iterable[Box]) -> None:
        for run in runs:
            for old, new in zip(*run, strict=True):
                self.add(old, new)

    def add_likeliest(self, beliefs: Floats, rows: Indices, columns: Indices) -> None:
        """One to one, likeliest first; then a free word may join its neighbour's link."""
        above = (beliefs >= LEAST_BELIEF).nonzero()
        likely = sorted(
            zip(
                (-beliefs[above]).tolist(),
                rows[above[0]].tolist(),
                columns[above[1]].tolist(),
                strict=True,
            )
        )
        for _, old, new in likely:
            self.add(old, new)
        for belief, old, new in likely * 2:
            if -belief >= LEAST_BELIEF_TO_JOIN:
                self._join(old, new)

    def fill_even_gaps(self) -> None:
        """Link word for word across each gap that has one length and is mostly the same words."""
        for before, after in _around_gaps(self.in_order()):
            old, new = _between(before, after)
            if len(old) == len(new) > 0 and (len(old) == 1 or self._is_reworded(old, new)):
                for pair in zip(old, new, strict=True):
                    self.add(*pair)

    def _is_reworded(self, old: range, new: range) -> bool:
        """Whether words were only swapped for others: none moved, and few in a row changed."""
        pairs = list(
            zip(
                self._source.forms[old.start : old.stop],
                self._reused.forms[new.start : new.stop],
                strict=True,
            )
        )
        changed = [pair for pair in pairs if pair[0] != pair[1]]
        pattern = "".join("=" if one == other else "x" for one, other in pairs)
        moved = {one for one, _ in changed} & {other for _, other in changed}
        return len(moved) <= len(changed) // 4 and "x" * (LONGEST_SLOT + 1) not in pattern

    def fill_slots(self) -> None:
        """Beside each link, link equal words, and gaps of one short length."""
        sizes = len(self._source), len(self._reused)
        ends = [Link(range(0), range(0)), *self.in_order(), Link(*(range(n, n) for n in sizes))]
        for before, after in _around_gaps(ends):
            old, new = before.source.stop, before.reused.stop
            while self._free_and_equal(old, new):
                self.add(old, new)
                old, new = old + 1, new + 1
            old_stop, new_stop = after.source.start, after.reused.start
            while self._free_and_equal(old_stop - 1, new_stop - 1):
                old_stop, new_stop = old_stop - 1, new_stop - 1
                self.add(old_stop, new_stop)
            if self._is_paraphrase(range(old, old_stop), range(new, new_stop)):
                self._set(Link(range(old, old_stop), range(new, new_stop)))
                continue
            # Beside a moved phrase, the gap in the source touches only one of the two links.
            size = new_stop - new
            for start in (old, old_stop - size):
                if self._is_slot(range(start, start + size), range(new, new_stop)):
                    for offset in range(size):
                        self.add(start + offset, new + offset)

    def _is_slot(self, old: range, new: range) -> bool:
        """Several words need a kept word on both sides, and no sentence may end among them."""
        if not 0 < len(old) <= LONGEST_SLOT or old.start < 0 or old.stop > len(self.by_source):
            return False
        beside = (
            self.by_source[max(0, old.start - 1) : old.start]
            + self.by_source[old.stop : old.stop + 1]
        )
        if any(self.by_source[old.start : old.stop]) or not all(beside):
            return False
        kept = self._equal(old.start - 1, new.start - 1) + self._equal(old.stop, new.stop)
        for excerpt, words in ((self._source, old), (self._reused, new)):
            opens = [*excerpt.opens_sentence[words.start : words.stop + 1].tolist(), True]
            if any(opens[1 : len(words)]) or (opens[0] and opens[len(words)]):
                return False
        return kept >= min(2, len(old))

    def _is_paraphrase(self, old: range, new: range) -> bool:
        """One word for two, between kept words of one sentence."""
        return (
            sorted((len(old), len(new))) == [1, 2]
            and self._equal(old.start - 1, new.start - 1)
            and self._equal(old.stop, new.stop)
            and not any(self.by_source[old.start : old.stop])
            and not self._source.opens_sentence[old.start : old.stop + 1].any()
            and not self._reused.opens_sentence[new.start : new.stop + 1].any()
        )

    def _set(self, link: Link) -> None:
        self.by_source[link.source.start : link.source.stop] = [link] * len(link.source)
        self.by_reused[link.reused.start : link.reused.stop] = [link] * len(link.reused)

    def _equal(self, old: int, new: int) -> bool:
        in_range = 0 <= old < len(self.by_source) and 0 <= new < len(self.by_reused)
        return in_range and self._source.forms[old] == self._reused.forms[new]

    def _free_and_equal(self, old: int, new: int) -> bool:
        return self._equal(old, new) and not self.by_source[old] and not self.by_reused[new]

    def _join(self, old: int, new: int) -> None:
        of_old, of_new = self.by_source[old], self.by_reused[new]
        link = of_old or of_new
        if not link or (of_old and of_new):
            return
        is_single = len(link.source) == len(link.reused) == 1
        if is_single and self._equal(link.source.start, link.reused.start):
            return  # A word that was kept stays kept.
        grown = Link(_with(link.source, old), _with(link.reused, new))
        if sum(map(len, grown)) == sum(map(len, link)) + 1 and min(map(len, grown)) == 1:
            self._set(grown)


def _around_gaps(links: list[Link]) -> list[tuple[Link, Link]]:
    """The neighbours that have unlinked reused words between them."""
    return [pair for pair in pairwise(links) if pair[0].reused.stop < pair[1].reused.start]


def _between(before: Link, after: Link) -> Link:
    return Link(
        range(before.source.stop, after.source.start), range(before.reused.stop, after.reused.start)
    )


def _with(words: range, word: int) -> range:
    return range(min(words.start, word), max(words.stop, word + 1))
