from dataclasses import replace
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from handshift import Review, find_reuse, open_report
from handshift.classroom.folder import handout_path, page_path
from handshift.readers import read_text
from handshift.report.document.page import document_page
from handshift.text.document import Block, Document, Properties


def texts(page, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(page).css(selector)]


def test_a_handout_has_nothing_of_any_other_student(course, cli):
    changed = course.prose[1].replace(" the ", " zebra ", 1)
    course.write({"2025/quimby.txt": [2, "Okapi words."], "library/book.txt": [3]})
    course.write({"library/raybob notes.txt": [7]})
    assert cli("index", "2025", "-o", "past.idx", "--keep").status == 0
    download = course.zip({
        "leeann_11_501_draft.txt": [1],
        "leeann_11_502_final.txt": [0, 1, 4, 2, 5, 3, 8, 7],
        "raybob_12_503_walrus.txt": [changed, 6],
    })  # fmt: skip
    options = {"sources": ["past.idx", "library"], "published": "library/book.txt"}
    report = course.check(download, **options, handouts=True)
    stored = open_report("report")
    noted = stored.reviewed(Review(notes={report.documents[0].id: "Ask raybob."}))
    page = Path("report", handout_path("leeann")).read_text(encoding="utf-8")
    assert stored.handout(noted, "leeann") == page
    teachers = stored.page(report, report.documents[1].file)
    for private in ("raybob", "walrus", "zebra", "quimby"):
        assert private in teachers
        assert private not in page.lower()
    assert texts(page, ".paragraph p")[0].endswith(course.prose[1])
    assert (len(texts(page, ".passage")), "book.txt" in page) == (5, True)
    ids = [node.id for node in LexborHTMLParser(page).css("[id]")]
    assert len(ids) == len(set(ids))
    assert {a.attributes["href"][1:] for a in LexborHTMLParser(page).css("a")} <= set(ids)


def test_the_four_ways_of_crediting_a_passage_are_shown_apart(course):
    forms = "“{}” (Hardy, 1891).", "“{}”", "{} (Hardy 12).", "{}"
    taken = [course.prose[number].rstrip(".,;") for number in (0, 2, 4, 6)]
    parts = [
        part for n, form in enumerate(forms) for part in (form.format(taken[n]), 10 + n, 30 + n)
    ]
    document = read_text(course.text(parts))
    page = document_page(document, reuse=find_reuse(document, map(read_text, taken)))
    assert texts(page, ".credit") == [
        "Quoted and cited",
        "Quoted, not cited",
        "Cited, not quoted",
        "Neither quoted nor cited",
    ]


def test_rewording_is_shown_as_weaker_evidence(course):
    document = read_text(course.text([0, 1]))
    found = find_reuse(document, [read_text(course.prose[0])])
    passages = tuple(replace(each, kind="reworded") for each in found.passages)
    page = document_page(document, reuse=replace(found, passages=passages, reworded_share=0.5))
    assert "(50% only in meaning)" in texts(page, "header p")[0]
    (finding,) = texts(page, ".findings li")
    assert texts(page, ".findings .quiet") == [finding]
    assert "weaker evidence" in finding


def test_what_a_file_says_of_itself_and_its_doubtful_pages_are_shown():
    document = replace(
        Document.from_blocks([Block("One.", page=1), Block("Two.", page=2)], "a.docx"),
        properties=Properties("<Ann>", None, "2026-03-02T09:05:00Z", "soon", 125),
        doubtful_pages=(2,),
    )
    page = document_page(document)
    assert texts(page, "dd") == ["<Ann>", "2 March 2026, 09:05 UTC", "soon", "2 hours 5 minutes"]
    assert texts(page, ".margin") == ["page 1", "page 2, may be misread"]
    assert texts(page, ".findings li")[0].startswith("Compare page 2 with the original")


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("two-authors.docx", "Reads as more than one hand"),
        ("statutes.docx", "No second hand was found"),
    ],
)
def test_the_pages_and_the_spreadsheet_give_one_verdict(spliced, course, file, words):
    files, file = spliced.files(), f"essays/{file}"
    (row,) = (r for r in course.rows(spliced.path / "report/summary.csv") if r["file"] == file)
    assert row["verdict_words"] == words
    assert f"{words}." in texts(files[page_path(file)].decode(), ".findings strong")
    assert words in texts(files["index.html"].decode(), ".verdict")


def test_a_dismissed_style_flag_no_longer_leads_the_report(spliced):
    stored = open_report(spliced.path / "report")
    essay = stored.reviewed().students[0].documents[0]
    assert essay.coincides
    for review in (Review(frozenset([essay.flags["style"]])), Review(excluded=("jerome*",))):
        report = stored.reviewed(review)
        assert not report.document(essay.file).coincides
        assert "changes just where" not in stored.page(report, essay.file)
