"""Whose each piece of earlier work is: by its download, the roster, or its folder's name.

An essay that is compared with somebody else's work is likely to be flagged, so work that could be
either of two students' is nobody's.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from handshift.classroom.kinship import kinship
from handshift.classroom.people import People, Person, name_words
from handshift.classroom.request import Input
from handshift.classroom.students import Assigned, common_folder
from handshift.store.entries import Entry

_YEAR = re.compile(r"(?:19|20)\d\d(?:\W\d{2,4})?")


class EarlierWork(NamedTuple):
    by_student: dict[str, list[Entry]]
    warnings: list[str]


def earlier_work(
    known: Sequence[Entry], roots: Sequence[Input], essays: Sequence[Entry], assigned: Assigned
) -> EarlierWork:
    if not known:
        return EarlierWork({}, [])
    paths = {entry: _below(entry.name, roots) for entry in known}
    labels = _labels(paths)
    claims = _claims({label for each in labels.values() for label in each}, essays, assigned)
    roster = People(list(assigned.listed.values()))
    listed = {person: name for name, person in assigned.listed.items()}
    essays_of, by_key = defaultdict(list), defaultdict(set)
    for essay in essays:
        essays_of[assigned.names[essay.name]].append(essay)
        if essay.student:
            by_key[essay.student.key].add(assigned.names[essay.name])

    def owner(entry: Entry) -> str | None:
        if entry.student and (names := by_key.get(entry.student.key)):
            return min(names) if len(names) == 1 else None
        person = roster.owner(str(paths[entry]), entry.student)
        by_label = (claims[label] for label in labels[entry] if label in claims)
        name = listed[person] if person else next(by_label, None)
        return None if name and _is_namesake(entry, essays_of[name]) else name

    by_student: dict[str, dict[str, Entry]] = defaultdict(dict)
    strays = []
    for entry in known:
        if not (name := owner(entry)):
            strays.append(entry.name)
        elif not any(_is_same_work(essay, entry) for essay in essays_of[name]):
            by_student[name].setdefault(entry.digest, entry)
    more = f" and {len(strays) - 3} more" if len(strays) > 3 else ""
    warning = (
        f"Earlier work that could not be given to one student of this class: "
        f"{', '.join(strays[:3])}{more}. Put it in a folder with its student's name."
    )
    return EarlierWork(
        {name: list(work.values()) for name, work in by_student.items()}, [warning] * bool(strays)
    )


def _below(name: str, roots: Sequence[Input]) -> PurePath:
    """From the folder that was named on, since those above it say nothing of students."""
    path = PurePath(name)
    inside = (root for root in roots if isinstance(root, Path) and path.is_relative_to(root))
    return path.relative_to(root.parent) if (root := next(inside, None)) else path


def _labels(paths: dict[Entry, PurePath]) -> dict[Entry, list[str]]:
    """What may be the name of each file's student, the likeliest first."""
    stems = Counter(path.stem for path in paths.values())
    labels = {}
    for entry, path in paths.items():
        stands_alone = len(path.parts) <= 2 and stems[path.stem] == 1
        parts = [*path.parts[:-1], *[path.stem] * stands_alone]
        labels[entry] = [entry.student.name] if entry.student else parts
    return labels


def _claims(labels: Iterable[str], essays: Sequence[Entry], assigned: Assigned) -> dict[str, str]:
    """For each label that fits the files of one student only, that student."""
    people = People([Person(label, (label,)) for label in labels if not _YEAR.fullmatch(label)])
    below = len(common_folder(essay.name for essay in essays))
    claimants = defaultdict(set)
    for essay in essays:
        name = assigned.names[essay.name]
        found = people.likeliest(essay.name, essay.student, below)
        if not found and name != essay.name:
            found = people.likeliest(f"{name}.txt")
        # One year's folder may say "Lee, Ann", and another's "Ann Lee".
        if len({tuple(sorted("".join(name_words(each.name)))) for each in found}) == 1:
            for person in found:
                claimants[person.name].add(name)
    return {label: names.pop() for label, names in claimants.items() if len(names) == 1}


def _is_namesake(entry: Entry, essays: Sequence[Entry]) -> bool:
    """Whether one platform knows the two by different accounts."""
    kind = entry.student and entry.student.key.partition(":")[0]
    return any(essay.student and essay.student.key.partition(":")[0] == kind for essay in essays)


def _is_same_work(essay: Entry, entry: Entry) -> bool:
    return essay.digest == entry.digest or kinship(essay, entry) == "itself"
