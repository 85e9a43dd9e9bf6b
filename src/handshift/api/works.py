"""The works in a stored report or index, so that one student's can be gathered from several."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from handshift.api.reports import open_report
from handshift.store.index import open_to_list
from handshift.submissions.model import AND, Submission
from handshift.submissions.ties import TIES, Tie, tie_between
from handshift.text.document import Document

__all__ = ["TIES", "Tie", "Work", "texts_in", "works_in"]


class Work(NamedTuple):
    file: str
    #: What its class calls its student or group.
    student: str
    submission: Submission
    words: int | None = None
    #: That of an essay in a report.
    id: str = ""
    #: Whether it is its student's only by a weak guess.
    is_doubtful: bool = False
    #: Whether a check was given it as earlier work. A report does not keep its text.
    is_earlier: bool = False

    @property
    def digest(self) -> str:
        return self.submission.digest

    @property
    def is_a_groups(self) -> bool:
        return len(self.submission.authors) > 1

    def tie(self, other: "Work", *, in_one_class: bool = False) -> Tie | None:
        """What shows that one student had a hand in both. A class has settled that for itself."""
        if in_one_class:
            is_one = set(self.student.split(AND)) & set(other.student.split(AND))
            tie: Tie | None = "account" if is_one else None
        else:
            tie = tie_between(self.submission, other.submission, (self.file, other.file))
        return "name" if tie == "account" and (self.is_doubtful or other.is_doubtful) else tie


def works_in(place: Path) -> list[Work]:
    """`place` is an index, or a report's folder."""
    if place.is_file():
        with open_to_list(place) as index:
            entries = index.entries()
        return [Work(e.name, e.student or e.name, e.submission, e.words) for e in entries]
    stored = open_report(place)
    essays = [
        Work(each.file, each.student, each.submission, each.words, each.id, each.may_be_anothers)
        for each in stored.reviewed().documents
    ]
    authors = {each.student: each.submission.authors for each in essays}
    earlier = (
        Work(name, student, Submission(authors.get(student, ()), digest=digest), is_earlier=True)
        for student, own in (stored.provenance.earlier if stored.provenance else {}).items()
        for name, digest in own
    )
    return [*essays, *earlier]


def texts_in(place: Path, digests: Collection[str]) -> Iterator[tuple[str, Document]]:
    """Those of its works that have these hashes, as they were read. Given text keeps that role."""
    if place.is_file():
        with open_to_list(place) as index:
            for entry in (found[0] for each in digests if (found := index.with_digest(each))):
                yield entry.digest, entry.document()
        return
    stored = open_report(place)
    report = stored.reviewed()
    for digest, file in {each.digest: each.file for each in report.documents}.items():
        if digest in digests:
            yield digest, replace(stored.evidence(report, file).document, file=file)
