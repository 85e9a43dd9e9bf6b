"""pptx as python-pptx writes it, and ipynb."""

import io
import json
import textwrap
from base64 import b64encode
from email.message import EmailMessage

import pytest
from lxml import etree
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Inches, Pt

from benchmarks.reading.essays import body_of, written
from benchmarks.reading.raw_files import zipped
from handshift import HandshiftError, check, find_reuse
from handshift.readers import read_bytes
from tests.readers.formats.test_pictures import chart, png, prose

ONE, TWO, THREE = body_of(written("bees"))[:3]
BOX = [Inches(1)] * 4


def parts(document):
    return [(paragraph.role, paragraph.text) for paragraph in document.paragraphs]


def saved(deck):
    deck.save(data := io.BytesIO())
    return data.getvalue()


def add_slide(deck, title, text):
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = title, text
    return slide


def notebook(*cells):
    listed = [
        {"cell_type": kind, "source": text.splitlines(keepends=True), "outputs": outputs}
        for kind, text, *outputs in cells
    ]
    return json.dumps({"cells": listed, "nbformat": 4}).encode()


@pytest.mark.parametrize("name", ["a.pptx", "a.docx", "a"])
def test_slides_are_read_in_the_order_of_the_show_with_their_notes(name):
    deck = Presentation()
    last, first = add_slide(deck, "Why", "Short queues"), add_slide(deck, "Bees", ONE)
    (order := deck.slides._sldIdLst).append(order[0])
    first.notes_slide.notes_text_frame.text = TWO
    last.shapes.add_group_shape().shapes.add_textbox(*BOX).text = THREE
    table = last.shapes.add_table(1, 2, *BOX).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Hive", "12"
    deck.core_properties.author = "Student 7"
    document = read_bytes(saved(deck), name)
    assert parts(document) == [
        ("title", "Bees"), ("body", ONE), ("body", TWO), ("heading", "Why"),
        ("list", "Short queues"), ("body", THREE), ("table", "Hive | 12"),
    ]  # fmt: skip
    assert (document.warnings, document.properties.author) == ((), "Student 7")


def paint(fill):
    fill.solid()
    fill.fore_color.rgb = RGBColor(0, 0, 60)


@pytest.mark.parametrize(
    ("trick", "is_seen"),
    [
        ("white", False), ("tiny", False), ("off the slide", True), ("hidden", False),
        ("white on a dark slide", True), ("white on a dark master", True),
        ("white in a dark box", True), ("white over a shape", True),
    ],
)  # fmt: skip
def test_only_what_the_audience_would_see_is_read(trick, is_seen):
    slide = add_slide(deck := Presentation(), "Bees", ONE)
    (box := slide.shapes.add_textbox(*BOX)).text = TWO
    font = box.text_frame.paragraphs[0].runs[0].font
    if trick.startswith("white"):
        font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    {
        "tiny": lambda: setattr(font, "size", Pt(1)),
        "off the slide": lambda: setattr(box, "left", Inches(-2)),
        "hidden": lambda: box._element[0][0].set("hidden", "1"),
        "white on a dark slide": lambda: paint(slide.background.fill),
        "white on a dark master": lambda: paint(deck.slide_master.background.fill),
        "white in a dark box": lambda: paint(box.fill),
        "white over a shape": lambda: slide.shapes.add_shape(1, *BOX),
    }.get(trick, str)()
    document = read_bytes(saved(deck), "a.pptx")
    assert (TWO in document.text, not document.warnings) == (is_seen, is_seen)


def test_text_that_was_put_in_the_layout_is_read_once():
    slide = add_slide(deck := Presentation(), "Bees", ONE)
    add_slide(deck, "Why", THREE)
    (box := slide.shapes.add_textbox(*BOX)).text = TWO
    slide.slide_layout.shapes._spTree.append(box._element)
    assert read_bytes(saved(deck), "a.pptx").text.count(TWO) == 1


@pytest.mark.parametrize("trick", ["slide number", "tiny notes", "thin spaces", "chart"])
def test_words_that_show_are_read(trick):
    slide = add_slide(deck := Presentation(), "Bees", "")
    frame = slide.placeholders[1].text_frame
    if trick == "slide number":
        slide.placeholders[1]._element.find(".//{*}ph").set("type", "sldNum")
    elif trick == "tiny notes":
        frame = slide.notes_slide.notes_text_frame
    elif trick == "chart":
        (data := CategoryChartData()).categories = ["June"]
        data.add_series("Hive", [1])
        frame = slide.shapes.add_chart(51, *BOX, data).chart.chart_title.text_frame
    for text in (ONE[:2], " " * (trick == "thin spaces"), ONE[2:]):
        (run := frame.paragraphs[0].add_run()).text = text
        run.font.size = Pt(1 if text == " " or trick == "tiny notes" else 18)
    assert ONE in read_bytes(saved(deck), "a.pptx").text


def on_a_slide(picture):
    add_slide(deck := Presentation(), "Bees", ONE).shapes.add_picture(io.BytesIO(picture), 0, 0)
    return read_bytes(saved(deck), "a.pptx")


def attached(picture):
    cell = {"cell_type": "markdown", "source": f"{ONE} ![](attachment:a.png)"}
    cell["attachments"] = {"a.png": {"image/png": b64encode(picture).decode()}}
    return read_bytes(json.dumps({"cells": [cell]}).encode(), "a.ipynb")


def in_an_output(picture):
    output = {"data": {"image/png": b64encode(picture).decode()}}
    return read_bytes(notebook(("code", "show()", output)), "a.ipynb")


def in_a_web_archive(picture):
    (message := EmailMessage()).set_content(f"<p>{ONE}<img src=a.png>", "html")
    message.add_related(picture, "image", "png")
    return read_bytes(bytes(message), "a.mht")


@pytest.mark.parametrize("read", [on_a_slide, attached, in_an_output, in_a_web_archive])
def test_a_picture_of_prose_is_missed_and_a_chart_is_quiet(read, monkeypatch):
    monkeypatch.setenv("HANDSHIFT_OCR", "off")
    assert "were not read" in read(png(prose())).missed[0]
    assert not read(png(chart())).warnings


@pytest.mark.parametrize(
    "output",
    [
        {"data": {"text/markdown": textwrap.fill(ONE, 60).replace("\n", "\n\n")}},
        {"data": {"text/latex": ONE, "text/plain": "<Latex>"}},
        {"name": "stdout", "text": "1 2 3 4\n" * 100 + ONE},
    ],
    ids=["short lines", "latex", "after a table"],
)
def test_prose_in_an_output_is_reuse(output):
    essay = read_bytes(notebook(("markdown", TWO), ("code", "show()", output)), "a.ipynb")
    assert find_reuse(essay, [read_bytes(ONE.encode(), "a.txt")]).reused_share > 0.3


def test_a_log_that_two_notebooks_print_is_no_reuse():
    line = "Requirement already satisfied: {}>=1.2 in /usr/lib/python3/dist-packages (2.0)\n"
    log = {"text": "".join(map(line.format, ["numpy", "pytz", "six", "scipy", "joblib"]))}
    one, two = (notebook(("markdown", each), ("code", "", log)) for each in (ONE, TWO))
    assert not find_reuse(read_bytes(one, "a.ipynb"), [read_bytes(two, "b.ipynb")]).passages


@pytest.mark.parametrize("name", ["a.ipynb", "a.ipynb.txt"])
def test_a_notebooks_markdown_is_prose_and_its_code_is_code(name):
    table, warning = {"data": {"text/plain": ["a 1\n", "b 2"]}}, {"name": "stderr", "text": ONE}
    data = notebook(
        ("markdown", f"## Bees\n{ONE}\n$$\nx_1 * y_1\n$$\n"),
        ("code", "import bees\n\n# count", table, warning, {"name": "stdout", "text": THREE}),
        ("code", ""),
        ("markdown", TWO),
    )
    assert parts(read_bytes(data, name)) == [
        ("title", "Bees"), ("body", ONE), ("code", "$$ x_1 * y_1 $$"),
        ("code", "import bees # count"), ("boilerplate", THREE), ("body", TWO),
    ]  # fmt: skip


@pytest.mark.parametrize("left_open", ["```", "<!--", "<div style='display:none'>"])
def test_one_cell_cannot_hide_the_next(left_open):
    document = read_bytes(notebook(("markdown", left_open), ("markdown", ONE)), "a.ipynb")
    assert parts(document)[-1] == ("body", ONE)


def test_a_notebook_of_version_3():
    cells = [{"cell_type": "markdown", "source": [ONE]}, {"cell_type": "code", "input": ["go"]}]
    data = json.dumps({"worksheets": [{"cells": cells}], "metadata": float("nan")}).encode()
    assert parts(read_bytes(data, "a.ipynb")) == [("body", ONE), ("code", "go")]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.ipynb", notebook(("markdown", ONE))[:-9], "damaged"),
        ("a.ipynb", b'{"cells": [{"cell_type": "code", "source": 4}]}', "damaged"),
        ("a.ipynb", b"[" * 100_000, "nested"),
        ("a.ipynb", notebook(*[("markdown", "So.")] * 20_001), "20,000 cells"),
        ("a.ipynb", notebook(*[("markdown", "*" * 1000)] * 200), "lines and marks"),
        ("a.pptx", zipped({"xl/workbook.xml": "<a/>"}), "no slides"),
        ("a.pptx", b"\xd0\xcf\x11\xe0", r"Save them as \.pptx"),
    ],
    ids=range(7),
)
def test_refusals(name, data, cause):
    with pytest.raises(HandshiftError, match=cause):
        read_bytes(data, name)


def test_a_class_in_a_zip_is_checked_and_every_other_file_has_a_row_with_a_remedy(tmp_path):
    deck = Presentation()
    add_slide(deck, "Bees", "Queues").notes_slide.notes_text_frame.text = ONE
    remedies = {
        "c.pages": "Export it as .docx", "d.gdoc": "Download it", "e.ppt": "Save them as .pptx",
        "f.heic": "ask for the original", "g.xlsx": "copy any writing", "h.7z": "Unpack it",
        "i.url": "Open it", "j.xyz": "ask for a docx", "k.xml": "ask for a docx",
    }  # fmt: skip
    files = {"a.pptx": saved(deck), "b.ipynb": notebook(("markdown", TWO))}
    (tmp_path / "class.zip").write_bytes(zipped(files | {name: name for name in remedies}))
    (tmp_path / "source.txt").write_text(f"{ONE}\n\n{TWO}", "utf-8")
    report = check(
        tmp_path / "class.zip", sources=tmp_path / "source.txt", output=tmp_path / "out", jobs=1
    )
    assert [each.reused_share > 0.9 for each in report.documents] == [True, True]
    rows = (tmp_path / "out/summary.csv").read_text("utf-8").splitlines()
    for name, remedy in remedies.items():
        assert any(name in row and remedy in row and "unread" in row for row in rows), name


@pytest.mark.parametrize("size", [{"sz": "4400"}, {}])
def test_a_tightly_set_title_keeps_its_spaces(size):
    deck = Presentation()
    [title] = add_slide(deck, "", ONE).shapes.title.text_frame.paragraphs
    for text in ("Brooke", " ", "Hirst", " ", "Zarrabi"):
        (run := title.add_run()).text = text
        run.font._element.attrib.update(size | {"spc": "-300"})
    assert read_bytes(saved(deck), "a.pptx").paragraphs[0].text == "Brooke Hirst Zarrabi"


def test_spaces_squeezed_into_the_words_of_a_text_box_are_dropped():
    deck = Presentation()
    [line] = add_slide(deck, "Bees", ONE).shapes.add_textbox(*BOX).text_frame.paragraphs
    for text in ("The gov", " ", "ern", " ", "ment fell."):
        (run := line.add_run()).text = text
        if text == " ":
            run.font._element.set("spc", "-300")
    assert read_bytes(saved(deck), "a.pptx").paragraphs[-1].text == "The government fell."


@pytest.mark.parametrize(("choice", "missed"), [("<oMath/>", 0), ("<other/>", 1)])
def test_a_fallback_picture_is_passed_over_only_for_a_formula(choice, missed, monkeypatch):
    monkeypatch.setenv("HANDSHIFT_OCR", "off")
    shapes = add_slide(deck := Presentation(), "Bees", ONE).shapes
    picture = shapes.add_picture(io.BytesIO(png(prose())), 0, 0)._element
    alternatives = etree.fromstring(
        f"<AlternateContent><Choice>{choice}</Choice><Fallback><sp/></Fallback></AlternateContent>"
    )
    picture.addnext(alternatives)
    alternatives[1][0].append(picture)
    assert len(read_bytes(saved(deck), "a.pptx").missed) == missed
