"""Whether a source is the essay itself, its student's earlier work, or somebody else's."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Protocol

from handshift.classroom.people import Person, name_words
from handshift.classroom.students import assign_students
from handshift.classroom.submissions import Submission, student_of
from handshift.store.entries import Entry, Student

Kinship = Literal["itself", "own"]

_BY_ID, _BY_NAME = "roster", "name"


class Work(Protocol):
    @property
    def digest(self) -> str: ...
    @property
    def student(self) -> Student | None: ...


def kinship(essay: Work, source: Entry) -> Kinship | None:
    """`itself` is the same file downloaded again, or a draft for the same assignment."""
    # A version 1 index has no students, but its files' names may tell.
    writer = source.student or (student_of(source.path) if source.added is None else None)
    if not (essay.student and writer and _is_one_student(essay.student, writer)):
        return None
    if essay.student.assignment and writer.assignment:
        return "itself" if essay.student.assignment == writer.assignment else "own"
    return "itself" if essay.digest == source.digest else "own"


def with_roster(submissions: Sequence[Submission], roster: Sequence[Person]) -> list[Submission]:
    """Give a student from the roster to each file whose name gave it none."""
    names, listed, _ = assign_students(submissions, roster, {})

    def student(submission: Submission) -> Student | None:
        if submission.student or not (person := listed.get(names[submission.name])):
            return submission.student
        if person.ids:
            return Student(f"{_BY_ID}:{person.ids[0].casefold()}", person.name)
        return Student(f"{_BY_NAME}:{' '.join(sorted(name_words(person.name)))}", person.name)

    return [replace(submission, student=student(submission)) for submission in submissions]


def _is_one_student(one: Student, other: Student) -> bool:
    """Names decide only between a roster and another kind of list, which share no numbers."""
    kinds = {student.key.partition(":")[0] for student in (one, other)}
    if len(kinds) == 1 or not kinds & {_BY_ID, _BY_NAME}:
        return one.key == other.key
    return bool(_spellings(one.name) & _spellings(other.name))


def _spellings(name: str) -> set[str]:
    """Canvas runs a name together, surname first."""
    words = name_words(name)
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}
