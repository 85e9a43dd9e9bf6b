import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handshift.submissions.model import File, Student
from handshift.submissions.platforms import identify, is_submitted
from tests.submissions.downloads import are_local, download, keys, names, works

CASES = Path(__file__).parents[1] / "classroom" / "students"
ATTEMPT = "Essay_1_{}_attempt_2026-03-02-10-10-30"
RECEIPT = "Name: {}\nAssignment: Essay_1\n\nSubmission Field:\n{}\n\nComments:\nNone.\n"
ESSAY = "word " * 60
UUID = "0a1b2c3d-0000-4000-8000-123456789abc"


def moodle(texts):
    entries = enumerate(texts.items(), 98)
    return {f"{name}_{at}_assignsubmission_file/report.txt": text for at, (name, text) in entries}


@pytest.mark.parametrize("where", [{}, {"top": "unpacked"}, {"top": "x", "inside": "a/b/"}])
@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("brightspace", ["brightspace:1001", "brightspace:1001", "brightspace:1002"]),
        ("teams", ["teams:a student", "teams:a student", "teams:b student"]),
        ("sakai", ["sakai:sa", "sakai:sa", "sakai:sb"]),
        ("ilias", ["ilias:301", "ilias:301", "ilias:302"]),
        ("canvas-devanagari", ["canvas:101", "canvas:101", "canvas:102", "canvas:103"]),
        ("german-worksheet", ["moodle:student a", "moodle:student b"]),
        ("french-roster", ["", "", ""]),
    ],
)
def test_a_zip_and_its_unpacked_folder_give_the_same_students(case, expected, where):
    with zipfile.ZipFile(CASES / case / "submissions.zip") as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert keys(files, **where) == expected


@pytest.mark.parametrize(
    "name",
    [
        "leeann",
        "विद्यार्थी",
        "นักเรียน",
        "طَالِب",
        "3dprinters",
        "12345",
        "lee_ann",
        "李安",
        "",
        "d'arcy-fox.jr",
    ],
)
def test_canvas_takes_any_name(name):
    files = [f"{name}_11_501_a.txt", f"{name}_LATE_11_502_b_2_300_c.txt", "raybob_12_text.html"]
    found = works([unicodedata.normalize("NFD", each) for each in files])
    assert [(work.authors, work.attempt, work.late) for work in found] == [
        ((Student("canvas:11", name or "11"),), "#501", False),
        ((Student("canvas:11", name or "11"),), "#502", True),
        ((Student("canvas:12", "raybob"),), "", False),
    ]


@pytest.mark.parametrize(
    "files",
    [
        [f"history_101_20260417_{name}.txt" for name in ("ann", "bob", "cy")],
        [f"history_101_20260417_{name}.txt" for name in ("ann", "bob")],
        ["history_101_20260417_ann.txt", "history_101_20260418_bob.txt"],
        ["history_101_2026_ann.txt", "history_101_2026_bob.txt", "law_102_2026_cy.txt",
         "law_102_2026_di.txt"],
        [f"history_101_4041{at}_essay.txt" for at in range(3)],
        [f"history_101_4041{at}_{name} final.txt" for at, name in enumerate(["ann", "bob", "cy"])],
        ["essay_1_101_ann.txt", "essay_2_102_bob.txt", "essay_2_103_cy.txt"],
        ["leeann_11_501_a.txt", "bob.txt", "cy.txt"],
    ],
)  # fmt: skip
def test_names_that_only_look_like_canvas_name_nobody(files):
    assert not any(keys(files, top="submissions.zip"))


def test_canvas_with_one_or_two_students():
    assert keys(["leeann_11_501_a.txt"]) == ["canvas:11"]
    assert keys(["leeann_11_501_a.txt", "raybob_12_502_a.txt"]) == ["canvas:11", "canvas:12"]
    versions = ["leeann_11_501_draft.txt", "leeann_11_502_final.txt", "leeann_11_503_notes.txt"]
    assert keys(versions) == ["canvas:11"] * 3
    unclear = ["leeann_11_501_ferry.txt", "leeann_11_502_bridge.txt"]
    assert (keys(unclear), keys(unclear, top="submissions")) == (["", ""], ["canvas:11"] * 2)


def test_canvas_groups_and_anonymous_students_are_local():
    anonymous = ["anon_aB3dE_501_a.txt", "LATE_anon_12345_502_a.txt"]
    assert keys(anonymous) == ["canvas:anon_aB3dE", "canvas:anon_12345"]
    assert are_local(anonymous) == [True, True]
    for owners, expected in (("teamred teamblue owls", True), ("teamerann raybob foxdi", False)):
        files = [f"{name}_1{at}_50{at}_a.txt" for at, name in enumerate(owners.split())]
        assert are_local(files) == [expected] * 3


def test_a_link_keeps_its_student_and_is_refused():
    (link,) = identify(download(["leeann_11_link.html"]))
    assert (link.submission.authors[0].key, link.refusal[:13]) == ("canvas:11", "a web address")


def test_moodle_tells_namesakes_apart_and_leaves_out_an_empty_page():
    files = {
        "Ann Lee_7_assignsubmission_file_a.txt": "a",
        "Ann Lee_8_assignsubmission_file_a.txt": "a",
        "Bob Ray_9_assignsubmission_onlinetext/onlinetext.html": "<p>Text.</p>",
        "Cy Day_10_assignsubmission_onlinetext/onlinetext.html": "<body><p>&nbsp;</p></body>",
    }
    assert [(*work.authors, work.assignment) for work in works(files)] == [
        (Student("moodle:ann lee:7", "Ann Lee (7)"), "#7"),
        (Student("moodle:ann lee:8", "Ann Lee (8)"), "#8"),
        (Student("moodle:bob ray", "Bob Ray"), "#9"),
    ]


@pytest.mark.parametrize(
    ("owners", "expected"),
    [
        (["Group A", "Équipe 1", "Owls"], [True] * 3),
        (["Gruppe 2", "Ann Lee", "Bob Ray"], [True, False, False]),
        (["Student A", "Student 01"], [False] * 2),
        (["Participant"], [True]),
        (["Teilnehmerin"], [True]),
    ],
)
def test_moodle_groups_and_blind_marking_are_local(owners, expected):
    assert are_local(moodle({name: name for name in owners})) == expected


@pytest.mark.parametrize("is_flat", [False, True])
@pytest.mark.parametrize("second", ["same", "other"])
@pytest.mark.parametrize(
    "groups",
    [("Group 1", "Group 2"), ("Owls", "Foxes"), ("Lab-1", "Lab-2"), ("Lab-Red", "Lab-Blue"),
     ("Team A", "Team A-2"), ("Marie Curie", "Victor Hugo"), ("The Night Owls", "Mon - 9am")],
)  # fmt: skip
def test_each_copy_of_a_moodle_group_has_all_its_members(groups, second, is_flat):
    one = ["Anne-Marie Smith", "Bob Ray-Jones", "Ha-Eun Park"]
    texts = {f"{groups[0]}-{name}": "same" for name in one}
    files = moodle(texts | {f"{groups[1]}-{name}": second for name in ("Cy Day", "Di Fox")})
    files = {name.replace("/", "_" if is_flat else "/"): text for name, text in files.items()}
    assert names(files) == [" & ".join(one)] * 3 + ["Cy Day & Di Fox"] * 2
    assert [work.assignment for work in works(files)] == ["#98"] * 3 + ["#101"] * 2


@pytest.mark.parametrize(
    "owners",
    [
        ["Anne-Marie Smith", "Anne-Sophie Jones"],
        ["Anne-Marie Smith", "Anne-Sophie Jones", "Jean-Luc Roy", "Jean-Paul Ray"],
        ["Ha-Eun Park", "Ha-Yoon Kim", "Seo-Jun Lee"],
        ["Ha-eun Park", "Ha-yoon Kim", "Seo-jun Lee", "Seo-yeon Choi"],
        ["Ana Garcia-Lopez Ruiz", "Ana Garcia-Perez Diaz"],
        ["Ada Lee-Smith", "Ada Lee-Jones"],
        ["Team-Red Foxes", "Team-Blue Jays"],
        ["Monday-Group 1", "Monday-Group 2"],
    ],
)
def test_identical_files_and_a_hyphen_make_no_group(owners):
    assert names(moodle(dict.fromkeys(owners, "same"))) == owners


def test_a_blackboard_receipt_gives_the_name_and_is_an_essay_only_if_one_was_typed():
    nothing = "There is no student submission text data for this assignment."
    dutch = (
        "Naam: Di Fox (dfox)\nCijfer: 0\n\nInzending:\n{}\n\nOpmerkingen:\nGeen.\n\nBestanden:\n"
    )
    found = identify(download({
        ATTEMPT.format("a_lee") + ".txt": RECEIPT.format("Ann Lee (a_lee)", "Sorry it is late."),
        ATTEMPT.format("a_lee") + "_essay.txt": "Her essay.",
        ATTEMPT.format("bray") + ".txt": RECEIPT.format("Bob Ray (bray)", ESSAY),
        ATTEMPT.format("dfox") + ".txt": dutch.format(ESSAY),
        ATTEMPT.format("cday") + ".txt": RECEIPT.format("Cy Day (cday)", nothing),
    }))  # fmt: skip
    assert [(*each.submission.authors, each.load().decode()) for each in found[:3]] == [
        (Student("blackboard:a_lee", "Ann Lee"), "Her essay."),
        (Student("blackboard:bray", "Bob Ray"), ESSAY.strip()),
        (Student("blackboard:dfox", "Di Fox"), ESSAY.strip()),
    ]
    assert found[3].refusal.startswith("a receipt with no file")
    work = found[0].submission
    assert (work.assignment, work.attempt) == ("Essay_1", "#2026-03-02-10-10-30")
    assert work.day == "2026-03-02"


@pytest.mark.parametrize("joint", ["/", " - "])
@pytest.mark.parametrize(
    ("time", "day"),
    [
        ("Mar 2, 2026 910 PM", "2026-03-02"),
        ("Mar 2, 2026 910\u202fPM", "2026-03-02"),
        ("02 March 2026 2110", "2026-03-02"),
        ("2 juillet 2026 21 h 10", "2026-07-02"),
        ("2 de dic de 2026 910 p. m.", "2026-12-02"),
        ("2026-03-02 2110", "2026-03-02"),
        ("02-03-2026 2110", ""),
    ],
)
def test_brightspace_in_folders_or_without(time, day, joint):
    own = f"1001-555 - Ann Lee-Ray - {time}{joint}my - 2025 1200 words.txt"
    (work,) = works([own, "index.html"])
    assert work.authors == (Student("brightspace:1001", "Ann Lee-Ray"),)
    assert (work.assignment, work.attempt[0], work.day) == ("#555", "#", day)


def test_teams_keeps_a_working_file_only_if_nothing_was_submitted():
    files = [
        "Submitted files/Lee, Ann/Essay 1/Version 2/a.txt",
        "Working files/Lee, Ann/Essay 1/a.txt",
        "Working files/Lee, Ann/Essay 2/a.txt",
    ]
    assert [(work.authors[0].key, work.assignment, work.attempt) for work in works(files)] == [
        ("teams:ann lee", "Essay 1", "Version 2"),
        ("teams:ann lee", "Essay 2", ""),
    ]
    for top in ("Submitted files", "Submitted files.zip"):
        assert keys(["Ann Lee/Essay 1/Version 1/a.txt"], top=top) == ["teams:ann lee"]


@pytest.mark.parametrize("is_flat", [False, True])
def test_sakai_leaves_out_what_the_teacher_wrote(is_flat):
    joint, owner = "_" if is_flat else "/", "Essay 1/Lee, Ann(alee)"
    inside = {
        f"Submission attachment(s){joint}comments.txt": "Her file.",
        ("" if is_flat else "Lee, Ann(alee)") + "_submissionText.html": "<p>Her text.</p>",
        f"Feedback Attachment(s){joint}marked.txt": "Marked.",
        "feedbackText.html": "Good.",
        "comments.txt": "Good.",
    }
    files = {owner + joint + name: text for name, text in inside.items()}
    found = identify(download(files | {"Essay 1/grades.csv": "x"}))
    assert [each.load() for each in found] == [b"Her file.", b"<p>Her text.</p>"]
    assert {each.submission.authors for each in found} == {(Student("sakai:alee", "Ann Lee"),)}


def test_sakai_groups_anonymous_students_and_other_languages():
    found = works({
        "Essay/Owls/timestamp.txt": "20260302101030123",
        "Essay/Owls/members.txt": "L&#233;e, Ann(alee); Ray, Bob(bray)",
        "Essay/Owls/Adjuntos del envio/a.txt": "a",
        f"Essay/{UUID} (Anonymous)/Adjuntos del envio/a.txt": "b",
    })  # fmt: skip
    assert [(work.authors, work.day) for work in found] == [
        ((Student("sakai:alee", "Ann Lée"), Student("sakai:bray", "Bob Ray")), "2026-03-02"),
        ((Student(f"sakai:{UUID}", "anon_0a1b2c3d", local=True),), ""),
    ]


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("van_den_Berg_Jan-Piet_j.berg_511", "Jan-Piet van den Berg"),
        ("Schäfer_Eva_es_2_511", "Eva Schäfer"),
        ("Fox_Mary_Jo_m_fox_511", "Mary Jo Fox"),
        ("fox_di_dfox_511", "di fox"),
    ],
)
def test_any_part_of_an_ilias_name_may_have_underscores(folder, name):
    assert names([f"Essay/Abgaben/{folder}/a.txt"]) == [name]


def test_an_ilias_team_is_all_who_uploaded():
    files = [
        "Essay/Abgaben/Team 4/Lee_Ann_alee_301/a.txt",
        "Essay/Abgaben/Team 4/Ray_Bob_bray_302/Verspaetete Abgabe - b.txt",
        "Essay/Abgaben/Team 5/Day_Cy_cday_303/a.txt",
        "Essay/Essay.xlsx",
    ]
    assert names(files) == ["Ann Lee & Bob Ray", "Ann Lee & Bob Ray", "Cy Day"]
    assert [(each.assignment, each.late) for each in works(files)][:2] == [
        ("Essay", False),
        ("Essay", True),
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("leeann_11_501_work.zip", True),
        ("Ann Lee_7_assignsubmission_file/work.zip", True),
        (ATTEMPT.format("alee") + "_work.zip", True),
        (ATTEMPT.format("alee") + ".txt", True),
        ("1001-555 - Ann Lee - Mar 2, 2026 1010 AM - work.zip", True),
        ("Submitted files/Ann Lee/Essay/Version 1/work.zip", True),
        ("Essay/Lee, Ann(alee)/Submission attachment(s)/work.zip", True),
        ("Essay/Submissions/Lee_Ann_alee_301/work.zip", True),
        ("submissions.zip", False),
        ("Ann Lee/work.zip", False),
        ("gradebook_101_Essay_2026-03-02-10-10-30.zip", False),
        ("history_101_20260417_essays.zip", False),
        ("", False),
    ],
)
def test_a_name_alone(name, expected):
    assert is_submitted(name) == expected
    assert identify([File(name)])[0].refusal is None


PIECES = [
    "/", "/", "_", "-", " - ", "(", ")", ", ", "1", "501", "²", "ann", "Group 1", "Ann Lee", ".txt",
    "_7_assignsubmission_file", "_attempt_2026-13-02-10-10-30", "Submitted files/", "timestamp",
    "1-5 - A - 2026 910", "Submissions/", "L, A(a)/", "a_11_501_",
]  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.sets(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join), max_size=6))
def test_the_order_of_the_files_changes_nobody(paths):
    files = download(sorted(paths))
    assert identify(files) == identify(files[::-1])[::-1]
