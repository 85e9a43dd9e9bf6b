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

from handshift.classroom.pairs import Member, Pair
from handshift.reuse.documents import prepare_document
from handshift.reuse.quoting import quotations
from handshift.reuse.result import Match
from handshift.spans import Span
from handshift.text.words import Words, ngram_keys

PHRASE_WORDS = 3
#: A passage with this many shared phrases, or this many words on each side, is always reported.
MOST_PHRASES, MOST_WORDS = 55, 130
#: A student may take this much of a reading whole. Others who have more are copiers too.
SENTENCE_PHRASES = 25
#: How many phrases the rest of the class may lack: in a close copy, and in a loose one or in all.
MOST_OWN_IF_CLOSE, MOST_OWN = 12, 25
_LONGEST_WORD = 12


class _Shared(NamedTuple):
    phrases: frozenset[int]
    #: Whether the phrases make up half of the longer side.
    is_close: bool


@dataclass
class _Uses:
    """What the class does with some phrases."""

    holders: dict[int, set[str | None]] = field(default_factory=lambda: defaultdict(set))
    quoted: set[int] = field(default_factory=set)


def common_pairs(essays: Sequence[Member]) -> set[Pair]:
    """The classmates, in both orders, all of whose matches seem to be a reading's."""
    pairs = dict(_pairs_with_short_matches(essays))
    if not pairs:
        return set()
    everything = [each for shared in pairs.values() for each in shared]
    uses = _uses(essays, {phrase for each in everything for phrase in each.phrases})
    has_reading = any(2 * len(e.phrases & uses.quoted) > len(e.phrases) for e in everything)
    class_size = len({essay.student for essay in essays})
    common = set()
    for pair, shared in pairs.items():
        own = [_own_phrases(each, pair, uses, class_size) for each in shared]
        if sum(own) < MOST_OWN and all(map(_is_reading, shared, own, [has_reading] * len(own))):
            common |= {pair, Pair(pair.other, pair.essay)}
    return common


def _is_reading(shared: _Shared, own: int, has_reading: bool) -> bool:
    is_in_the_class = 2 * own < len(shared.phrases)
    if shared.is_close:
        return is_in_the_class and own < MOST_OWN_IF_CLOSE
    # Two who reword one text end up less alike than one who rewords the other.
    return is_in_the_class or has_reading


def _own_phrases(shared: _Shared, pair: Pair, uses: _Uses, class_size: int) -> int:
    """How many of the phrases nobody quotes, and only those have who share the whole passage."""
    held = Counter(student for phrase in shared.phrases for student in uses.holders[phrase])
    sharers = {student for student, count in held.items() if 2 * count > len(shared.phrases)}
    if len(shared.phrases) < SENTENCE_PHRASES and 2 * len(sharers) <= class_size:
        sharers = set()
    sharers |= {pair.essay.student, pair.other.student}
    return sum(uses.holders[phrase] <= sharers for phrase in shared.phrases - uses.quoted)


def _pairs_with_short_matches(essays: Sequence[Member]) -> Iterator[tuple[Pair, list[_Shared]]]:
    @lru_cache(maxsize=64)
    def words_of(essay: Member) -> Words:
        return prepare_document(essay.entry.document(), essay.given).words

    def short(pair: Pair, match: Match) -> _Shared | None:
        if min(match.reused.length, match.source.length) > MOST_WORDS * _LONGEST_WORD:
            return None
        here = _phrases(words_of(pair.essay), match.reused)
        there = _phrases(words_of(pair.other), match.source)
        both, (shorter, longer) = (
            frozenset(here) & frozenset(there),
            sorted(map(len, (here, there))),
        )
        is_short = len(both) < MOST_PHRASES and shorter < MOST_WORDS
        return _Shared(both, 2 * len(both) >= longer) if is_short else None

    for essay in essays:
        for other, matches in essay.matches.items():
            if other.is_essay and essay.entry.name < other.entry.name:
                shared = [short(Pair(essay, other), match) for match in matches]
                if all(shared):
                    yield Pair(essay, other), list(filter(None, shared))


def _uses(essays: Sequence[Member], wanted: set[int]) -> _Uses:
    uses = _Uses()
    for essay in essays:
        document = essay.entry.document()
        words = prepare_document(document, essay.given).words
        for phrase in wanted.intersection(_phrases(words, Span(0, len(document.text)))):
            uses.holders[phrase].add(essay.student)
        for span in quotations(document):
            uses.quoted |= wanted.intersection(_phrases(words, span))
    return uses


def _phrases(words: Words, span: Span) -> list[int]:
    return list(ngram_keys(words.stems[words.within(span)], PHRASE_WORDS).tolist())
