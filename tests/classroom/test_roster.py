from pathlib import Path

import pytest

from handshift import HandshiftError
from handshift.classroom.people import People, Person
from handshift.classroom.roster import read_roster


@pytest.mark.parametrize(
    "data",
    [
        "student\nAnn Lée\nBob Ray\n".encode(),
        "Ann Lée\r\n\r\nBob Ray".encode("utf-16"),
        "\ufeffsep=;\nLast name;First name;Grade\nLée;Ann;\nRay;Bob;1,5\n;;\n".encode(),
        "Student\tSection\n  Points Possible\t\nAnn Lée\tA\nBob Ray\tA\nStudent, Test\t".encode(),
        "Class 9b, autumn\n\nName,Grade\nAnn Lée,\nBob Ray,\n".encode(),
    ],
)
def test_a_roster_as_people_save_it(data):
    assert [each.name for each in read_roster(data, "class.csv")] == ["Ann Lée", "Bob Ray"]


def test_a_student_may_have_several_rows_and_files():
    data = b"student,id,file\nAnn,40417.0,a.txt; b.txt\nAnn,40417,c.txt\n---,,\n"
    assert read_roster(data, "class.csv") == [("Ann", ("40417",), ("a.txt", "b.txt", "c.txt"))]


@pytest.mark.parametrize("data", [b"", b"student\n", b"PK\x03\x04 a workbook"])
def test_a_roster_without_students_is_refused(data):
    with pytest.raises(HandshiftError, match=r"^class\.csv: .* Save it as CSV"):
        read_roster(data, "class.csv")


@pytest.mark.parametrize(
    ("file", "owner"),
    [
        ("LEE_ann essay 2.docx", "Ann Lee"),
        ("Ann Lee-Smith.docx", "Ann Lee-Smith"),
        ("ann lee/final.pdf", "Ann Lee"),
        ("essay 40417.txt", "Ann Lee"),
        ("untitled.odt", "Will"),
        ("Free will.docx", None),
        ("Ann Lee and Bob Ray.docx", None),
    ],
)
def test_a_file_is_given_to_a_student_only_if_it_can_be_nobody_elses(file, owner):
    people = [Person("Ann Lee", ("40417",)), Person("Ann Lee-Smith"), Person("Bob Ray")]
    found = People([*people, Person("Will", files=("untitled.odt",))]).owner(file)
    assert (found and found.name) == owner


def test_only_a_roster_ties_plain_files_and_it_shows_who_handed_in_nothing(course):
    course.write({"Ann Lee draft.txt": [0], "Ann Lee final.txt": [0, 1], "x.txt": [2]}, "essays")
    assert [bool(each.classmates) for each in course.check().documents] == [True, True, False]
    course.write({"essays/class.csv": "student\nAnn Lee\nBob Ray\n"})
    report = course.check(roster="essays/class.csv")
    assert [(each.student, each.passages) for each in report.documents] == [
        ("Ann Lee", ()),
        ("Ann Lee", ()),
        ("essays/x.txt", ()),
    ]
    assert (report.missing, report.passed_over) == (("Bob Ray",), ())
    assert report.warnings[0].startswith("Not found on the roster: essays/x.txt.")
    assert "Bob Ray" in Path("report/index.html").read_text(encoding="utf-8")
    corrected = course.check(roster="essays/class.csv", students={"essays/x.txt": "Bob Ray"})
    assert (corrected.missing, corrected.warnings) == ((), ())
