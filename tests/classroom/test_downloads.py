import zipfile
from pathlib import Path

import pytest

from handshift import HandshiftError
from handshift.readers.source import archives
from handshift.submissions.finding import find_submissions

ATTEMPT = "Essay_1_{}_attempt_2026-03-02-10-10-30"
RECEIPT = "Name: {}\nAssignment: Essay_1\n\nSubmission Field:\n{}\n\nComments:\nNone.\n"


def name_of(file):
    return next((each.name for each in file.submission.authors), None)


def students(*paths):
    with find_submissions(paths, unreadable_too=True) as found:
        return [(name_of(each), each.submission.late) for each in found.files]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            ["leeann_11_501_a.txt", "leeann_11_502_b.txt", "raybob_LATE_12_503_a.txt",
             "soloist_13_text.html"],
            [("leeann", False), ("leeann", False), ("raybob", True), ("soloist", False)],
        ),
        (
            ["Ann Lee_7_assignsubmission_file_a.txt", "Ann Lee_8_assignsubmission_file_a.txt",
             "Bob Ray_9_assignsubmission_onlinetext/onlinetext.html"],
            [("Ann Lee (7)", False), ("Ann Lee (8)", False), ("Bob Ray", False)],
        ),
        # These only look like Canvas's names, and must not become one student's.
        ([f"history_101_20260417_{name}.txt" for name in "abc"], [(None, False)] * 3),
        (["ann/essay.txt", "ann/draft.txt", "bob/essay.txt"],
         [("ann", False), ("ann", False), ("bob", False)]),
    ],
)  # fmt: skip
def test_a_zip_and_its_unpacked_folder_give_the_same_students(course, names, expected):
    files = {name: f"Text {number}." for number, name in enumerate(names)}
    course.write(files, "unpacked")
    assert students(course.zip(files)) == students("unpacked") == expected


def test_a_blackboard_receipt_gives_the_name_and_is_an_essay_only_if_one_was_typed(course):
    nothing = "There is no student submission text data for this assignment."
    download = course.zip({
        ATTEMPT.format("a_lee") + ".txt": RECEIPT.format("Ann Lee (a_lee)", nothing),
        ATTEMPT.format("a_lee") + "_essay.txt": [0],
        ATTEMPT.format("bray") + ".txt": RECEIPT.format("Bob Ray (bray)", course.prose[1]),
    })  # fmt: skip
    with find_submissions([download]) as found:
        texts = {name_of(each): each.load().decode() for each in found.files}
    assert texts == {"Ann Lee": course.prose[0], "Bob Ray": course.prose[1]}


def test_a_student_whose_only_file_is_a_photograph_keeps_a_row(course):
    report = course.check(course.zip({"leeann_11_501_a.txt": [0], "raybob_12_502_a.jpg": "x"}))
    assert [(each.name, len(each.failures)) for each in report.students] == [
        ("raybob", 1),
        ("leeann", 0),
    ]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_entries_get_unique_names_and_nothing_is_written_outside_the_report(course):
    with zipfile.ZipFile("class.zip", "w") as archive:
        for number, name in enumerate(["essay.txt", "essay.txt", "../essay.txt"]):
            archive.writestr(name, course.prose[number])
    files = [each.file for each in course.check("class.zip").documents]
    assert files == [f"class.zip/essay{mark}.txt" for mark in (" (2)", " (3)", "")]
    assert sorted(path.name for path in Path().iterdir()) == ["class.zip", "report"]


def test_a_damaged_entry_costs_only_its_own_row(course):
    download = course.zip({"a.txt": [0], "b.txt": [1]})
    data = bytearray(download.read_bytes())
    data[60] ^= 0xFF
    download.write_bytes(data)
    report = course.check(download)
    assert [each.file for each in report.documents] == ["submissions.zip/b.txt"]
    assert report.failures[0].error.endswith("a.txt: damaged inside the zip. Download it again.")


def test_a_zip_that_cannot_be_used_gets_one_line_and_no_report(course, monkeypatch):
    whole = course.zip({"a.txt": [0]}).read_bytes()
    locked = bytearray(whole)
    locked[whole.index(b"PK\x01\x02") + 8] |= 1
    for data, cause in ((whole[:-30], "damaged"), (locked, "protected by a password")):
        Path("bad.zip").write_bytes(data)
        with pytest.raises(HandshiftError, match=f"^bad.zip: {cause}"):
            course.check("bad.zip")
    for limit in ("MOST_UNPACKED_BYTES", "MOST_ENTRIES"):
        monkeypatch.setattr(archives, limit, 0)
        with pytest.raises(HandshiftError, match=r"too large.*limit of 0 "):
            course.check("submissions.zip")
    assert not Path("report").exists()


def test_neither_an_earlier_report_nor_a_library_inside_the_folder_is_a_student(course):
    course.write({"ann.txt": [0], "bob.txt": [1], "library/book.txt": [1]}, "essays")
    course.check(handouts=True)
    Path("report").rename("essays/last week")
    report = course.check(sources="essays/library")
    assert [(each.file, set(each.sources)) for each in report.documents] == [
        ("essays/ann.txt", set()),
        ("essays/bob.txt", {"essays/library/book.txt"}),
    ]
