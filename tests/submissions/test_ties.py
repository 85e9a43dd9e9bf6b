"""Who is the same student in two classes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.submissions.model import Student, Submission
from handshift.submissions.ties import tie_between
from tests.submissions.downloads import works

CANVAS = Student("canvas:340930", "leeann")
MOODLE = Student("moodle:ann lee", "Ann Lee")


def tie(one, other, files=("a.txt", "b.txt")):
    return tie_between(*(Submission((each,) if each else ()) for each in (one, other)), files)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (CANVAS, Student("canvas:340930", "smithann"), "account"),
        (CANVAS, Student("canvas:777777", "leeann"), None),
        (CANVAS, MOODLE, "name"),
        (CANVAS, Student("canvas:340930", "groupa", local=True), "name"),
        (MOODLE, MOODLE, "name"),
        (MOODLE, Student("folder:lee ann", "LEE, Ánn"), "name"),
        (MOODLE, Student("moodle:ann lee-smith", "Ann Lee-Smith"), None),
        (Student("roster:s1234", "Ann Lee"), Student("roster:s1234", "Lee, Ann"), "account"),
        (Student("roster:1", "Ann Lee"), Student("roster:1", "Ann Lee"), "name"),
        (Student("roster:1001", "Ann Lee"), Student("roster:1001", "Student B"), None),
    ],
)
def test_an_account_is_sure_and_a_name_is_a_guess(one, other, expected):
    assert tie(one, other) == expected


def test_last_year_s_group_a_is_not_this_year_s():
    names = [f"Group {each}_{n}_assignsubmission_file/essay.txt" for n, each in enumerate("AB", 41)]
    last_year, this_year = works(names, top="2025.zip"), works(names, top="2026.zip")
    assert last_year[0].authors[0].key == this_year[0].authors[0].key
    assert tie_between(last_year[0], this_year[0], (names[0], names[0])) is None


@pytest.mark.parametrize(
    ("file", "expected"),
    [("class/Ann Lee final.docx", "file"), ("class/Reply to Ann Lee.docx", None), ("1.txt", None)],
)
def test_a_file_that_is_nobody_s_is_tied_only_by_being_named_for_the_student(file, expected):
    assert tie(MOODLE, None, ("x.txt", file)) == expected
    assert tie(None, None, (file, file)) is None


students = st.builds(
    lambda issuer, number, name, local: Student(f"{issuer}:{number}", name, local),
    st.sampled_from(["canvas", "moodle", "roster", "folder", "sakai"]),
    st.sampled_from(["1", "12345"]),
    st.sampled_from(["Ann Lee", "Group A"]),
    st.booleans(),
)


@given(students, students)
def test_a_tie_holds_both_ways_and_a_local_name_is_never_sure(one, other):
    assert tie(one, other) == tie(other, one)
    if one.local:
        assert tie(one, other) in ((None,) if other.local else (None, "name"))
