"""All that a worker does for one essay once its matches are known."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from handshift.api.find_authors import analyse
from handshift.classroom.counting import with_shares
from handshift.classroom.evidence import authored
from handshift.classroom.findings import Brief, Findings
from handshift.classroom.given import with_given_roles
from handshift.classroom.result import CheckedDocument, CheckedPassage, Relation, content_id
from handshift.report.authors.verdict import verdict_words
from handshift.reuse.documents import describe_matches, prepare_document, without_weaker
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.result import Match, Passage
from handshift.spans import Span
from handshift.store.entries import Packed
from handshift.store.records import encode
from handshift.style.settings import Settings
from handshift.text.disguises import find_disguises
from handshift.text.document import Document
from handshift.text.words import split_words


class Other(NamedTuple):
    """A document that the essay matches."""

    file: str
    relation: Relation
    student: str | None
    private: bool
    matches: tuple[Match, ...]
    #: Whether they seem to come from a reading that both had.
    common: bool = False


class Essay(NamedTuple):
    """All that an essay's findings depend on, apart from the texts."""

    file: str
    digest: str
    student: str
    late: bool
    given: tuple[Span, ...]
    others: tuple[Other, ...]
    not_compared: tuple[str, ...]
    style: Settings


class Task(NamedTuple):
    essay: Essay
    text: Packed
    #: One for each of `essay.others`.
    other_texts: list[Packed]


class Examined(NamedTuple):
    brief: Brief
    findings: bytes


def examine(task: Task) -> Examined:
    essay = task.essay
    document = with_given_roles(task.text.unpack(), essay.given)
    authorship = analyse(document, essay.style)
    prepared = prepare_document(document, essay.given)
    found = sorted(
        _passages(task, document, prepared), key=lambda p: (p[1].reused, p[1].matched_file)
    )
    disguises = tuple(find_disguises(document.text))
    checked = CheckedDocument(
        file=essay.file,
        student=essay.student,
        late=essay.late,
        digest=essay.digest,
        words=len(split_words(document.text)),
        searched_words=len(prepared),
        characters=len(document.text),
        verdict=authorship.verdict,
        verdict_words=verdict_words(authorship.verdict),
        reason=authorship.reason,
        probability=authorship.probability,
        authored=authored(authorship),
        given_share=sum(span.length for span in essay.given) / max(1, len(document.text)),
        disguised_words=len({disguise.span for disguise in disguises}),
        warnings=document.warnings,
        not_compared=essay.not_compared,
        passages=(),
        set_aside=tuple(place for _, place in found if place.set_aside),
    )
    checked = with_shares(checked, (place for _, place in found if not place.set_aside))
    checked = replace(checked, share_before_review=checked.reused_share)
    findings = Findings(authorship, tuple(passage for passage, _ in found), disguises, essay.given)
    keys = prepared.words.keys.astype("<u8").tobytes() if found else b""
    return Examined(Brief(checked, keys), encode(findings))


def _passages(
    task: Task, document: Document, prepared: Prepared
) -> Iterator[tuple[Passage, CheckedPassage]]:
    # Where a whole class handed in one file, it is compared with that text once.
    alike: dict[tuple[bytes, tuple[Match, ...]], list[Other]] = defaultdict(list)
    for other, packed in zip(task.essay.others, task.other_texts, strict=True):
        alike[packed.content, other.matches].append(other)
    texts = {
        others[0].file: (Packed(others[0].file, content).unpack(), others)
        for (content, _), others in alike.items()
    }
    found = [(text, match) for text, others in texts.values() for match in others[0].matches]
    for passage, cover in describe_matches(document, prepared, without_weaker(found)):
        text, others = texts[passage.matched_file or ""]
        # The parts of a match that was cut at a quotation keep its id, like the other side.
        match = max(others[0].matches, key=lambda each: each.reused.overlap(passage.reused))
        for other in others:
            sides = [
                (task.essay.file, match.reused.of(document.text)),
                (other.file, match.source.of(text.text)),
            ]
            place = CheckedPassage(
                id=content_id(*sorted(sides)),
                matched_file=other.file,
                matched_student=other.student,
                relation=other.relation,
                kind=passage.kind,
                quoted=passage.quoted,
                cited=passage.cited,
                reused=passage.reused,
                source=passage.source,
                cover=cover,
                private=other.private,
                set_aside="common" if other.common and not passage.quoted else None,
            )
            yield replace(passage, matched_file=other.file), place
