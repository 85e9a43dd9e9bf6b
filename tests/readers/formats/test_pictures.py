"""A picture of prose is read by OCR or named as missed, and any other picture passes quietly."""

import io
import random
import textwrap
from base64 import b64encode
from types import SimpleNamespace

import docx as python_docx
import pytest
from matplotlib import get_data_path
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageFont

from benchmarks.reading.raw_files import epub, odt
from handshift import HandshiftError
from handshift.readers import read_bytes
from handshift.readers.formats import pictures
from handshift.readers.source import ocr
from tests.readers.formats.pdf import drawing

OWN, SHOWN = drawing.BODY[:2]


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setenv("HANDSHIFT_OCR", "off")


@pytest.fixture
def with_ocr(monkeypatch):
    monkeypatch.delenv("HANDSHIFT_OCR", raising=False)
    if not ocr.program():
        pytest.skip("Tesseract is not installed")


def prose(ink=0, ground=255, text=SHOWN):
    image = Image.new("L", (1000, 260), ground)
    font = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/DejaVuSerif.ttf", 24)
    ImageDraw.Draw(image).text((30, 30), textwrap.fill(text, 70), ink, font, spacing=10)
    return image


def chart():
    figure = Figure()
    axes = figure.subplots()
    axes.plot([3, 1, 4, 1, 5, 9, 2, 6], "o--", label="Foragers from the nearest hive")
    axes.set(title="Mean waiting time by distance from the hive, in June", xlabel="Metres")
    axes.legend()
    figure.savefig(saved := io.BytesIO())
    return Image.open(saved)


def png(image):
    image.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def in_docx(image, cut=0):
    source = python_docx.Document()
    source.add_paragraph(OWN)
    source.add_picture(io.BytesIO(png(image)))
    (blip,) = source.element.iter("{*}blip")
    blip.addnext(blip.makeelement("srcRect", b=str(cut)))
    source.save(saved := io.BytesIO())
    return read_bytes(saved.getvalue(), "a.docx")


def in_odt(image):
    frame = b"<frame><image><binary-data>%b</binary-data></image></frame>" % b64encode(png(image))
    return read_bytes(odt(b"<p>%b</p><p>%b</p>" % (OWN.encode(), frame)), "a.odt")


def in_rtf(image, kind=r"\pngblip"):
    digits = (image if isinstance(image, bytes) else png(image)).hex()
    picture = r"{\*\shppict{\pict{\*\picprop{\sp{\sn a}{\sv 1}}}" + f"{kind}\n{digits}}}}}"
    return read_bytes(rf"{{\rtf1 {OWN}\par{picture}}}".encode(), "a.rtf")


def in_html(image, tag=b"<img src='%b'>"):
    address = b"data:image/png;base64," + b64encode(png(image))
    return read_bytes(b"<p>%b</p>" % OWN.encode() + tag % address, "a.html")


def in_css(image):
    return in_html(image, b"<div style='background:url(%b)'></div>")


def in_epub(image):
    pages = {"a.html": f"<p>{OWN}<p><img src=a.png>"}
    return read_bytes(epub(pages, others={"b/a.png": png(image)}), "a.epub")


def in_pdf(image, own=(OWN,), place=None):
    width, height = image.size
    about = f"/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceGray/BitsPerComponent 8"
    return drawing.read(
        *drawing.column(own, top=760, width=125 if place else 80),
        f"q {place or f'450 0 0 {450 * height / width} 72 250'} cm /I Do Q",
        resources="/XObject<</I 3 0 R>>",
        objects={3: drawing.stream(image.convert("L").tobytes().decode("latin-1"), about)},
    )


def scan():
    paper = Image.new("L", (1275, 1650), 255)
    paper.paste(prose(), (130, 150))
    paper.save(saved := io.BytesIO(), "PDF", resolution=150)
    return read_bytes(saved.getvalue(), "a.pdf")


FORMATS = [in_docx, in_odt, in_rtf, in_html, in_css, in_epub, in_pdf]


@pytest.mark.parametrize("read", FORMATS)
def test_without_ocr_a_picture_of_prose_is_missed(read, no_ocr):
    document = read(prose())
    assert document.text == OWN
    (missed,) = document.missed
    assert "were not read" in missed and "Tesseract" in missed


@pytest.mark.parametrize("read", FORMATS)
def test_a_chart_is_quiet(read):
    document = read(chart())
    assert (document.text, document.warnings) == (OWN, ())


@pytest.mark.parametrize(
    "image", [prose(230, 30), prose().rotate(2, fillcolor=255), prose().rotate(90, expand=True)]
)
def test_prose_is_noticed_on_black_askew_or_on_its_side(image, no_ocr):
    assert in_html(image).missed


def test_what_is_cropped_away_is_not_shown():
    assert not in_docx(prose(), cut=90_000).warnings


def test_a_photograph_is_quiet():
    assert not in_html(Image.open(f"{get_data_path()}/sample_data/grace_hopper.jpg")).warnings


@pytest.mark.parametrize("read", [in_docx, in_pdf])
def test_ocr_reads_a_picture_and_says_so(read, with_ocr):
    document = read(prose())
    assert ([each.text for each in document.paragraphs], document.missed) == ([OWN, SHOWN], ())
    assert f"(OCR) read {len(SHOWN.split())} words" in document.warnings[0]


def test_ocr_reads_a_scan(with_ocr):
    assert [(each.text, each.page) for each in scan().body] == [(SHOWN, 1)]


def test_without_ocr_a_scan_is_refused(no_ocr):
    with pytest.raises(HandshiftError, match="looks like a scan"):
        scan()


def test_when_ocr_fails_the_picture_is_missed(with_ocr, monkeypatch):
    monkeypatch.setenv("HANDSHIFT_OCR", "no-such-language")
    assert "were not read" in in_html(prose()).missed[0]


def test_a_page_that_is_a_picture_is_missed_unless_it_has_a_caption():
    picture = "q 500 0 0 600 50 150 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q "
    text, caption = drawing.column(drawing.BODY), drawing.line("Figure 1. A hive.", 72, 120)
    assert "pictures were not read: 2." in drawing.read_pages(text, [picture]).missed[0]
    assert not drawing.read_pages(text, [picture, caption]).missed


@pytest.mark.parametrize(("tag", "count"), [("text", 1), ("desc", 0)])
def test_only_the_words_that_an_svg_draws_are_missed(tag, count):
    drawn = {"b/a.svg": f"<svg><{tag}>{SHOWN}</{tag}></svg>"}
    book = epub({"a.html": f"<p>{OWN}<img src=a.svg>"}, others=drawn)
    assert len(read_bytes(book, "a.epub").missed) == count


def test_words_in_a_metafile_are_missed():
    lines = [line.encode("utf-16-le") for line in textwrap.wrap(SHOWN, 70)]
    assert in_rtf(b"\x01\0\0\0" + b"\x54\0\0\0\x08\x01".join(lines), r"\emfblip").missed


@pytest.mark.parametrize(("limit", "value"), [("MOST_PIXELS", 1000), ("_SECONDS", 0)])
def test_a_picture_past_a_limit_is_missed(limit, value, monkeypatch):
    monkeypatch.setattr(pictures, limit, value)
    assert "too large or too many" in in_html(chart()).missed[0]


def test_a_damaged_picture_does_not_cost_the_text():
    document = in_rtf(png(prose())[:2000])
    assert document.text == OWN
    assert "damaged" in document.missed[0]


@pytest.mark.parametrize(
    ("markup", "count"),
    [
        ("<img src=a.png width=600 height=500>", 1),
        ("<img src=a.png width=600>", 1),
        ("<img src=a.png width=90 height=90>", 0),
        ("<figure><img src=a.png width=600 height=500><figcaption>A hive</figure>", 0),
    ],
)
def test_a_linked_picture_is_missed_if_it_is_large_and_has_no_caption(markup, count):
    assert len(read_bytes(f"<p>{OWN}</p>{markup}".encode(), "a.html").missed) == count


def test_the_part_of_a_picture_that_ocr_cannot_read_is_missed(with_ocr):
    greek = "".join(random.Random(0).choices("βγδζθλξπσφψω   ", k=300))
    paper = Image.new("L", (1000, 1040), 255)
    for place, text in enumerate([*drawing.BODY, greek]):
        paper.paste(prose(text=text), (0, 260 * place))
    document = in_html(paper)
    assert SHOWN in document.text
    assert "were not read" in document.missed[0]


def test_tesseract_is_found_on_windows(tmp_path, monkeypatch):
    (program := tmp_path / "tesseract.exe").touch(0o755)
    monkeypatch.delenv("HANDSHIFT_OCR", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(ocr, "sys", SimpleNamespace(platform="win32"))
    assert ocr.program() == str(program)


@pytest.mark.parametrize(
    ("group", "count"),
    [(r"{\shp{\*\shpinst{\sp{\sn pib}{\sv %s}}}}", 1), (r"{\shp{\shprslt %s}}", 0),
     (r"{\nonshppict %s}", 0), (r"{\deleted %s}", 0), (r"{\headerf %s}", 0)],
)  # fmt: skip
def test_an_rtf_picture_counts_only_where_it_shows(group, count, no_ocr):
    picture = rf"{{\pict\pngblip {png(prose()).hex()}}}"
    assert len(read_bytes(rf"{{\rtf1 {OWN}{group % picture}}}".encode(), "a.rtf").missed) == count


def test_a_picture_as_large_as_the_page_is_judged_where_the_text_leaves_room(no_ocr):
    paper = Image.new("L", (1000, 1300), 255)
    paper.paste(prose(), (0, 950))
    assert "were not read" in in_pdf(paper, drawing.BODY * 3, "612 0 0 792 0 0").missed[0]
