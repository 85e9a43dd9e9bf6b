import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handshift.errors import HandshiftError
from handshift.submissions.roster import Person, read_roster
from handshift.submissions.tables import read_table


def roster(text):
    return read_roster(text.encode(), "class.csv")


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "student\nAnn Lée\nBob Ray\n".encode(),
        "Ann Lée\r\n\r\nBob Ray".encode("utf-16"),
        "Prénom;Nom\r\nAnn;Lée\r\nBob;Ray\r\n".encode("cp1252"),
        "Ann,Lée,40417\nBob,Ray,40418".encode(),
        "\ufeffsep=;\nLast name;First name;Grade\nLée;Ann;\nRay;Bob;1,5\n;;\n".encode(),
        "Student\tSection\n  Points Possible\t\nAnn Lée\tA\nBob Ray\tA\nStudent, Test\t".encode(),
        "Student,SIS Login ID\n  Mögliche Punkte,\nAnn Lée,alee\nBob Ray,bray".encode(),
        "Class 9b, autumn\n\nName,Grade\nAnn Lée,\nBob Ray,\n".encode(),
        "Class,9b\nName,Grade\nAnn Lée,\nName,Grade\nBob Ray,\nTotal,2".encode(),
    ],
)
def test_a_roster_as_people_save_it(data):
    assert [each.name for each in read_roster(data, "class.csv")] == ["Ann Lée", "Bob Ray"]


@pytest.mark.parametrize(
    "headings",
    [
        "Prénom,Nom de famille,Adresse de courriel",
        "Prénom,Nom,Courriel",
        "Vorname,Name,E-Mail-Adresse",
        "Nombre,Apellido(s),Dirección de correo",
        "Nome,Cognome,Indirizzo email",
        "Nome,Sobrenome,Endereço de email",
        "Voornaam,Achternaam,E-mailadres",
        "Student First Name,Student Last Name,Where to write",
    ],
)
def test_two_students_with_one_first_name_stay_two(headings):
    assert roster(f"{headings}\nAnn,Lee,a@example.org\nAnn,Ray,b@example.org") == [
        Person("Ann Lee", ("a@example.org",)),
        Person("Ann Ray", ("b@example.org",)),
    ]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ('ID,"Vollständiger Name",Status\nTeilnehmer/in11,Ann Lee,Abgegeben', ("Teilnehmer/in11",)),
        ("Nom et prénom;Classe\nAnn Lee;Seconde", ()),
        ("OrgDefinedId,Username,Last Name,First Name\n#404,#alee,Lee,Ann", ("404", "alee")),
        ("Essay 1,Points\n\nDisplay ID,ID,Last Name,First Name\nalee,alee,Lee,Ann", ("alee",)),
        ("Nachname;Vorname;Benutzername;Matrikelnummer\nLee;Ann;alee;404", ("alee", "404")),
    ],
)
def test_the_platforms_exports(text, ids):
    assert roster(text) == [Person("Ann Lee", ids)]


@pytest.mark.parametrize(
    "text",
    [
        "Prénom,Patronyme\nAnn,Lee\nAnn,Ray",
        "Eesnimi,Surname\nAnn,Lee\nBob,Lee",
        "Name,Eesnimi\nLee,Ann\nLee,Bob",
        "Eesnimi,Perenimi,Email\nAnn,Lee,a@example.org\nAnn,Ray,b@example.org",
        "Eesnimi,Perenimi,Aadress\nAnn,Lee,a@example.org\nAnn,Ray,b@example.org",
        "Eesnimi,Perenimi\nAnn,Lee\nAnn,Ray",
        "Õpilane\nAnn Lee\nBob Ray",
    ],
)
def test_unclear_columns_are_refused_in_one_line_that_names_them(text):
    with pytest.raises(HandshiftError, match=r"^class\.csv: cannot tell the names.*\.$") as error:
        roster(text)
    assert all(f'"{each}"' in str(error.value) for each in text.splitlines()[0].split(","))


def test_a_name_or_a_role_is_no_heading():
    assert roster("Ann\nMark\nBob") == [Person("Ann"), Person("Mark"), Person("Bob")]
    assert [each.name[:7] for each in roster("Ann Lee,Student\nBob Ray,Student")] == [
        "Ann Lee",
        "Bob Ray",
    ]


def test_a_student_may_have_several_rows_and_files():
    text = "student,id,file\nAnn,40417.0,a.txt; b.txt\nAnn,40417,c.txt\n---,,\n"
    assert roster(text) == [Person("Ann", ("40417",), ("a.txt", "b.txt", "c.txt"))]
    assert roster("student,file\nAnn,a.txt\nAnn,b.txt") == [Person("Ann", (), ("a.txt", "b.txt"))]


@pytest.mark.parametrize(
    "text",
    [
        "student\nAnn Lee\nAnn Lee",
        "student,essay\nAnn Lee,85\nAnn Lee,70",
        "student,section,file\nAnn Lee,A,a.txt\nAnn Lee,B,b.txt",
        "student,tutor\nAnn Lee,t@example.org\nAnn Lee,t@example.org\nBob Ray,t@example.org",
    ],
)
def test_namesakes_stay_two(text):
    assert [each[:2] for each in roster(text)[:2]] == [
        ("Ann Lee", ("row 2",)),
        ("Ann Lee", ("row 3",)),
    ]


def test_a_workbook_is_read_as_it_was_typed():
    data = workbook([["Read me"]], [["Name", "ID", "Notes"], [], ["Ann Lee", 40417.0, "a\nb"]])
    assert read_table(data, "x") == [["Name", "ID", "Notes"], [], ["Ann Lee", "40417", "a\nb"]]
    assert read_roster(data, "class.xlsx") == [Person("Ann Lee", ("40417",))]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "no students"),
        (lambda: b"student\n", "no students"),
        (lambda: b'student\n"Ann Lee\nBob Ray\n', "row 2 is never closed"),
        (lambda: b"student\n" + b"Ann\n" * 20_000, "limit of 20,000 rows"),
        (lambda: b"\xd0\xcf\x11\xe0", r"\.xls\)"),
        (lambda: zipped({"content.xml": ""}), r"\.ods\)"),
        (lambda: workbook([["Name"]])[:-40], "not a whole workbook"),
        (lambda: zipped({"xl/workbook.xml": "<"}), "damaged"),
        (lambda: zipped({"xl/workbook.xml": "", "xl/x.xml": bytes(65_000_000)}), "too large"),
    ],
)
def test_what_is_no_roster_is_refused(make, cause):
    with pytest.raises(HandshiftError, match=f"^class: .*{cause}"):
        read_roster(make(), "class")


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["Ann", "Bob"]), st.sampled_from(["Lee", "Ray"])), min_size=1
    ),
    st.sampled_from(",;\t"),
)
def test_rows_without_ids_or_files_are_never_merged(rows, delimiter):
    people = roster("\n".join(map(delimiter.join, [("Vorname", "Name"), *rows])))
    assert [each.name for each in people] == [" ".join(row) for row in rows]
    assert len(set(people)) == len(rows)
