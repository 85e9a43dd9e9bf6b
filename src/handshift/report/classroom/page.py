"""The page that a class report opens with."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from handshift.classroom.class_report import ClassReport, Unchecked
from handshift.classroom.folder import SUMMARY, handout_path, page_path
from handshift.classroom.result import CheckedDocument
from handshift.report import charts
from handshift.report.authors.verdict import verdict_words
from handshift.report.classroom import wording
from handshift.report.classroom.brief import brief
from handshift.report.pages import render
from handshift.spans import Span
from handshift.submissions.paths import common_folder

STRIP_STEPS = 80


class SharingGroup(NamedTuple):
    students: list[str]
    #: Two students and how many words they share, most first.
    links: list[tuple[str, str, int]]


class Strips(NamedTuple):
    authors: list[charts.Stretch]
    matches: list[charts.Stretch]


def class_page(
    report: ClassReport, summary: str = SUMMARY, handouts: bool = False, from_app: bool = False
) -> str:
    """`summary` is the name of the spreadsheet, and `handouts` whether there are any to link to."""
    student_of = {each.file: each.student for each in report.documents}
    student_of |= {each.file: each.student for each in report.failures}
    shared = common_folder(student_of)
    folder = str(PurePath(*shared)) if shared else ""
    strips = {each.file: strips_of(each) for each in report.documents}
    drawn = {kind for each in strips.values() for *_, kind in each.matches}
    shared_words = [
        (each.student, student_of[file], words)
        for each in report.documents
        for file, words in each.classmates.items()
    ]
    sharing = [each for each in report.documents if each.classmates]
    return render(
        "classroom/class.html",
        report=report,
        folder=folder,
        label=lambda name: name[len(folder) :].lstrip(f"/{os.sep}") if name in student_of else name,
        link=page_path,
        handout=handout_path if handouts else None,
        summary=summary,
        strips=strips,
        match_kinds=[kind for kind in charts.MATCH_KINDS if kind in drawn],
        students_with=lambda code: sum(code in each.attention for each in report.students),
        groups=sharing_groups(shared_words),
        shared_at={each.student: _first_shared(each) for each in sharing},
        in_brief=brief,
        verdict_words=verdict_words,
        from_app=from_app,
        chance=wording.chance(report),
        exclusions=wording.exclusions(report.review, report.documents),
    )


def failure_page(failure: Unchecked) -> str:
    """What a classmate's link leads to when a document was read but could not be analysed."""
    return render("classroom/failure.html", file=failure.file, error=failure.error)


def strips_of(document: CheckedDocument) -> Strips:
    """The rarer authors are drawn last, so that a short passage in a long text still shows."""
    runs, sizes = [], Counter[int]()
    for author, run in groupby(document.authored, lambda each: each[1]):
        spans = [span for span, _ in run]
        runs.append((Span(spans[0].start, spans[-1].end), author))
        sizes[author] += runs[-1][0].length
    runs.sort(key=lambda run: -sizes[run[1]])
    matches = ((p.reused, charts.match_kind(p, p.relation)) for p in document.passages)
    return Strips(
        charts.stretches(runs, document.characters, STRIP_STEPS),
        charts.stretches(charts.weakest_first(matches), document.characters, STRIP_STEPS),
    )


def sharing_groups(shared: Sequence[tuple[str, str, int]]) -> list[SharingGroup]:
    """The students whom unquoted shared text connects, largest group first."""
    words: dict[tuple[str, str], int] = {}
    for one, other, count in shared:
        pair = min(one, other), max(one, other)
        words[pair] = max(count, words.get(pair, 0))
    # SciPy would take longer to import than this takes to run.
    members: dict[str, set[str]] = {}
    for pair in words:
        smaller, larger = sorted((members.setdefault(name, {name}) for name in pair), key=len)
        larger |= smaller
        members.update(dict.fromkeys(smaller, larger))
    groups: dict[int, SharingGroup] = {}
    for name in sorted(members):
        groups.setdefault(id(members[name]), SharingGroup([], [])).students.append(name)
    for pair, count in sorted(words.items(), key=lambda item: (-item[1], item[0])):
        groups[id(members[pair[0]])].links.append((*pair, count))
    return sorted(groups.values(), key=lambda group: (-len(group.students), -group.links[0][2]))


def _first_shared(document: CheckedDocument) -> str:
    """A link to the longest passage that the document shares."""
    shared = (p for p in document.passages if p.relation == "classmate" and not p.quoted)
    return f"{page_path(document.file)}#match-{max(shared, key=lambda each: each.words).id}"
