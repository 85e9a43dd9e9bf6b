import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handshift import HandshiftError
from handshift.submissions.bylines.catalogue import Catalogue
from handshift.submissions.bylines.dates import earlier, parse_date
from handshift.submissions.bylines.names import agreement, parse_name, split_authors
from handshift.submissions.bylines.table import listing, read_bylines
from handshift.text.document import Properties

QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        ("Lee, Ann", ["Lee, Ann"]),
        ("Ann Lee, Bo Ray, and Cy Wu", ["Ann Lee", "Bo Ray", "Cy Wu"]),
        ("Lee, A. B., van der Ray, B., & Wu, C.", ["Lee, A. B.", "van der Ray, B.", "Wu, C."]),
        ("Lee AB, Ray B, et al.", ["Lee AB", "Ray B"]),
        ("García Paz, Ana María; Ray, Bo", ["García Paz, Ana María", "Ray, Bo"]),
        ("Dr. Ann Lee, PhD (Leeds, UK) and Bo Ray, Jr.", ["Ann Lee", "Bo Ray Jr."]),
        ("Ann Lee, MD, MPH, Bo Ray1,2 AND Wu, M.D.;", ["Ann Lee", "Bo Ray1", "Wu, M.D."]),
        ("Ann Lee, Bo Ray;", ["Ann Lee", "Bo Ray"]),
        ("王伟，李娜", ["王伟", "李娜"]),
    ],
)
def test_a_byline_is_split_into_names(byline, names):
    assert split_authors(byline) == names


@pytest.mark.parametrize(
    ("one", "other", "how"),
    [
        ("Zoë Lee", "LEE, ZOE", "name"),
        ("Wang Wei", "Wei Wang", "name"),
        ("Xiao-Ming Li", "Li, Xiaoming", "name"),
        ("Al Lee", "A. L. Lee", "initials"),
        ("Ann van der Ray", "van der Ray, A.", "initials"),
        ("Ann Beth Lee", "Lee AB", "initials"),
        ("Ann Lee", "Ann B. Lee", "initials"),
        ("A. Lee", "Lee, A.", "initials"),
        ("Ann B. Lee", "Ann C. Lee", None),
        ("Ann Lee", "Amy Lee", None),
        ("Ann Lee", "Lee", None),
        ("Ann Lee-Ray", "Ann Ray", None),
        ("Lee Anderson", "A. Lee", None),
        ("Ann Lee", "Ann L.", None),
    ],
)
def test_names_agree_in_any_order_and_by_initials(one, other, how):
    names = parse_name(one), parse_name(other)
    assert agreement(*names) == agreement(*names[::-1]) == how


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2021-03-09 00:00:00", "2021-03-09"),
        ("2021/3", "2021-03"),
        ("9th March 2021", "2021-03-09"),
        ("Sept. 9, 2021", "2021-09-09"),
        ("9.3.2021", "2021-03-09"),
        ("3/25/2021", "2021-03-25"),
        ("03/04/2021", "2021"),
        ("Spring 2021", "2021"),
        ("2021.0", "2021"),
        *((each, None) for each in ("2020-21", "1599–1601", "c. 1600", "3/4/21", "44197", "n.d.")),
    ],
)
def test_a_date_is_no_more_exact_than_it_is_certain(written, date):
    assert parse_date(written) == date


@QUICK
@given(st.dates(), st.dates(), st.sampled_from([4, 7, 10]), st.sampled_from([4, 7, 10]))
def test_an_order_is_never_wrong_however_coarse_the_dates(one, other, here, there):
    found = earlier(one.isoformat()[:here], other.isoformat()[:there])
    assert found in ("unknown", "this" if one < other else "other")
    assert (found == "unknown") == (
        len({e.isoformat()[: min(here, there)] for e in (one, other)}) == 1
    )


@QUICK
@given(st.text(" ,;.&()/-ABab019é王*", max_size=30))
def test_any_cell_is_read_and_a_name_agrees_with_itself(cell):
    parse_date(cell)
    assert all(agreement(parse_name(each), parse_name(each)) for each in split_authors(cell))


def catalogue(table="file,authors\n", **files):
    rows = listing(read_bylines(table.encode(), "t.csv"), list(files), ()).rows
    return Catalogue(files, {}, rows, {})


def test_the_table_wins_cell_by_cell_and_its_column_settles_the_order_of_day_and_month():
    stamped = Properties("Cy Wu", created="2024-01-05T10:00:00")
    table = "Paper;File;Author(s);Date\nx;A;Ann Lee;03/04/2021\nx;a;Bo Ray;\ny;b;;25/12/2020\n"
    found = catalogue(table, a=stamped, b=stamped, c=Properties("Di Xu", byline="Ray, B."))
    a, b, c = (found.bylines[each] for each in "abc")
    assert (a.authors, a.date, a.date_from) == (("Ann Lee", "Bo Ray"), "2021-04-03", "table")
    assert (b.authors, b.authors_from, b.date) == (("Cy Wu",), "properties", "2020-12-25")
    assert (c.authors, c.authors_from, c.date) == (("Ray, B.",), "header", None)
    assert (found.standing("a", "b").earlier, found.standing("a", "c").earlier) == (
        "other",
        "unknown",
    )
    assert (found.standing("a", "c").shared_authors, found.standing("a", "c").doubt) == (
        ("Bo Ray",),
        "initials",
    )


@pytest.mark.parametrize(
    "name",
    ["User", "Microsoft Office User", "admin2", "python-docx", "Acme and Sons Publishing", "N/A"],
)
def test_a_placeholder_or_a_publisher_is_nobody(name):
    found = catalogue(a=Properties(name), b=Properties(name), c=Properties("Ann Lee"))
    assert found.standing("a", "b").shared_authors == ()
    assert found.bylines["a"].ignored == (name,)


def test_a_name_or_a_moment_on_too_many_files_is_not_believed():
    def shared(typist, others):
        files = {
            f"t{n}": Properties("Jo Ray", created="2020-01-01T09:00:00") for n in range(typist)
        }
        files |= {f"o{n}": Properties(f"Ann Lee{'e' * n}") for n in range(others)}
        found = catalogue(**files)
        return bool(found.standing("t0", "t1").shared_authors), found.bylines["t0"].date

    assert shared(2, 0) == (True, "2020-01-01")
    assert shared(5, 0) == shared(6, 6) == (False, None)
    assert shared(4, 0) == shared(6, 20) == (True, None)


def test_one_author_of_every_paper_is_believed_where_the_paper_itself_says_so():
    stated = dict.fromkeys("abcdef", Properties(byline="Jo Ray (University of Leeds)"))
    assert catalogue(**stated).standing("a", "b").shared_authors == ("Jo Ray",)
    stamped = dict.fromkeys("abcdef", Properties("Jo Ray"))
    openings = {"a": "Floods\nJo Ray1, Leeds", "b": "RAY, J.", "c": "Bo Ray, who thanks Jo"}
    found = Catalogue(stamped, {}, {}, openings)
    assert [file for file in stamped if found.bylines[file].authors] == ["a", "b"]
    assert found.typists == {"Jo Ray"}


def test_a_source_does_not_vouch_for_a_name_that_the_whole_collection_has():
    sources = {f"s{n}": Properties(f"Bo Wu{'u' * n}") for n in range(20)}
    found = Catalogue(dict.fromkeys("abcde", Properties("Jo Ray")), sources, {}, {})
    assert not found.standing("a", "b").shared_authors


@pytest.mark.parametrize(
    "table",
    [
        "Author,Url,Date,File Attachments\nAnn Lee,https://example.org/x.pdf,2019-04-03,a.pdf",
        "Folder,File,Author,Date\nin,a.pdf,Ann Lee,2019-04-03",
        "Manuscript ID,Title,Author Name,Submission Date\na,Floods,Ann Lee,03-Apr-19",
        "Year,2021\n\nPaper,Author(s) (as printed),Date (dd/mm/yy)\na,Ann Lee,3/4/19",
        "File,Author first name,Author last name,Date of submission\na,Ann,Lee,2019-04-03",
        "file;authors;published;received\na.pdf;Ann Lee;;03.04.19",
        "file,authors,date\n*,Ann Lee,2001\na,,2019-04-03",
    ],
)
def test_a_table_as_editors_keep_it(table):
    sources = ["old/s.pdf"]
    found = listing(read_bylines(table.encode(), "t.csv"), ["in/a.pdf"], sources)
    byline = Catalogue({"in/a.pdf": None}, {}, found.rows, {}).bylines["in/a.pdf"]
    assert (byline.authors, byline.date) == (("Ann Lee",), "2019-04-03")
    assert (list(found.rows), found.unknown) == (["in/a.pdf"], [])


def test_a_month_in_a_workbook_gains_no_day():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (("file", "date"), ("a", datetime(2019, 3, 1)), ("b", datetime(2019, 3, 1))):
        book.active.append(row)
    book.active["B2"].number_format = "mmm-yy"
    book.save(data)
    assert [row.date for row in read_bylines(data.getvalue(), "t")] == ["2019-03", "2019-03-01"]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("García Paz, Ana María", ("García Paz, Ana María",)),
        ("Ann Lee, Bo Ray", ("Ann Lee", "Bo Ray")),
    ],
)
def test_the_other_names_in_a_column_show_what_a_comma_means(cell, names):
    table = f'file,author\na,"{cell}"\nb,"Lee, Ann"\n'
    assert read_bylines(table.encode(), "t")[0].authors == names


def test_initials_that_fit_two_people_tie_neither():
    table = "file,authors\na,J. Lee\nb,John Lee\n"
    assert catalogue(table, a=None, b=None).standing("a", "b").shared_authors
    found = catalogue(table + "c,Jane Lee\n", a=None, b=None, c=None)
    assert not found.standing("a", "b").shared_authors


def test_a_row_is_for_one_file_unless_it_names_a_folder_or_a_pattern():
    entries = "p.pdf", "2020", r"C:\papers\in\2020\q.pdf", "gone.pdf"
    rows = read_bylines(("file,year\n" + "".join(f"{e},2020\n" for e in entries)).encode(), "t")
    found = listing(rows, ["in/2019/p.pdf", "in/2020/p.pdf", "in/2020/q.pdf"], ())
    numbers = {file: [row.number for row in own] for file, own in found.rows.items()}
    assert numbers == {"in/2020/p.pdf": [3], "in/2020/q.pdf": [4]}
    assert (found.unknown, found.ambiguous) == (["gone.pdf"], ["p.pdf"])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "not a table of files"),
        ("authors,year\nAnn Lee,2020", 'headings: "authors", "year"'),
        ("file,authors,year\na.pdf,Lee, Ann,2020", "row 2 has more cells"),
    ],
)
def test_an_unclear_table_is_refused(table, cause):
    with pytest.raises(HandshiftError, match=cause):
        read_bylines(table.encode(), "t.csv")
