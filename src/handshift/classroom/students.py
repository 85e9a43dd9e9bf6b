"""Whose each file is: by the teacher's word, a roster or a download. Else it stands alone."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from handshift.classroom.people import People, Person
from handshift.classroom.submissions import Submission


class Assigned(NamedTuple):
    #: For each file, its student's name. No two students have one name.
    names: dict[str, str]
    #: The roster's entry for each student who has one, by that name.
    listed: dict[str, Person]
    #: Those on the roster without a file.
    missing: tuple[str, ...]


def assign_students(
    submissions: Sequence[Submission], roster: Sequence[Person], corrections: Mapping[str, str]
) -> Assigned:
    people, below = People(roster), len(common_folder(each.name for each in submissions))
    owners: dict[str, object] = {}
    # What each is called, and what tells them from a namesake.
    labels: dict[object, tuple[str, str]] = {p: (p.name, "".join(p.ids[:1])) for p in roster}
    accounts: dict[Person, set[str]] = defaultdict(set)
    found = {each.name: people.owner(each.name, each.student, below) for each in submissions}
    for each in submissions:
        if (person := found[each.name]) and each.student:
            accounts[person].add(each.student.key)
    for each in submissions:
        person = found[each.name]
        # Two accounts are two students, even if the roster has only one of that name.
        if person and (person.files or not each.student or len(accounts[person]) == 1):
            owners[each.name] = person
        elif each.student:
            owners[each.name] = each.student.key
            number = each.student.key.rpartition(":")[2]
            labels.setdefault(each.student.key, (each.student.name, number))
        else:
            owners[each.name] = PurePath(each.name), each.name
            labels[owners[each.name]] = each.name, ""
    called = _apart(labels)
    names = {file: called[owner] for file, owner in owners.items()}
    for file, name in corrections.items():
        if file in names and name.strip():
            names[file] = unicodedata.normalize("NFC", name.strip())
    present = set(names.values())
    return Assigned(
        names,
        {called[person]: person for person in roster},
        tuple(called[person] for person in roster if called[person] not in present),
    )


def common_folder(files: Iterable[str]) -> tuple[str, ...]:
    """The parts of the folder that holds all the files."""
    levels = zip(*(PurePath(file).parent.parts for file in files), strict=False)
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def _apart(labels: Mapping[object, tuple[str, str]]) -> dict[object, str]:
    namesakes = defaultdict(list)
    for owner, (name, _) in labels.items():
        namesakes[name].append(owner)
    called = {}
    for name, owners in namesakes.items():
        marks = [labels[owner][1] for owner in owners]
        if not all(marks) or len(set(marks)) < len(marks):
            marks = [str(number) for number in range(1, len(owners) + 1)]
        for owner, mark in zip(owners, marks, strict=True):
            called[owner] = name if len(owners) == 1 else f"{name} ({mark})"
    return called
