"""Aligning the candidate pairs of a class. Two classmates are aligned once, for both."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from handshift.classroom.result import Assumed
from handshift.parallel.executor import Executor
from handshift.parallel.isolation import Failure
from handshift.progress import Track
from handshift.reuse.locate.alignment import locate
from handshift.reuse.paratext import Excuse, Located, Searchable, locate_apart_from_paratext
from handshift.reuse.result import Match
from handshift.spans import Span
from handshift.store.cache import Cache
from handshift.store.entries import Entry, Packed

#: A task gets about this much packed text to align with one text: a few seconds' work at most.
BYTES_PER_TASK = 500_000

Text = tuple[Packed, tuple[Span, ...]]


class _Partner(NamedTuple):
    text: Text
    is_the_source: bool
    is_classmate: bool


#: A text, the others to align it with, and whether to look for rewording.
Task = tuple[Text, list[_Partner], bool]


@dataclass(eq=False)
class Member:
    """An essay or a source, with the matches found for it and the documents that failed it."""

    entry: Entry
    #: Empty for a source.
    students: tuple[str, ...] = ()
    #: Whether they are only a guess.
    is_guessed: bool = False
    given: tuple[Span, ...] = ()
    assumed: tuple[Assumed, ...] = ()
    matches: "dict[Member, list[Match]]" = field(default_factory=dict, repr=False)
    excuses: "dict[Member, list[Excuse]]" = field(default_factory=dict, repr=False)
    not_compared: list[str] = field(default_factory=list)

    @property
    def is_essay(self) -> bool:
        return bool(self.students)

    def is_classmate(self, other: "Member") -> bool:
        return other.is_essay and set(self.students).isdisjoint(other.students)

    @property
    def identity(self) -> tuple[object, ...]:
        """All that an alignment depends on. The extension decides how the bytes are read."""
        entry, extension = self.entry, self.entry.name.rpartition(".")[2].lower()
        return entry.digest, entry.reader, extension, entry.roles, self.is_essay, self.given

    def text(self) -> Text:
        return self.entry.packed(), self.given

    def matched(self) -> "list[tuple[Member, list[Match]]]":
        """The matches in an order that does not depend on which task finished first."""
        return sorted(
            self.matches.items(), key=lambda item: (item[0].entry.name, item[0].entry.path)
        )


class Pair(NamedTuple):
    essay: Member
    other: Member

    @classmethod
    def of_classmates(cls, one: Member, another: Member) -> "Pair":
        """In an order that depends on their contents, so that renaming changes no result."""
        return cls(*sorted((one, another), key=lambda each: (each.entry.digest, each.entry.name)))


def align_pairs(
    pairs: Iterable[Pair], reworded: bool, executor: Executor, cache: Cache, track: Track
) -> None:
    """Fill in the essays' `matches`, `excuses` and `not_compared`. Twin files are aligned once."""
    keys = {pair: cache.key(pair.essay.identity, pair.other.identity, reworded) for pair in pairs}
    waiting = defaultdict(list)
    for pair, key in keys.items():
        if (stored := cache.get(key, Located)) is None:
            waiting[key].append(pair)
        else:
            _record(pair, stored)
    aligned = _aligned([alike[0] for alike in waiting.values()], reworded, executor)
    for first, found in track(aligned, "Aligning", len(waiting)):
        if not isinstance(found, Failure):
            cache.put(keys[first], found)
        for pair in waiting[keys[first]]:
            if isinstance(found, Failure):
                pair.essay.not_compared.append(pair.other.entry.name)
                pair.other.not_compared.append(pair.essay.entry.name)
            else:
                _record(pair, found)


def _record(pair: Pair, found: Located) -> None:
    for one, other, (matches, excuses) in ((*pair, found), (*pair[::-1], found.mirrored())):
        if one.is_essay and matches:
            one.matches[other] = matches
        if one.is_essay and excuses:
            one.excuses[other] = excuses


def _aligned(
    pairs: Sequence[Pair], reworded: bool, executor: Executor
) -> Iterator[tuple[Pair, Located | Failure]]:
    """Each pair's matches, or its Failure. A failed task is tried again pair by pair."""
    retries: list[Pair] = []
    for batch, results in executor.run(_align, _tasks(pairs, reworded, BYTES_PER_TASK)):
        if not isinstance(results, Failure):
            yield from zip(batch, results, strict=True)
        else:
            retries += batch
    for (pair,), results in executor.run(_align, _tasks(retries, reworded, 0)):
        yield pair, results if isinstance(results, Failure) else results[0]


def _tasks(pairs: Sequence[Pair], reworded: bool, size: int) -> Iterator[tuple[list[Pair], Task]]:
    # Preparing a text costs more than aligning it, so a pair goes with the one that saves more.
    uses, by_hub = Counter(member for pair in pairs for member in pair), defaultdict(list)
    for pair in pairs:
        other, hub = sorted(pair, key=lambda each: (each.entry.words or 0) * (1 - 1 / uses[each]))
        by_hub[hub].append((pair, other))
    for hub, own in by_hub.items():
        text = hub.text()
        batch, partners, filled = [], [], 0
        for pair, other in own:
            partner = _Partner(other.text(), other is pair.other, pair.other.is_essay)
            batch.append(pair)
            partners.append(partner)
            filled += len(partner.text[0].content) + len(text[0].content)
            if filled > size or pair is own[-1][0]:
                yield batch, (text, partners, reworded)
                batch, partners, filled = [], [], 0


def _align(task: Task) -> list[Located]:
    (packed, given), partners, reworded = task
    hub = Searchable(packed.unpack(), given)
    results = []
    for (other, other_given), is_the_source, is_classmate in partners:
        partner = Searchable(other.unpack(), other_given)
        source, essay = (partner, hub) if is_the_source else (hub, partner)
        # A summary has a direction, and we make no claim about which classmate copied.
        search = partial(locate, summaries=not is_classmate, reworded=reworded)
        results.append(locate_apart_from_paratext(source, essay, search))
    return results
