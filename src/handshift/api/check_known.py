"""Comparing each student's essay with their earlier work, with the class as the population."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from handshift.api.verify import Case, verify_class
from handshift.classroom.given import given_spans, with_given_roles
from handshift.classroom.pairs import Member
from handshift.classroom.result import KnownVerdict
from handshift.progress import Track
from handshift.report.known.wording import VERDICTS
from handshift.store.entries import Entry
from handshift.store.journal import Journal
from handshift.store.records import Records, encode
from handshift.style.known.result import Verification
from handshift.text.document import Document
from handshift.text.words import Keys, split_words


def verify_students(
    essays: Sequence[Member],
    known: Mapping[str, list[Entry]],
    given: Keys,
    rate: float,
    records: Records,
    journal: Journal,
    track: Track,
) -> dict[str, str]:
    """For the longest file of each student with earlier work, the key of its stored result."""
    if not known:
        return {}
    by_length = sorted(essays, key=lambda essay: essay.entry.words or 0)
    longest = sorted({essay.student or "": essay.entry for essay in by_length}.items())
    texts = [
        (
            student,
            [(each.name, each.digest, each.reader) for each in (essay, *known.get(student, ()))],
        )
        for student, essay in longest
    ]
    whole = journal.key(texts, sha256(given.tobytes()).hexdigest(), rate)
    keys: dict[str, str] | None = journal.get(whole)
    if keys is not None and all(map(records.is_whole, keys.values())):
        return keys

    def load(entry: Entry) -> Document:
        document = entry.document()
        return with_given_roles(document, given_spans(split_words(document.text), given))

    cases = [
        Case(student, load(essay), list(map(load, known.get(student, ()))))
        for student, essay in longest
    ]
    keys = {}
    results = verify_class(cases, false_alarm_rate=rate, track=track)
    for (_, essay), result in zip(longest, results, strict=True):
        if result:
            data = encode(result)
            keys[essay.name] = sha256(data).hexdigest()[:32]
            records.put(keys[essay.name], data)
    journal.put(whole, keys)
    return keys


def known_verdict(result: Verification) -> KnownVerdict:
    return KnownVerdict(result.verdict, VERDICTS[result.verdict], result.threshold is not None)
