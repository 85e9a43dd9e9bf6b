"""A report never costs the teacher's own work, and a hand-out leaks nobody's."""

import shutil
from pathlib import Path

import pytest

from handshift import HandshiftError, Review, open_report
from handshift.classroom.folder import handout_path, page_path

SUMMARY = Path("report/summary.csv")


@pytest.fixture
def room(course):
    course.write({"ann.txt": [0, 1], "bob.txt": [2, 1], "cy.txt": [3]}, "essays")
    return course


def contents(folder="report"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def type_into(path):
    marked = path.read_bytes().replace(b"\r\n", b"B+\r\n")
    path.write_bytes(marked)
    return marked


def test_marks_in_the_spreadsheet_stay_where_they_were_typed(room):
    room.check()
    first = type_into(SUMMARY)
    room.write({"essays/di.txt": [4]})
    assert room.check().warnings[0].endswith("so the new one is summary-new.csv.")
    second = type_into(Path("report/summary-new.csv"))
    room.check()
    assert (SUMMARY.read_bytes(), Path("report/summary-new.csv").read_bytes()) == (first, second)
    assert len(room.rows("report/summary-new-2.csv")) == 4


def test_marks_outlive_the_deletion_of_the_progress_folder(room):
    room.check()
    marked = SUMMARY.read_bytes().replace(b",no,", b",B+,")
    SUMMARY.write_bytes(marked)
    shutil.rmtree("report/.progress")
    room.check()
    assert marked in contents().values()


def test_a_page_that_was_edited_is_not_replaced(room):
    room.check()
    page = Path("report", page_path("essays/ann.txt"))
    page.write_bytes(page.read_bytes() + b"Talked to Ann.")
    with pytest.raises(HandshiftError, match="was changed after Handshift wrote it"):
        room.check()
    assert page.read_bytes().endswith(b"Talked to Ann.")


@pytest.mark.parametrize("folder", ["other", "essays"])
@pytest.mark.parametrize("has_progress", [True, False])
def test_a_second_class_does_not_erase_the_first(room, cli, folder, has_progress):
    room.check()
    if not has_progress:
        shutil.rmtree("report/.progress")
    before = contents()
    room.write({"ann.txt": [5], "bob.txt": [6], "cy.txt": [7]}, folder)
    run = cli("check", folder)
    assert (run.status, contents()) == (1, before)
    assert run.err.startswith("report: holds the report of other essays")


def test_one_essay_of_the_class_does_not_erase_the_others(room):
    room.check()
    with pytest.raises(HandshiftError, match="other essays"):
        room.check("essays/ann.txt")


def test_the_same_class_is_brought_up_to_date_wherever_it_lies_now(room):
    room.check()
    Path("essays").rename("moved")
    room.write({"cy.txt": [8], "di.txt": [9]}, "moved")
    assert len(room.check("moved").documents) == len(list(Path("report/documents").iterdir())) == 4


def test_a_run_without_hand_outs_leaves_them(room):
    room.check(handouts=True)
    before = contents("report/handouts")
    assert "hand-outs" in room.check().warnings[0]
    assert (len(before), contents("report/handouts")) == (3, before)


def test_a_hand_out_quotes_only_what_the_teacher_says_is_published(course, cli):
    def changed(number, word):
        return " ".join(
            word if at == 40 else w for at, w in enumerate(course.prose[number].split())
        )

    course.write({
        "essays/ann.txt": [0, 10, 1, 11, 2],
        "sources/quimby.txt": [changed(0, "okapi")],
        "sources/books/novel.txt": [changed(1, "zebra")],
        "library/tract.txt": [changed(2, "walrus")],
    })  # fmt: skip
    assert cli("index", "library", "-o", "library.idx").status == 0
    words = "quimby", "okapi", "novel.txt", "zebra", "tract.txt", "walrus"
    for published, shown in (
        ([], ()),
        (["--published", "sources/books", "library.idx"], words[2:]),
    ):
        sources = "--sources", "sources", "library.idx"
        assert cli("check", "essays", *sources, *published, "--handouts").status == 0
        page = Path("report", handout_path("essays/ann.txt")).read_text(encoding="utf-8")
        assert tuple(word for word in words if word in page) == shown
        assert len(course.records()[0]["passages"]) == 3


def test_a_hand_out_shows_no_dismissed_flag_and_no_decision(spliced):
    stored = open_report(spliced.path / "report")
    found = stored.reviewed()
    essay, kings = (found.document(f"essays/{name}") for name in ("two-authors.docx", "kings.txt"))
    flagged = "more than one hand", "changes just where", "Author 2", "disguised characters"

    def handouts(review):
        report = stored.reviewed(review)
        return "".join(stored.handout(report, each.student) for each in (essay, kings))

    assert all(each in handouts(Review()) for each in flagged)
    flags = frozenset([essay.flags["style"], kings.flags["disguises"]])
    pages = handouts(Review(flags, confirmed=frozenset(each.id for each in essay.passages)))
    assert [each for each in (*flagged, "Confirmed", "Dismissed") if each in pages] == []
    assert "Matching passages" in pages


def test_decisions_follow_the_essays_to_other_names(course):
    files = {"ann.txt": [0, 1], "bob.txt": [2, 1], "cy.txt": [2, 1]}
    course.write({"book.txt": [0], "renamed.txt": [0]})
    first, again = course.zip(files, "Essay.zip"), course.zip({"al.txt": [2, 1]} | files, "new.zip")

    def ids(essays, source):
        report = course.check(essays, sources=source, pages=False)
        return {
            Path(each.file).name: (each.id, {(p.id, p.matched_id) for p in each.passages})
            for each in report.documents
        }

    before = ids(first, "book.txt")
    assert len({own for own, _ in before.values()}) == 3
    for after in (ids([first, again], "book.txt"), ids(again, "renamed.txt")):
        for name, (own, passages) in before.items():
            assert (after[name][0], passages <= after[name][1]) == (own, True)


def test_a_cover_sheet_does_not_make_two_classes_one(course):
    def download(name, numbers):
        folders = {f"Student {chr(65 + n)}_{n + 10}_assignsubmission_file": n for n in numbers}
        files = {f"{folder}/essay.txt": [n] for folder, n in folders.items()}
        return course.zip(files | {f"{folder}/cover.txt": [30] for folder in folders}, name)

    course.check(download("one.zip", range(3)))
    with pytest.raises(HandshiftError, match="other essays"):
        course.check(download("two.zip", range(3, 6)))
