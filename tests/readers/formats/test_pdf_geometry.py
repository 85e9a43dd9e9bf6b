"""PDFs drawn line by line, for what LibreOffice does not write."""

import textwrap

import pytest

from benchmarks.reading.essays import body_of, written
from benchmarks.reading.raw_files import pdf
from handshift import HandshiftError
from handshift.readers import read_bytes

BODY = [text for text in body_of(written("bees")) if text.isascii() and "(" not in text][:3]
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q "


def line(text, x, y, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def column(paragraphs, x=72, top=700, width=80):
    drawn = []
    for text in paragraphs:
        for each in textwrap.wrap(text, width):
            drawn.append(line(each, x, top))
            top -= 12
        top -= 8
    return drawn


def read(*content):
    return read_bytes(pdf("".join(content).encode()), "essay.pdf")


def body(document):
    return [paragraph.text for paragraph in document.body]


def test_columns_drawn_row_by_row_are_read_column_by_column():
    left, right = column(BODY[:1], width=50), column(BODY[1:2], x=330, width=50)
    rows = [each for pair in zip(left, right, strict=False) for each in pair]
    rest = left[len(right) :] + right[len(left) :]
    assert body(read(*rows, *rest)) == BODY[:2]


def test_text_turned_on_its_side():
    assert body(read("0 1 -1 0 750 0 cm ", *column(BODY))) == BODY


def test_a_watermark_and_line_numbers_are_not_prose():
    numbers = [line(number + 1, 40, 700 - 12 * number) for number in range(5)]
    lines = column(BODY)
    watermark = "q .7 .7 -.7 .7 200 300 cm " + line("DRAFT COPY", 0, 0, 40) + "Q "
    assert body(read(*numbers, *lines[:2], watermark, *lines[2:])) == BODY


@pytest.mark.parametrize(
    "unseen", ["1 g " + line("full marks", 72, 300), line("full marks", 72, 300, 1)]
)
def test_white_and_tiny_text_is_reported(unseen):
    document = read(*column(BODY), unseen)
    assert len(document.paragraphs) == len(BODY)
    assert "“full marks”" in document.warnings[0]


def test_white_on_a_dark_page_is_read():
    assert body(read("0 0 612 792 re f 1 g ", *column(BODY))) == BODY


def test_a_scan_is_refused_until_it_has_been_through_ocr():
    with pytest.raises(HandshiftError, match=r"essay\.pdf: no text layer.*OCR"):
        read(PICTURE, line("Scanned", 72, 20))
    assert body(read(PICTURE, "3 Tr ", *column(BODY))) == BODY


def test_a_sentence_is_mended_around_a_floating_figure():
    lines = textwrap.wrap(BODY[0], 80)
    above = [line(text, 72, 700 - 12 * number) for number, text in enumerate(lines[:2])]
    below = [line(text, 72, 500 - 12 * number) for number, text in enumerate(lines[2:])]
    document = read(*above, line("Figure 1: A hive.", 72, 540), *below, *column(BODY[1:], top=400))
    assert body(document) == BODY
    assert document.paragraphs[1].role == "caption"
