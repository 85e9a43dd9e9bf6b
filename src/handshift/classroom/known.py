"""Comparing each student's essay with their earlier work, with the class as the population."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple, Protocol

from handshift.classroom.given import given_spans, with_given_roles
from handshift.classroom.pairs import Member
from handshift.classroom.result import KnownVerdict
from handshift.progress import Track
from handshift.store.cache import Cache
from handshift.store.entries import Entry
from handshift.style.known.result import Verification
from handshift.style.settings import LOWEST_RATE
from handshift.submissions.model import AND
from handshift.text.document import Document
from handshift.text.words import Keys, split_words

#: The share of a student's false-alarm rate that goes to the weaker test, of the essay alone.
_ALONE_SHARE = 0.25


def split_rate(rate: float) -> tuple[float, float]:
    """For a student with earlier work: the rates of the test of the essay alone, and against it."""
    alone = max(LOWEST_RATE, round(_ALONE_SHARE * rate, 6))
    return alone, max(LOWEST_RATE, round(rate - alone, 6))


class Case(NamedTuple):
    questioned: Document
    known: Sequence[Document]


class VerifyClass(Protocol):
    def __call__(
        self, cases: Sequence[Case], *, false_alarm_rate: float, track: Track
    ) -> list[Verification | None]: ...


def verify_students(
    essays: Sequence[Member],
    known: Mapping[str, list[Entry]],
    given: Keys,
    rate: float,
    verify: VerifyClass,
    cache: Cache,
    track: Track,
) -> dict[str, tuple[str, KnownVerdict]]:
    """For the longest file of each student with earlier work, its result's key and verdict."""
    if not known:
        return {}
    by_length = sorted(essays, key=lambda essay: essay.entry.words or 0)
    longest = sorted({AND.join(essay.students): essay.entry for essay in by_length}.items())
    texts = [
        (name, [(each.name, each.digest, each.reader) for each in (essay, *known.get(name, ()))])
        for name, essay in longest
    ]
    whole = cache.key(texts, sha256(given.tobytes()).hexdigest(), rate)
    keys = {essay.name: cache.key(whole, name) for name, essay in longest if known.get(name)}
    results = {file: cache.get(key, Verification) for file, key in keys.items()}

    def load(entry: Entry) -> Document:
        document = entry.document()
        return with_given_roles(document, given_spans(split_words(document.text), given))

    if not all(results.values()):
        cases = [Case(load(e), list(map(load, known.get(name, ())))) for name, e in longest]
        found = verify(cases, false_alarm_rate=rate, track=track)
        for (_, essay), result in zip(longest, found, strict=True):
            if result:
                results[essay.name] = result
                cache.put(keys[essay.name], result)
    return {file: (keys[file], known_verdict(each)) for file, each in results.items() if each}


def known_verdict(result: Verification) -> KnownVerdict:
    return KnownVerdict(result.verdict, result.threshold is not None, result.likelihood_ratio)
