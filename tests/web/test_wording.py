"""No page tells a teacher to type a command."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from handshift.web.wording import for_the_app
from tests.web.files import DAMAGED_ZIP, EXAMPLES

COMMAND = re.compile(
    r"(?<![\w-])--[a-z]{2}|`|\bhandshift [a-z]|\b(?:pip|tesseract|ocrmypdf|xmllint)\b|"
    r"\b[Nn]ame (?:the folder|its files|it too|a course|a file)|Check the path|time limit"
)
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{}</body></text></TEI>'
INCLUDE = '<include xmlns="http://www.w3.org/2001/XInclude" href="part.xml"/>'
SCAN = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R>> endobj
4 0 obj <<>> stream
q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q
endstream endobj
trailer <</Root 1 0 R>>"""
AWKWARD = {
    "short.txt": b"Far too few words to judge.",
    "garbled.txt": "The cafÃ© was closed, and it didnâ€™t open again.".encode(),
    "scan.pdf": SCAN,
    "photo.png": b"\x89PNG",
    "parts.tei": TEI.format(INCLUDE).encode(),
    "entities.tei": ('<!DOCTYPE TEI [<!ENTITY a SYSTEM "b">]>' + TEI.format("<p>&a;</p>")).encode(),
}


def words_of(html):
    page = LexborHTMLParser(re.sub("</?template[^>]*>", "", html))  # Dialogs are read too.
    page.strip_tags(["style"])
    return page.text(separator=" ")


def test_no_page_or_download_has_a_command(app, tab):
    prose = {"essay.txt": (EXAMPLES / "essays/pleasures.txt").read_bytes()}
    jobs = {
        app.begin("check", essays=AWKWARD, roster={"list.csv": b"name\nAnn Lee\n"}): "done",
        app.begin("check", essays=prose, published={"notes.key": b"\0"}): "failed",
        app.begin("past", documents={"broken.zip": DAMAGED_ZIP}): None,
        app.begin("authors", text={"garbled.txt": AWKWARD["garbled.txt"]}): "done",
    }
    for url, state in jobs.items():
        assert state in (app.wait(url)["state"], None)
    app.draft()
    with app.stranger() as stranger:
        seen = {"locked": words_of(stranger.get("/").text)}
    waiting = {"/", "/nowhere"}
    while waiting:
        url = waiting.pop()
        answer = tab.request.get(url)
        is_page = answer.headers["content-type"].startswith("text/html")
        seen[url] = words_of(answer.text()) if is_page else answer.text()
        links = re.findall(r'<a [^>]*href="(/[^"#]*)', answer.text())
        waiting |= {each for each in links if not each.endswith(".zip")} - set(seen)
    everything = " ".join(seen.values())
    for expected in ("Too little text", "wrongly decoded", "a scan", "XInclude", "never opened"):
        assert expected in everything
    assert not {url: found for url, text in seen.items() if (found := COMMAND.findall(text))}


@pytest.mark.parametrize(
    "stored",
    [
        "a.pdf: no text layer. Run OCR first (for example: ocrmypdf in.pdf out.pdf).",
        "a.png: a picture, not text. Run OCR first (for example: tesseract page.png page).",
        "a.tei: made of other files by XInclude. Join them (xmllint --xinclude).",
    ],
)
def test_an_error_that_an_earlier_release_stored_loses_its_command(stored):
    assert not COMMAND.search(for_the_app(stored))
