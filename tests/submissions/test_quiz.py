import csv
import io

import pytest

from handshift.errors import HandshiftError
from handshift.submissions.model import File, Student
from handshift.submissions.quiz import answers

ONE, TWO, SET = (f"{word} went on, and on. " * 8 + "\nThe end." for word in ("One", "Two", "Set"))
OPTION = "Because the bridge took most of the traffic that the ferry had carried"


def export(*rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    table = File("quiz.csv", path="/x/quiz.csv", origin="/x/quiz.csv")
    return answers(table.holding(text.getvalue().encode()))


def texts(files):
    return {file.name.removeprefix("quiz.csv/"): file.load().decode() for file in files}


def students(files):
    return [student for file in files for student in file.submission.authors]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "columns",
    [
        "Last name|First name|Email address|State|Question 1|Response 1|Right answer 1|Response 2",
        "Nachname|Vorname|E-Mail-Adresse|Status|Frage 1|Antwort 1|Richtige Antwort 1|Antwort 2",
        "Nom|Prénom|Adresse de courriel|État|Question 1|Réponse 1|Réponse correcte 1|Réponse 2",
    ],
)
def test_only_the_written_answers_of_a_moodle_report_are_read(columns, delimiter):
    headings = columns.split("|")
    found = export(
        headings,
        ["Lee", "Ann", "A@example.org", "Finished", SET, ONE, SET, OPTION],
        ["Ray", "Bob", "b@example.org", "Finished", SET, "No idea.", SET, OPTION],
        ["Day", "Cy", "c@example.org", "Finished", SET, "-", SET, OPTION],
        delimiter=delimiter,
    )
    assert texts(found) == {
        f"Ann Lee/{headings[5]}.txt": ONE,
        f"Bob Ray/{headings[5]}.txt": "No idea.",
    }
    assert students(found)[0] == Student("quiz:a@example.org", "Ann Lee")
    assert (found[0].download, found[0].origin) == ("quiz.csv", "/x/quiz.csv")
    assert found[0].path.startswith("/x/quiz.csv")


def test_identical_essays_are_kept_and_names_are_unique_and_without_slashes():
    question = "101: Ferry and/or bridge? Discuss at length, part "
    found = export(
        ["name", "id", "submitted", question + "1", "1.0", question + "2", "1.0"],
        ["Ann/Lee", "501", "2026-03-02 10:10:30 UTC", ONE, "0", TWO, "0"],
        ["..", "502", "2026-03-02 10:10:30 UTC", ONE, "0", "", "0"],
    )
    assert texts(found) == {
        "Ann Lee/101 Ferry and or bridge Discuss at lengt.txt": ONE,
        "Ann Lee/101 Ferry and or bridge Discuss at lengt [2].txt": TWO,
        "_/101 Ferry and or bridge Discuss at lengt.txt": ONE,
    }
    assert [each.key for each in students(found)] == ["quiz:501", "quiz:501", "quiz:502"]


def test_an_anonymous_form_has_a_student_for_each_row():
    found = export(
        ["ID", "Email", "Name", "Question 1", "Feedback - Question 1"],
        ["1", "anonymous", "", ONE, SET],
        [],
        ["2", "anonymous", "", ONE, SET],
    )
    assert list(texts(found)) == ["Row 2/Question 1.txt", "Row 4/Question 1.txt"]
    assert students(found) == [Student(f"quiz:row {n}", f"Row {n}", True) for n in (2, 4)]


def test_namesakes_are_two_students_and_two_attempts_are_one():
    assert len(set(students(export(["Name", "Why?"], ["Ann Lee", ONE], ["Ann Lee", ONE])))) == 2
    found = export(["Name", "Email", "Why?"], *[["Ann Lee", "a@example.org", ONE]] * 2)
    assert (len(texts(found)), len(set(students(found)))) == (2, 1)


def test_an_address_that_several_rows_share_ties_nobody():
    rows = [[name, "tutor@example.org", ONE] for name in ("Ann Lee", "Bob Ray")]
    assert len(set(students(export(["Name", "Email", "Why?"], *rows)))) == 2
    rows = [[address, ONE] for address in ("t@example.org", "t@example.org", "u@example.org")]
    assert len(set(students(export(["Your tutor", "Why?"], *rows)))) == 3


def test_a_row_for_each_answer():
    rows = [
        [user, f"Question ID {number}", SET, answer]
        for user, essay in (("alee", f"<p>{ONE}</p>"), ("bray", TWO))
        for number, answer in ((1, essay), (2, "True"))
    ]
    found = export(["Username", "Question ID", "Question", "Answer"], *rows)
    assert [each.key for each in students(found)] == ["quiz:alee", "quiz:bray"]
    assert found[0].load().startswith(b"<!doctype html>")


def test_a_table_without_headings_loses_no_answer():
    assert list(texts(export(["Ann Lee", ONE], ["Bob Ray", TWO])).values()) == [ONE, TWO]


def test_an_answer_is_no_heading():
    rows = [["3/2/2026 10:10:30", "Visitor", ONE], ["3/2/2026 10:15:00", "Student", TWO]]
    assert list(texts(export(["Timestamp", "You are a", "Why?"], *rows)).values()) == [ONE, TWO]


def test_a_long_answer_and_one_without_spaces_are_read():
    long, chinese = "word " * 40_000 + "end", "渡船在河口已经运行了三百年。" * 6
    found = export(["Name", "Why?", "How?"], ["Ann Lee", long, chinese])
    assert list(texts(found).values()) == [long, chinese]


@pytest.mark.parametrize("rows", [[], [["student", "file", "notes"], ["Ann Lee", "a.txt", ONE]]])
def test_a_table_without_written_answers_is_refused(rows):
    with pytest.raises(HandshiftError, match=r"^quiz\.csv: a table with no written answers"):
        export(*rows)
