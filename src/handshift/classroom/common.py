"""Passages that two classmates share because both repeat a reading that we were not given.

Students who answer one reading take its sentences, often without quotation marks. Such a sentence
shows itself in the rest of the class: someone quotes it, or others have pieces of it. A student's
own prose does not, so a copy of it has many phrases that only the copiers have.

The limits were chosen on the training essays of `benchmarks.check.classmates`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from handshift.classroom.pairs import Member, Pair
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.quoting import quotations
from handshift.reuse.result import Match
from handshift.spans import Span
from handshift.store.cache import Cache
from handshift.text.words import Words, ngram_keys, split_words

PHRASE_WORDS = 3
#: A close copy with this many shared phrases is always reported, and so is a loose one with these.
MOST_PHRASES_IF_CLOSE, MOST_PHRASES = 55, 80
#: Or one with this many words on each side.
MOST_WORDS = 200
#: A student may take this much of a reading whole. Others who have more are copiers too.
SENTENCE_PHRASES = 25
#: How many of two students' phrases the rest of the class may lack, usually and at most.
FEW_OWN, MOST_OWN = 12, 25
_LONGEST_WORD = 12


class _Shared(NamedTuple):
    phrases: frozenset[int]
    #: Whether the phrases are half of the longer side, or one side is the other less some words.
    is_close: bool


@dataclass
class _Uses:
    """What the class does with some phrases."""

    holders: dict[int, set[tuple[str, ...]]] = field(default_factory=lambda: defaultdict(set))
    quoted: set[int] = field(default_factory=set)


def common_pairs(essays: Sequence[Member], cache: Cache) -> set[Pair]:
    """The classmates, in both orders, all of whose matches seem to be a reading's."""
    places = {essay: place for place, essay in enumerate(essays)}
    inputs = [
        (
            e.entry.name,
            e.identity,
            e.students,
            [(places[o], m) for o, m in e.matched() if o.is_essay],
        )
        for e in essays
    ]

    def find() -> list[tuple[int, int]]:
        return [(places[one], places[other]) for one, other in _common_pairs(essays)]

    found = cache.recall(list[tuple[int, int]], find, inputs)
    return {Pair(essays[one], essays[other]) for one, other in found}


def _common_pairs(essays: Sequence[Member]) -> set[Pair]:
    pairs = dict(_pairs_with_short_matches(essays))
    if not pairs:
        return set()
    uses = _uses(essays, {p for shared in pairs.values() for each in shared for p in each.phrases})
    class_size = len({essay.students for essay in essays})
    own = {pair: [_own_phrases(e, pair, uses, class_size) for e in pairs[pair]] for pair in pairs}
    in_the_class = {
        pair: [n < min(FEW_OWN, len(e.phrases) / 3) for e, n in zip(shared, own[pair], strict=True)]
        for pair, shared in pairs.items()
    }
    partners = defaultdict(set)
    for one, other in (pair for pair in pairs if any(in_the_class[pair])):
        partners[one].add(other.students)
        partners[other].add(one.students)
    common = set()
    for pair, shared in pairs.items():
        one, other = pair
        # Those who are seen to take from the reading elsewhere get the benefit of the doubt. One
        # is enough for a loose match, which is what two who each reword a text end up with.
        takers = bool(partners[one] - {other.students}) + bool(partners[other] - {one.students})
        explained = (
            is_known or takers > each.is_close
            for each, is_known in zip(shared, in_the_class[pair], strict=True)
        )
        if sum(own[pair]) < MOST_OWN and all(explained):
            common |= {pair, Pair(other, one)}
    return common


def _own_phrases(shared: _Shared, pair: Pair, uses: _Uses, class_size: int) -> int:
    """How many of the phrases nobody quotes, and only those have who share the whole passage."""
    held = Counter(student for phrase in shared.phrases for student in uses.holders[phrase])
    sharers = {student for student, count in held.items() if 2 * count > len(shared.phrases)}
    if len(shared.phrases) < SENTENCE_PHRASES and 2 * len(sharers) <= class_size:
        sharers = set()
    sharers |= {pair.essay.students, pair.other.students}
    return sum(uses.holders[phrase] <= sharers for phrase in shared.phrases - uses.quoted)


def _pairs_with_short_matches(essays: Sequence[Member]) -> Iterator[tuple[Pair, list[_Shared]]]:
    @lru_cache(maxsize=64)
    def words_of(essay: Member) -> Words:
        return Prepared(essay.entry.document().text, essay.given).words

    def short(pair: Pair, match: Match) -> _Shared | None:
        if min(match.reused.length, match.source.length) > MOST_WORDS * _LONGEST_WORD:
            return None
        sides = _part(words_of(pair.essay), match.reused), _part(words_of(pair.other), match.source)
        here, there = map(_phrases, sides)
        both, (shorter, longer) = (
            frozenset(here) & frozenset(there),
            sorted(map(len, (here, there))),
        )
        kept = LCSseq.similarity(*(side.stems.tolist() for side in sides))
        is_close = 2 * len(both) >= longer or kept >= 0.9 * min(map(len, sides))
        most = MOST_PHRASES_IF_CLOSE if is_close else MOST_PHRASES
        return _Shared(both, is_close) if len(both) < most and shorter < MOST_WORDS else None

    for essay in essays:
        for other, matches in essay.matches.items():
            if essay.is_classmate(other) and essay.entry.name < other.entry.name:
                shared = [short(Pair(essay, other), match) for match in matches]
                if all(shared):
                    yield Pair(essay, other), list(filter(None, shared))


def _uses(essays: Sequence[Member], wanted: set[int]) -> _Uses:
    uses = _Uses()
    for essay in essays:
        document = essay.entry.document()
        words = split_words(document.text)
        held = wanted.intersection(_phrases(words))
        for phrase in held:
            uses.holders[phrase].add(essay.students)
        for span in quotations(document) if held - uses.quoted else ():
            uses.quoted |= held.intersection(_phrases(_part(words, span)))
    return uses


def _part(words: Words, span: Span) -> Words:
    return words[words.within(span)]


def _phrases(words: Words) -> list[int]:
    return list(ngram_keys(words.stems, PHRASE_WORDS).tolist())
