"""Character sets that a file declares, symbol fonts, and formulas."""

import pytest

from benchmarks.reading.raw_files import docx, zipped
from handshift.readers import read_bytes


@pytest.mark.parametrize(
    ("head", "encoding", "text"),
    [
        ("<meta charset=iso-8859-2>", "iso-8859-2", "It is in Łódź."),
        ("<META HTTP-EQUIV=content-type CONTENT='text/html;charset=KOI8-R'>", "koi8-r", "So: да."),
        ("<meta charset='iso-8859-15'>", "iso-8859-15", "It is 5 €."),
        ("<meta charset='iso-8859-1'>", "cp1252", "It’s “so”."),
        ("<meta charset='macintosh'>", "mac_roman", "A café."),
        ("<meta charset='x-mac-roman'>", "mac_roman", "It is a café, so they say."),
        ("<?xml version='1.0' encoding='windows-1253'?>", "cp1253", "So: ναι."),
        ("<meta charset=windows-1257>", "cp1257", "It is in Rīga."),
        pytest.param(f"<!--{'x' * 5000}--><meta charset=latin2>", "latin2", "In Łódź.", id="late"),
        ("<meta charset=shift_jis>", "cp932", "So: 蜂."),
    ],
)
def test_a_page_is_read_in_the_set_that_it_declares(head, encoding, text):
    assert read_bytes(f"{head}<p>{text}".encode(encoding), "a.html").text == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\mac caf\'8e.", "café."),
        (r"\pc caf\'82.", "café."),
        (r"\mac\ansicpg10000{\fonttbl\f0\fcharset77 Times;}\f0 caf\'8e.", "café."),
        (r"\ansi\ansicpg1251{\fonttbl{\f0\fcharset0 A;}}\f0 \'e4\'e0.", "да."),
        (r"\ansi\deff1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset238 B;}}\'a3\'f3d\'9f.", "Łódź."),
        (r"\deff1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f0 \'e9\plain \'e4.", "éд."),
        (r"{\fonttbl{\f0\fcharset161{\*\panose 02}A;}}{\f0 \'e1}\'e1.", "αá."),
        (r"{\fonttbl{\f0\fcharset128 A;}}\f0 \'83e\'83\\.", "テソ."),
        (r"{\fonttbl{\f0\fcharset2 Symbol;}}An {\f0 a} wave.", "An α wave."),
        (r"So {\upr{a}{\*\ud{\u945?}}}.", "So α."),
    ],
)
def test_rtf_is_read_in_the_set_of_its_font(source, text):
    assert read_bytes((r"{\rtf1" + source + "}").encode(), "a.rtf").text == text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<r><sym font='Symbol' char='F061'/><sym font='Symbol' char='00B3'/></r>", "α≥"),
        ("<r><sym font='Wingdings' char='F0E0'/></r>", "→"),
        ("<r><sym font='Arial' char='03A9'/></r>", "Ω"),
        ("<r><rPr><rFonts ascii='Symbol'/></rPr><t>m</t></r>", "μ"),
        ("<oMath><f><num><t>a+b</t></num><den><t>n</t></den></f></oMath>", "(a+b)/n"),
        ("<oMath><sSup><e><t>x</t></e><sup><t>2</t></sup></sSup></oMath>", "x^2"),
    ],
)
def test_words_symbols_and_formulas_stay_in_their_sentence(markup, text):
    data = docx(f"<p><r><t>It is </t></r>{markup}<r><t> here.</t></r></p>".encode())
    assert [each.text for each in read_bytes(data, "a.docx").body] == [f"It is {text} here."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>The café shut."),
        ("a.txt", "The café shut.".encode("utf-16")),
        ("a.rtf", r"{\rtf1 The caf\'e9 shut.}"),
        ("a.docx", docx("<p><r><t>The café shut.</t></r></p>".encode())),
        (
            "a.mht",
            "MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\n"
            "Content-Transfer-Encoding: quoted-printable\n\n<p>The caf=C3=A9 shut.",
        ),
    ],
    ids=lambda value: value if value[:2] == "a." else "",
)
def test_a_file_embedded_in_a_docx_is_read_in_its_place(name, content):
    parts = {
        "word/document.xml": "<document><p><t>So.</t></p><altChunk id='c'/><p><t>No.</t></p>"
        "</document>",
        "word/_rels/document.xml.rels": f"<all><each Id='c' Target='/word/{name}'/></all>",
    }
    document = read_bytes(zipped({**parts, f"word/{name}": content}), "a.docx")
    assert [each.text for each in document.body] == ["So.", "The café shut.", "No."]
    assert "another file, which was not read" in read_bytes(zipped(parts), "a.docx").warnings[0]
