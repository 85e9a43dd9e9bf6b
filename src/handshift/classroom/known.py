"""Comparing each student's essay with their earlier work, with the class as the population."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple, Protocol

from handshift.classroom.given import given_spans, with_given_roles
from handshift.classroom.pairs import Member
from handshift.classroom.result import KnownVerdict
from handshift.machine.result import Control
from handshift.progress import Track
from handshift.store.cache import Cache
from handshift.store.entries import Entry
from handshift.style.known.result import Verification
from handshift.submissions.model import AND
from handshift.text.document import Document
from handshift.text.words import Keys, split_words


class Case(NamedTuple):
    questioned: Document
    known: Sequence[Document]


class VerifyClass(Protocol):
    def __call__(
        self, cases: Sequence[Case], *, false_alarm_rate: float, track: Track
    ) -> list[Verification | None]: ...


#: Whether a student's earlier work reads like a model's, as their essay does.
EarlierControl = Callable[[Document, Sequence[Document]], Control]


def load_case(essay: Entry, known: Sequence[Entry], given: Keys) -> Case:
    def load(entry: Entry) -> Document:
        document = entry.document()
        return with_given_roles(document, given_spans(split_words(document.text), given))

    return Case(load(essay), list(map(load, known)))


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
        (name, [(e.name, e.digest, e.reader, e.roles) for e in (essay, *known.get(name, ()))])
        for name, essay in longest
    ]
    whole = cache.key(texts, sha256(given.tobytes()).hexdigest(), rate)
    keys = {essay.name: cache.key(whole, name) for name, essay in longest if known.get(name)}
    results = {file: cache.get(key, Verification) for file, key in keys.items()}
    if not all(results.values()):
        cases = [load_case(essay, known.get(name, ()), given) for name, essay in longest]
        found = verify(cases, false_alarm_rate=rate, track=track)
        for (_, essay), result in zip(longest, found, strict=True):
            if result:
                results[essay.name] = result
                cache.put(keys[essay.name], result)
    return {file: (keys[file], known_verdict(each)) for file, each in results.items() if each}


def known_verdict(result: Verification) -> KnownVerdict:
    is_judged = result.threshold is not None
    return KnownVerdict(result.verdict, is_judged, result.likelihood_ratio, result.known_authors)
