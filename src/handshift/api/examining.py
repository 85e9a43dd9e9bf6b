"""Examining each essay of a class whose findings are not stored already."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from handshift.api.examine import Essay, Other, Task, examine
from handshift.classroom.common import common_pairs
from handshift.classroom.findings import BRIEF, Brief
from handshift.classroom.gathering import Gathered
from handshift.classroom.kinship import kinship
from handshift.classroom.pairs import Member
from handshift.classroom.people import People, Person
from handshift.classroom.request import Request
from handshift.classroom.result import CheckedDocument, Unchecked
from handshift.parallel.executor import Executor
from handshift.parallel.isolation import Failure
from handshift.progress import Track
from handshift.reuse.result import Match
from handshift.store.journal import Journal
from handshift.store.records import Records, encode


class ExaminedClass(NamedTuple):
    #: These two are by file.
    documents: dict[str, CheckedDocument]
    keys: dict[str, str]
    failures: list[Unchecked]


def examine_class(
    members: Sequence[Member],
    found: Gathered,
    request: Request,
    records: Records,
    executor: Executor,
    journal: Journal,
    track: Track,
) -> ExaminedClass:
    result, waiting = ExaminedClass({}, {}, []), []
    common = common_pairs(members) if request.assume_given else set()
    names = {PurePath(name).stem if name == file else name for file, name in found.students.items()}
    classmates = People([Person(name) for name in {*names, *(found.missing or ())}])
    for member in members:
        file = member.entry.name
        essay = Essay(
            file,
            member.entry.digest,
            found.students[file],
            file in found.late,
            member.given,
            tuple(
                _other(member, other, matches, (member, other) in common, classmates)
                for other, matches in member.matched()
            ),
            tuple(sorted(member.not_compared)),
            request.style,
        )
        key = journal.key(essay, member.identity, [other.identity for other, _ in member.matched()])
        if records.is_whole(key + BRIEF) and records.is_whole(key):
            result.documents[file], result.keys[file] = records.get(key + BRIEF, Brief).checked, key
        else:
            waiting.append((key, essay, member))
    tasks = (
        ((key, essay), Task(essay, m.entry.packed(), [o.entry.packed() for o, _ in m.matched()]))
        for key, essay, m in waiting
    )
    for (key, essay), outcome in track(executor.run(examine, tasks), "Analysing", len(waiting)):
        file = essay.file
        if isinstance(outcome, Failure):
            result.failures.append(Unchecked(file, essay.student, outcome.about(file), essay.late))
            continue
        records.put(key, outcome.findings)
        records.put(key + BRIEF, encode(outcome.brief))
        result.documents[file], result.keys[file] = outcome.brief.checked, key
    return result


def _other(
    essay: Member, other: Member, matches: list[Match], common: bool, classmates: People
) -> Other:
    entry = other.entry
    if other.is_essay:
        return Other(entry.name, "classmate", other.student, True, (*matches,), common)
    if kinship(essay.entry, entry) == "own":
        return Other(entry.name, "own", essay.student, False, (*matches,))
    # Past years are kept in an index, and a folder of sources may hold a classmate's other essay.
    last_two = PurePath(*PurePath(entry.name).parts[-2:])
    private = bool(entry.student or entry.kept or classmates.likeliest(str(last_two)))
    writer = entry.student.name if entry.student else None
    return Other(entry.name, "source", writer, private, (*matches,))
