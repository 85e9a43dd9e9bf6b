"""Whole essays, as LibreOffice saved them and as the research data has them."""

import json
import re
from pathlib import Path

import pytest

from benchmarks.reading.essays import FOOTNOTE, body_of, written
from handshift import HandshiftError, read

FIXTURES = Path(__file__).parent / "fixtures"
SAVED = sorted(path.name for path in FIXTURES.glob("*-*"))


def texts(document, role):
    return [paragraph.text for paragraph in document.paragraphs if paragraph.role == role]


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("role", ["body", "heading", "quotation", "reference", "caption", "table"])
def test_each_role_holds_exactly_its_paragraphs(name, role):
    essay = written(name.split("-")[0])
    expected = body_of(essay) if role == "body" else [b.text for b in essay if b.role == role]
    assert texts(read(FIXTURES / name), role) == expected


@pytest.mark.parametrize("name", SAVED)
def test_footnotes_are_set_apart_whole(name):
    expected = [note for b in written(name.split("-")[0]) for note in FOOTNOTE.findall(b.text)]
    assert [re.sub(r"^[¹²12] ?", "", n) for n in texts(read(FIXTURES / name), "note")] == expected


def test_pdf_has_pages_and_shows_a_running_header_once():
    document = read(FIXTURES / "bees-mla.pdf")
    assert texts(document, "margin") == ["Candidate 1"]
    assert (document.body[0].page, document.body[-1].page) == (1, 3)
    assert not document.warnings


def test_every_research_document_gives_the_expected_body(research_data):
    folder = research_data.DATA / "documents"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))["body"]
    files = [path for path in folder.glob("*.*") if path.suffix != ".json"]
    assert len(files) >= 19
    assert [path.name for path in files if texts(read(path), "body") != expected] == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("empty.txt", "empty"),
        ("password.pdf", "password"),
        ("scanned.pdf", "OCR"),
        ("truncated.docx", "incomplete"),
    ],
)
def test_unreadable_research_documents_are_refused(research_data, name, cause):
    with pytest.raises(HandshiftError, match=f"{name}: .*{cause}"):
        read(research_data.DATA / "documents/refuse" / name)
