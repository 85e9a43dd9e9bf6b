from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import ANY
from xml.sax.saxutils import escape

import numpy as np
import pytest

from benchmarks.reading.raw_files import zipped
from handshift import Review, open_report
from handshift.classroom.traces import Traces, shared_traces
from handshift.style.known.shared_hands import significant_groups, standard_scores
from handshift.text.document import Block, Document, Properties, Revision
from tests.style.known.test_verify import dutch, work

START = datetime.fromisoformat("2026-03-02T09:00:00Z")
TEXT = Document.from_blocks([Block("word " * 100)])


def sessions(seed, count=20):
    chance = Random(seed)
    return tuple(f"{chance.getrandbits(24):08X}" for _ in range(count))


def said(number, **changes):
    """A student's own file, begun on a day of its own."""
    created = (START + timedelta(days=number, minutes=number)).isoformat()
    own = {"author": f"Writer Number{number}", "created": created, "rsids": sessions(number)}
    return Properties(**own | changes)


def links(changed, count=30, templates=(), students=None, revisions=None, suspects=()):
    """`changed` has the properties of some of the class, by their numbers."""
    traces = {}
    for number in range(count):
        properties = changed.get(number) or said(number)
        marks = (revisions or {}).get(number, ())
        document = Document(TEXT.text, TEXT.paragraphs, properties=properties, revisions=marks)
        traces[f"{number}"] = Traces.of(document, (students or {}).get(number, (f"s{number}",)))
    given = [Traces.of(Document("", (), properties=each), ()) for each in templates]
    found = shared_traces(traces, given, 0.025, suspects)
    return [(each.kind, " ".join(each.files), each.shared) for each in found]


def test_a_name_links_in_any_role_and_spelling():
    changed = {1: said(1, author="Quill Works"), 2: said(2, last_editor="WORKS, Quill")}
    wrote = {3: (Revision("insertion", "quill wörks", None, 60, 0, 300),)}
    assert links(changed, revisions=wrote) == [("name", "1 2 3", "Quill Works")]


@pytest.mark.parametrize(
    "name",
    [
        "User",
        "Microsoft Office User",
        "LAB-PC-12",
        "Student 4",
        "Hill High School",
        "AB",
        "Learning Commons",
        "Information Technology",
        "Hewlett-Packard Company",
    ],
)
def test_a_default_name_and_its_computers_template_are_no_link(name):
    created, inherited = START.isoformat(), sessions("computer", 3)
    changed = {
        n: said(n, author=name, created=created, rsids=inherited + sessions(n)) for n in (0, 1)
    }
    assert links(changed) == []


def test_a_template_is_no_link_if_many_have_it_or_it_was_given():
    template = said(99, author="Course Convenor")

    def made_from_it(count):
        shared = {"author": template.author, "created": template.created}
        return {n: said(n, **shared, rsids=template.rsids + sessions(n)) for n in range(count)}

    assert links(made_from_it(30)) == links(made_from_it(7)) == links(made_from_it(3), 4) == []
    assert links(made_from_it(3), templates=[template]) == []
    assert [each[::2] for each in links(made_from_it(3))] == [
        ("name", "Course Convenor"), ("created", template.created), ("sessions", "20"),
    ]  # fmt: skip
    copied = made_from_it(30)
    copied[5] = copied[4]
    assert links(copied) == [("sessions", "4 5", "20")]


def test_a_form_that_a_few_filled_in_is_no_link_unless_their_work_is_in_doubt():
    def filled_in(author, editors):
        form = {"author": author, "created": START.isoformat()}
        return {
            n: said(n, **form, last_editor=editor, rsids=sessions("form") + sessions(n))
            for n, editor in enumerate(editors)
        }

    def kinds(*arguments, **options):
        return [each[0] for each in links(*arguments, **options)]

    own, everything = [f"Writer Number{n}" for n in range(4)], ["name", "created", "sessions"]
    for maker in ("Course Convenor", "Microsoft Office User", None):
        assert kinds(filled_in(maker, own)) == kinds(filled_in(maker, own), suspects={"0"}) == []
    form = filled_in("Course Convenor", own)
    assert kinds(form, suspects={"0", "1"}) == everything
    assert kinds(form, students={9: ("Course Convenor",)}) == everything
    assert kinds(filled_in(own[0], own)) == everything
    assert links(filled_in("Course Convenor", ["Quill Works"] * 2)) == [
        ("name", "0 1", "Quill Works")
    ]


def test_a_programs_own_template_is_no_link():
    written = Properties(
        author="python-docx",
        created="2013-12-23T23:15:00+00:00",
        rsids=("00034616", "0006063C", "0015074B", "00B47730"),
    )
    assert links({0: written, 1: written}) == []
    renamed = {n: said(n, rsids=written.rsids) for n in range(3)}
    old = {n: said(n, created="2019-05-01T10:00:07Z", rsids=sessions("old")) for n in range(3)}
    assert links(renamed) == links(old) == []


def test_files_that_were_begun_apart_inherit_a_computers_sessions_under_any_name():
    def saved(roots):
        return {
            n: said(n, rsids=sessions("computer", 4) + sessions(n), rsid_root=root)
            for n, root in enumerate(roots)
        }

    assert links(saved(["00000001", "00000002"])) == []
    assert links(saved(["00000001", "00000001"])) == [("sessions", "0 1", "4")]


def test_a_familys_name_or_a_given_name_that_two_have_is_no_link():
    parent = {n: said(n, author="Parentname Surname") for n in (0, 1)}
    assert links(parent, students={0: ("Elder Surname",), 1: ("Surname, Younger",)}) == []
    assert links(parent, students={0: ("Elder Surname",)}) == [
        ("name", "0 1", "Parentname Surname")
    ]
    files = {n: (f"essays/{n}.docx",) for n in range(30)}
    assert links({n: said(n, author="Quill Essays") for n in (0, 1)}, students=files)
    assert links({n: said(n, author="Quill") for n in range(2)}) == []
    assert links({n: said(n, author="Quill") for n in range(3)}) == [("name", "0 1 2", "Quill")]


def test_a_teachers_comments_and_corrections_are_no_link():
    marks = tuple(
        Revision(kind, "First Marker", None, 2, 0, 9) for kind in ("comment", "insertion")
    )
    saved = {n: said(n, last_editor="First Marker") for n in range(3)}
    assert links(saved, revisions={0: marks, 1: marks}) == []


def test_a_students_own_files_and_namesakes_are_no_link():
    same = {0: said(0), 1: said(0)}
    assert links(same, students={1: ("s0",)}) == links(same, students={1: ("s0", "s9")}) == []
    assert links(same, students={5: ("s0", "s1")}) == []
    named = {n: said(n, author="Namesake") for n in (0, 1)}
    assert links(named, students={0: ("Namesake One",), 1: ("Namesake Two",)}) == []


@pytest.mark.parametrize(("count", "minutes"), [(30, 15), (30, 3000), (100, 10_000)])
def test_honest_classes_seldom_share_a_minute_or_a_session_beyond_chance(count, minutes):
    chance, linked = Random(0), []
    for _ in range(600 // count):
        times = (START + timedelta(minutes=chance.randrange(minutes)) for _ in range(count))
        changed = {
            n: said(n, created=time.isoformat(), rsids=sessions(chance.random(), 200))
            for n, time in enumerate(times)
        }
        linked.append(bool(links(changed, count)))
    assert sum(linked) <= 1


def test_the_rate_of_a_link_by_style_allows_for_the_number_of_pairs():
    def scores(count, chance):
        upper = np.triu(chance.standard_normal((count, count)), 1)
        return upper + upper.T

    chance = np.random.default_rng(0)
    for count in (2, 12):
        assert sum(bool(significant_groups(scores(count, chance), 0.1)) for _ in range(300)) <= 24
    table = np.zeros((12, 12))
    table[0, 1] = table[1, 0] = 2.5
    assert significant_groups(table[:2, :2], 0.05) == [[0, 1]]
    assert significant_groups(table, 0.05) == []
    assert significant_groups(4 * table[:3, :3], 0.05) == [[0, 1]]


def test_two_who_are_far_from_their_classs_subject_are_not_linked_for_that():
    def score(in_common):
        """Everyone has 100 terms, and classmates have 40 to 49 of the set subject's."""
        chance = np.random.default_rng(0)
        counts = [in_common] * 2 + [40 + n for n in range(10)]
        terms = [
            np.r_[:count, 100 * n : 100 * (n + 1) - count] for n, count in enumerate(counts, 1)
        ]
        correlations, kinds = (np.triu(chance.normal(0, 0.01, (12, 12)), 1) for _ in range(2))
        correlations[0, 1] = 0.08
        tables = {"correlations": correlations + correlations.T, "kinds": kinds + kinds.T}
        return standard_scores(SimpleNamespace(given=12, terms=terms, **tables), 2)

    assert significant_groups(score(45), 0.025) == [[0, 1]]
    assert significant_groups(score(10), 0.025) == []


def docx(text, author):
    body = f"<document><body><p><r><t>{escape(text)}</t></r></p></body></document>"
    core = f"<core><creator>{escape(author)}</creator></core>"
    return zipped({"word/document.xml": body, "docProps/core.xml": core})


MARKUP = "<img src=x onerror=alert(1)> Quill"


@pytest.fixture
def ghosted(course):
    """Sixteen students. The first three bought from one writer, whose name is in two files."""
    Path("essays").mkdir()
    for number in range(16):
        text = dutch(40, 9 + number) if number < 3 else dutch(number, 9 + number)
        author = MARKUP if number < 2 else f"Writer Number{number}"
        Path(f"essays/s{number:02}.docx").write_bytes(docx(text, author))
        course.write({f"earlier/s{number:02}/{n}.txt": dutch(number, n) for n in range(3)})
    return course


def test_a_ghostwriters_clients_are_shown_together_but_not_to_each_other(ghosted, cli):
    out = cli("check", "essays", "--known", "earlier", "--handouts", "--jobs", 1).out
    clients = [f"essays/s0{number}.docx" for number in range(3)]
    assert "3  are linked to another student's" in out
    assert [each["links"] for each in ghosted.records()][1:4] == [
        [style := {"id": ANY, "kind": "style", "files": clients, "shared": None},
         {"id": ANY, "kind": "name", "files": clients[:2], "shared": MARKUP}],
        [style],
        [],
    ]  # fmt: skip
    page = Path("report/index.html").read_text(encoding="utf-8")
    assert "Links between students" in page and "&lt;img src=x" in page and MARKUP not in page
    stored = open_report("report")
    report = stored.reviewed()
    handout = stored.handout(report, clients[0])
    assert not any(each in handout for each in ("s01", "Linked", "Quill"))
    flags = [report.document(each).flags["known"] for each in clients]
    assert stored.reviewed(Review(frozenset(flags[:1]))).links[1].files == tuple(clients[1:])
    assert [each.kind for each in stored.reviewed(Review(frozenset(flags[:2]))).links] == ["name"]
    by_style, by_name = report.links
    for dismissed, left in ((by_style, by_name), (by_name, by_style)):
        assert stored.reviewed(Review(frozenset([dismissed.id]))).links == (left,)
    assert stored.reviewed(Review(frozenset([flags[0], by_style.id]))).links == (by_name,)


def test_machine_like_essays_are_said_to_be_that(course):
    examples = Path(__file__).parents[2] / "examples"
    paragraphs = (examples / "machine-essay.txt").read_text(encoding="utf-8").split("\n\n")
    course.write({f"essays/{n}.txt": paragraphs[n::2] for n in range(2)})
    assert course.check().links == ()
    assert "their style is no link" in Path("report/index.html").read_text(encoding="utf-8")


def test_earlier_work_in_two_hands_is_named_in_the_row_and_raises_no_flag(course, cli):
    earlier = {f"earlier/ann/{name}.txt": work(name) for name in ("crime", "notes-from", "common")}
    course.write(earlier | {"essays/ann.txt": work("rights")})
    out = cli("check", "essays", "--known", "earlier", "--false-alarm-rate", 0.1, "--jobs", 1).out
    assert "1  have earlier work that reads as more than one hand" in out
    [record] = course.records()
    assert [each["author"] for each in record["known"]["known"]] == [1, 2, 2]
    assert "known" not in record["attention"] and "cannot vouch" in course.rows()[0]["set_aside"]
