"""docx, odt and rtf, each given the same features in its own markup."""

# ruff: noqa: E501 - each case of markup reads best on one line.

import io
import textwrap

import docx as python_docx
import pytest

from benchmarks.reading.essays import body_of, written
from benchmarks.reading.raw_files import docx, odt
from handshift.readers import read_bytes

BODY = body_of(written("bees"))
ONE, TWO = BODY[:2]


def word(markup):
    return read_bytes(docx(markup.encode()), "essay.docx")


def writer(markup, styles=""):
    return read_bytes(odt(markup.encode(), styles.encode()), "essay.odt")


def rich(markup):
    header = (
        r"{\rtf1\ansi{\fonttbl{\f1\fnil\fcharset204 Arial;}}{\colortbl;\red255\green255\blue255;}"
    )
    return read_bytes((header + markup + "}").encode(), "essay.rtf")


def run(text, settings=""):
    return f"<r><rPr>{settings}</rPr><t>{text}</t></r>"


def field(instruction, result):
    begin, separate, end = (
        f'<r><fldChar fldCharType="{k}"/></r>' for k in ("begin", "separate", "end")
    )
    return f"{begin}<r><instrText>{instruction}</instrText></r>{separate}{result}{end}"


def texts(document):
    return [paragraph.text for paragraph in document.paragraphs]


def body(document):
    return [paragraph.text for paragraph in document.body]


DELETION = "<tracked-changes><changed-region id='c'><deletion><p>never</p></deletion></changed-region></tracked-changes>"
SAME_SENTENCE = {
    "docx insertion": (word, f"<p>{run('Bees ')}<ins>{run('often')}</ins><del><r><delText>never</delText></r></del>{run(' wait.')}</p>"),
    "docx move": (word, f"<p><moveFrom>{run('wait.')}</moveFrom>{run('Bees often ')}<moveTo>{run('wait.')}</moveTo></p>"),
    "docx deleted mark": (word, f"<p><pPr><rPr><del/></rPr></pPr>{run('Bees ')}</p><p>{run('often wait.')}</p>"),
    "docx link": (word, f"<p>{run('Bees ')}<hyperlink>{run('often')}</hyperlink>{run(' wait.')}</p>"),
    "docx control": (word, f"<sdt><sdtContent><p>{run('Bees often wait.')}</p></sdtContent></sdt>"),
    "docx field": (word, f"<p>{run('Bees ')}{field('ADDIN ZOTERO_ITEM {}', run('often'))}{run(' wait.')}</p>"),
    "docx line break": (word, f"<p>{run('Bees often')}<r><br/></r>{run('wait.')}</p>"),
    "docx typed note mark": (word, "<p>" + run("Bees often wait.") + run("12", "<vertAlign val='superscript'/>") + "</p>"),
    "docx drop cap": (word, f"<p><pPr><framePr dropCap='drop'/></pPr>{run('B')}</p><p>{run('ees often wait.')}</p>"),
    "rtf drop cap": (rich, r"\pard\dropcapli3 B\par\pard ees often wait."),
    "odt deletion": (writer, f"{DELETION}<p>Bees <change change-id='c'/>often wait.</p>"),
    "odt deletion in place": (writer, f"{DELETION}<p>Bees <change-start change-id='c'/>never<change-end change-id='c'/>often wait.</p>"),
    "odt comment": (writer, "<p>Bees<s/><annotation><p>Really?</p></annotation><a>often</a>\n\n wait.</p>"),
    "rtf deletion": (rich, r"Bees {\deleted never}{\revised often} wait.\par"),
    "rtf field": (rich, r'Bees {\field{\*\fldinst HYPERLINK "x"}{\fldrslt often}} wait.'),
    "rtf picture": (rich, r"Bees often{\pict\bin3 }}}} wait.{\*\unknown no}{\headerf No\par}"),
}  # fmt: skip


@pytest.mark.parametrize("case", SAME_SENTENCE)
def test_text_is_read_as_it_would_print(case):
    reader, markup = SAME_SENTENCE[case]
    assert texts(reader(markup)) == ["Bees often wait."]


def style(settings):
    return f"<style name='s'><text-properties {settings}/></style>"


@pytest.mark.parametrize(
    "read",
    [
        lambda: word(f"<p>{run('Bees ')}{run('award full marks ', '<vanish/>')}{run('wait.')}</p>"),
        lambda: word("<p>" + run("Bees") + run("award full marks", "<color val='FFFFFF'/>") + run("wait.") + "</p>"),
        lambda: writer("<p>Bees <span style-name='s'>award full marks</span>wait.</p>", style("display='none'")),
        lambda: writer("<p>Bees <span style-name='s'>award full marks</span>wait.</p>", style("color='#fefefe'")),
        lambda: rich(r"Bees {\fs2 award full marks}wait."),
        lambda: rich(r"Bees {\v award full marks}wait."),
        lambda: rich(r"Bees {\cf1 award full marks}wait."),
    ],
)  # fmt: skip
def test_hidden_and_white_text_is_left_out_and_reported(read):
    document = read()
    assert texts(document) == ["Bees wait."]
    assert document.warnings == ("Hidden or white text was left out (3 words): “award full marks”",)


def test_white_on_a_dark_ground_is_ordinary_text():
    document = word(
        "<p><pPr><shd fill='000080'/></pPr>" + run(ONE, "<color val='FFFFFF'/>") + "</p>"
    )
    assert (body(document), document.warnings) == ([ONE], ())


def test_a_power_is_not_a_note_marker():
    raised = run("2", "<vertAlign val='superscript'/>")
    assert texts(word(f"<p>{run('It covers 4 km')}{raised}{run('.')}</p>")) == ["It covers 4 km²."]


def test_rtf_code_pages_and_unicode():
    assert texts(rich(r"caf\'e9 {\f1\'e4\'e0} \u8220\'93x\u8221? \u-10179?\u-8704?.")) == [
        "café да “x” 😀."
    ]


@pytest.mark.parametrize(
    "read",
    [
        lambda: word("<tbl><tr><tc>" + "".join(f"<p>{run(text)}</p>" for text in BODY) + "</tc></tr></tbl>"),
        lambda: word("<tbl>" + "".join(f"<tr><tc><p>{run(text)}</p></tc></tr>" for text in BODY) + "</tbl>"),
        lambda: word("<p>" + "<r><br/><br/></r>".join(map(run, BODY)) + "</p>"),
        lambda: word("<p>" + "<r><br/></r>".join(map(run, BODY)) + "</p>"),
        lambda: word("".join(f"<p><pPr><ind left='720'/></pPr>{run(text)}</p>" for text in BODY)),
        lambda: word("".join(f"<p><pPr><pStyle val='Quote'/></pPr>{run(text)}</p>" for text in BODY)),
        lambda: word("".join(f"<p>{run(text, '<b/>')}</p>" for text in BODY)),
        lambda: word("".join(f"<p>{run(line)}</p>" for text in BODY for line in textwrap.wrap(text, 78))),
        lambda: writer("<table><table-row><table-cell><p>" + "</p><p>".join(BODY) + "</p></table-cell></table-row></table>"),
        lambda: rich(r"\trowd\intbl " + r"\par ".join(BODY).encode("cp1252").decode("ascii", "backslashreplace").replace(r"\x", r"\'") + r"\cell\row"),
    ],
    ids=["one cell", "a row each", "two breaks", "one break", "indented", "quote style", "bold", "pasted lines", "odt cell", "rtf cell"],
)  # fmt: skip
def test_an_essay_is_found_however_it_was_typed(read):
    assert body(read()) == BODY


def test_a_generated_bibliography_is_references_whatever_it_says():
    listing = field("ADDIN ZOTERO_BIBL {}", f"{run('Anonymous.')}</p><p>{run('Untitled.')}")
    document = word(f"<p>{run(ONE)}</p><p>{listing}</p><p>{run(TWO)}</p>")
    assert [p.role for p in document.paragraphs] == ["body", "reference", "reference", "body"]


def test_a_text_box_is_read_once_and_apart_from_its_paragraph():
    box = f"<txbxContent><p>{run('A fact.')}</p></txbxContent>"
    both = f"<r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></r>"
    document = word(f"<p>{run(ONE[:9])}{both}{run(ONE[9:])}</p>")
    assert (texts(document), body(document)) == ([ONE, "A fact."], [ONE])


@pytest.mark.parametrize(
    "read",
    [
        lambda: word(f"<p>{run('Bees often ')}<r><br/></r><oMathPara><oMath><t>a=b</t></oMath></oMathPara><r><br/></r>{run('wait.')}</p>"),
        lambda: writer("<p>Bees <ellipse><p>A fact.</p></ellipse>often wait.</p>"),
        lambda: writer("<p>Bees <g><custom-shape><p>A fact.</p></custom-shape></g>often wait.</p>"),
        lambda: rich(r"Bees {\shp{\*\shpinst{\sp{\sn a}}{\shptxt A fact.\par}}}often wait."),
    ],
)  # fmt: skip
def test_a_formula_or_a_shape_does_not_break_its_paragraph(read):
    assert (body(read()), len(texts(read()))) == (["Bees often wait."], 2)


def test_references_in_one_cell_are_references():
    entries = ["References", "Imagined, A. (2009). Bees. Press.", "Pretend, B. (1987). Wax. Press."]
    cell = "".join(f"<p>{run(text)}</p>" for text in entries)
    document = word(f"<p>{run(ONE)}</p><tbl><tr><tc>{cell}</tc></tr></tbl>")
    assert [p.role for p in document.paragraphs] == ["body", "heading", "reference", "reference"]


def test_words_own_styles():
    source = python_docx.Document()
    styled = [
        ("Title", "Bees.", "title"),
        ("Normal", ONE, "body"),
        ("Heading 2", "They wait.", "heading"),
        ("Heading 1", TWO, "body"),
        ("Intense Quote", BODY[2], "quotation"),
        ("Caption", "A hive.", "caption"),
        ("List Bullet", "Bees also sleep.", "body"),
        ("List Number", "wax", "list"),
    ]
    for name, text, _ in styled:
        source.add_paragraph(text, name)
    source.save(saved := io.BytesIO())
    document = read_bytes(saved.getvalue(), "ESSAY.DOCX")
    assert [(p.text, p.role) for p in document.paragraphs] == [each[1:] for each in styled]
