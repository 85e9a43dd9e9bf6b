from types import SimpleNamespace

import pytest

from handshift.classroom.kinship import kinship
from handshift.store.entries import Student

ANN = Student("canvas:11", "leeann")
FIRST, SECOND = (Student("moodle:ann lee", "Ann Lee", number) for number in ("901", "977"))


def work(student, digest, path="", added="2026-04-17"):
    return SimpleNamespace(student=student, digest=digest, path=path, added=added)


@pytest.mark.parametrize(
    ("essay", "source", "expected"),
    [
        (work(ANN, "a"), work(ANN, "a"), "itself"),
        (work(ANN, "a"), work(ANN, "b"), "own"),
        (work(ANN, "a"), work(Student("canvas:12", "leeann"), "a"), None),
        (work(None, "a"), work(None, "a"), None),
        (work(FIRST, "draft"), work(FIRST, "final"), "itself"),
        (work(SECOND, "a"), work(FIRST, "a"), "own"),
        (work(ANN, "a"), work(Student("roster:s1", "Ann Lee"), "b"), "own"),
        (work(Student("roster:2", "Ann"), "a"), work(Student("roster:1", "Ann"), "b"), None),
        (work(ANN, "a"), work(None, "b", "/version-1/leeann_11_901_essay.txt", None), "own"),
    ],
)
def test_a_source_is_the_essay_its_student_s_own_or_another_s(essay, source, expected):
    assert kinship(essay, source) == expected
