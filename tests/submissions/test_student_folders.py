import pytest

from handshift.submissions.model import File
from handshift.submissions.platforms import identify
from tests.submissions.downloads import are_local, download, keys, names


@pytest.mark.parametrize(
    "folders",
    [
        "ann/essay, ann/draft, bob/essay",
        "chidi/ferry, chidi/ferry v2, chidi/ferry (1), ngozi/bridge",
        "x/Entwurf, x/Endfassung, y/Aufsatz",
        "Ann Lee/ferry, Ann Lee/bridge, Bob Ray/gardens",
        "Student A/first go, Student A/handed in, Student B/mine",
        "s4041701/week 1/a, s4041701/week 2/a, s4041702/week 1/a",
        "red/ferry, blue/bridge",
        "Li Wang/essay, Wang Li/essay",
        "Мария Орлова/черновик, Мария Орлова/чистовик, Пётр Волков/сочинение",
        "June Summer/draft, June Summer/final, Al Room/essay, Kofi Mensah/essay",
    ],
)
def test_folders_that_look_like_students(folders):
    files = [f"{each}.txt" for each in folders.split(", ")]
    expected = [name.partition("/")[0] for name in files]
    assert names([*files, "class list.txt"], inside="wrapper/") == [*expected, ""]
    assert len(set(keys(files))) == len(set(expected))


@pytest.mark.parametrize(
    "folders",
    [
        "section 1/ann, section 1/bob, section 2/cy",
        "morning/ann, morning/bob, evening/cy, evening/di",
        "red/chidi, red/ngozi, blue/emeka",
        "Cold War/ann, Cold War/bob, French Revolution/ann, French Revolution/bob",
        "hamlet/chidi, hamlet/ngozi, macbeth/chidi, macbeth/ngozi",
        "Jane Smith/Ann Lee, Jane Smith/Bob Ray, Tom Jones/Cy Day",
        "red/student01, red/student02, blue/student01, blue/student02",
        "red/1, red/2, blue/1, blue/2",
        "red/essay 40417, red/essay 40418, blue/essay 40419",
        "red/ann/essay, red/bob/essay, blue/cy/essay",
        "week 1/essay, week 2/essay",
        "2025/essay, 2026/essay",
        "Period 3/essay, late/essay",
        "9b/essay, 9c/essay",
        "Mrs Shah/essay1, Mrs Shah/essay2, Mr Cole/essay1, Mr Cole/essay2",
        "Поток Один/Орлова, Поток Один/Волков, Поток Два/Зайцев, Поток Два/Лебедева",
        "一班/刘洋, 一班/陈静, 二班/刘洋, 二班/陈静",
        "drafts/ann, finals/ann",
        "ann/essay, ann/draft",
        "ann/essay, bob/essay, cy, di",
        ", ".join(f"{folder}/essay {at}" for folder in ("red", "blue") for at in range(1, 9)),
        "2025-2026 - English - 2 Mar 2026 1010/ann",
        "Cold_War_set_11/ann, Cold_War_set_11/bob, Cold_War_set_12/cy",
        "Submissions/Cold_War_set_2026/ann, Submissions/Cold_War_set_2026/bob",
        "War,Peace (1)/ann, War,Peace (1)/bob",
    ],
)
def test_folders_that_do_not(folders):
    files = [f"{each}.txt" for each in folders.split(", ")]
    assert not any(keys(files))


@pytest.mark.parametrize("folder", ["Week 1", "Hamlet"])
def test_a_teachers_own_submitted_files_are_not_from_teams(folder):
    files = [f"Submitted files/{folder}/{name}/essay.txt" for name in ("ann", "bob")]
    assert keys(files) == ["folder:ann", "folder:bob"]


def test_numbered_folders_and_groups_are_local():
    for folders, local in (("student01 student02", True), ("3 4", True), ("40417 ann", False)):
        assert are_local([f"{each}/essay.txt" for each in folders.split()]) == [local] * 2
    assert are_local(["Group 1/essay.txt", "Group 2/essay.txt"]) == [True] * 2


def test_a_student_whose_folder_has_only_a_photograph_keeps_it():
    files = [
        *download(["Ann Lee/a.txt"]),
        File("class.zip/Bob Ray/a.jpg", "class.zip", refusal="x"),
    ]
    assert [each.submission.authors[0].name for each in identify(files)] == ["Ann Lee", "Bob Ray"]


@pytest.mark.parametrize(
    ("tops", "is_guessed"), [(["Ann Lee", "Bob Ray"], True), (["red", "blue"], False)]
)
def test_folders_that_the_user_names_must_be_named_like_people(tops, is_guessed):
    files = [file for top in tops for file in download(["draft.txt", "final.txt"], f"class/{top}")]
    found = {file.submission.authors for file in identify(files)}
    assert len(found) == (2 if is_guessed else 1)
