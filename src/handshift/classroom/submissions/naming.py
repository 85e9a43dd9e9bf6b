"""Whose file it is, from the names that Canvas, Moodle and Blackboard give to a download's files.

Tying two people's files to one student would hide what they share, which nobody would notice. So a
name is taken at its word only where the files beside it bear that out.
"""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import NamedTuple

from handshift.store.entries import Student

# Canvas: lib/content_zipper.rb.
_CANVAS = re.compile(
    r"(?:(?P<name>[^\W\d_][\w-]*?)_)??(?P<late>(?:LATE|late)_)?"
    r"(?:(?P<user>[1-9]\d*)|anon_(?P<anonymous>[A-Za-z0-9]{5}))_"
    r"(?:(?:question_\d+_)?[1-9]\d{2,}_.+|text\.html|(?P<link>link\.html))",
    re.DOTALL,
)
# Moodle: mod/assign/classes/downloader.php. It names a folder, or starts the name of a file.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_.*)?", re.DOTALL)
_BLACKBOARD = re.compile(
    r"(?P<stem>(?P<prefix>.+_.+?)_(?:attempt|poging|intento|tentativ[aeo]|Versuch)_"
    r"\d{4}(?:-\d\d){5})(?:(?P<receipt>\.txt)|_.+)",
    re.DOTALL,
)


class Naming(NamedTuple):
    student: Student
    late: bool = False
    #: Whether the student handed in a web address, and the file only leads there.
    is_link: bool = False


class Attempt(NamedTuple):
    """A Blackboard attempt. `stem` is the path of its receipt without the extension."""

    stem: str
    #: The assignment and the user name, either of which may have underscores.
    prefix: str
    is_receipt: bool


class Account(NamedTuple):
    """Who a Blackboard receipt says handed the attempt in."""

    name: str
    user: str


def attempt_of(file: str) -> Attempt | None:
    path = PurePath(file)
    if not (match := _BLACKBOARD.fullmatch(path.name)):
        return None
    return Attempt(str(path.parent / match["stem"]), match["prefix"], bool(match["receipt"]))


def name_students(files: Iterable[str], accounts: Mapping[str, Account]) -> dict[str, Naming]:
    """For each file that a course download named. `accounts` are by their attempts' prefixes."""
    files = list(files)
    named = dict(_moodle(files))
    by_folder = defaultdict(list)
    for file in files:
        if file not in named:
            by_folder[PurePath(file).parent].append(file)
    for beside in by_folder.values():
        named |= dict(_blackboard(beside, accounts))
        named |= dict(_canvas([file for file in beside if file not in named]))
    return named


def student_of(file: str) -> Student | None:
    """From one name alone, without the files beside it."""
    naming = name_students([file], {}).get(file)
    return naming.student if naming else None


def _canvas(files: list[str]) -> Iterator[tuple[str, Naming]]:
    matches = {file: _CANVAS.fullmatch(_composed(PurePath(file).name)) for file in files}
    found = {file: match for file, match in matches.items() if match}
    names = {match["user"] or match["anonymous"]: match["name"] for match in found.values()}
    distinct = len({name or user for user, name in names.items()})
    # `history_101_20260417_ann.docx` fits too, but then the whole class has one name and number.
    in_download = any(PurePath(file).parent.name.startswith("submissions") for file in files)
    few_names = 2 * distinct <= len(names) or (distinct == 1 and len(found) > 1)
    if 2 * len(found) < len(files) or (few_names and not (in_download and len(found) <= 2)):
        return
    for file, match in found.items():
        if match["anonymous"]:  # Such an id is drawn anew for each assignment.
            student = Student(f"canvas:anon_{match['anonymous']}", f"anon_{match['anonymous']}")
        elif match["name"]:
            student = Student(f"canvas:{match['user']}", match["name"])
        else:
            continue
        yield file, Naming(student, bool(match["late"]), bool(match["link"]))


def _moodle(files: list[str]) -> Iterator[tuple[str, Naming]]:
    """Its number is a student's for one assignment only, so across them a student is a name."""
    found = {}
    numbers: dict[tuple[tuple[str, ...], str], set[str]] = defaultdict(set)
    for file in files:
        parts = PurePath(file).parts
        for depth, part in enumerate(parts):
            if match := _MOODLE.fullmatch(_composed(part)):
                found[file] = parts[:depth], match["name"], match["id"] or ""
                numbers[parts[:depth], match["name"].casefold()].add(match["id"] or "")
                break
    for file, (download, name, number) in found.items():
        key = f"moodle:{name.casefold()}"
        # Namesakes, and blind marking, which calls everyone a participant.
        if len(numbers[download, name.casefold()]) > 1 or key == "moodle:participant":
            key, name = f"{key}:{number}", f"{name} ({number})"
        yield file, Naming(Student(key, name, number))


def _blackboard(files: list[str], accounts: Mapping[str, Account]) -> Iterator[tuple[str, Naming]]:
    prefixes = {file: attempt.prefix for file in files if (attempt := attempt_of(file))}
    shared = os.path.commonprefix([*prefixes.values()]).rpartition("_")[0]  # noqa: RUF071
    for file, prefix in prefixes.items():
        account = accounts.get(prefix)
        if account and prefix.endswith(f"_{account.user}"):
            assignment = prefix.removesuffix(f"_{account.user}")
        else:
            assignment = shared or prefix.partition("_")[0]
        user = _composed(prefix[len(assignment) + 1 :])
        name = account.name if account else user
        yield file, Naming(Student(f"blackboard:{user.casefold()}", name, assignment))


def _composed(name: str) -> str:
    """A Mac unpacks "é" as two characters."""
    return unicodedata.normalize("NFC", name)
