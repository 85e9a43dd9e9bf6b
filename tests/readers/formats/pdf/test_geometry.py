"""Columns, floats, displays and page furniture."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handshift import HandshiftError
from tests.readers.formats.pdf.drawing import (
    BODY,
    body,
    column,
    line,
    read,
    read_pages,
    texts,
    wrap,
)

PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q "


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


def test_white_on_a_dark_page_is_read():
    assert body(read("0 0 612 792 re f 1 g ", *column(BODY))) == BODY


def test_a_scan_is_refused_until_it_has_been_through_ocr():
    with pytest.raises(HandshiftError, match=r"essay\.pdf: no text layer.*OCR"):
        read(PICTURE, line("Scanned", 72, 20))
    assert body(read(PICTURE, "3 Tr ", *column(BODY))) == BODY


def test_a_sentence_is_mended_around_a_floating_figure():
    lines = wrap(BODY[0], 80)
    above = [line(text, 72, 700 - 12 * number) for number, text in enumerate(lines[:2])]
    below = [line(text, 72, 500 - 12 * number) for number, text in enumerate(lines[2:])]
    document = read(*above, line("Figure 1: A hive.", 72, 540), *below, *column(BODY[1:], top=400))
    assert body(document) == BODY
    assert document.paragraphs[1].role == "caption"


def prose(seed, count):
    """Other paragraphs, made of the essay's words."""
    chance = random.Random(seed)
    words = [word for word in " ".join(BODY).split() if word.isalpha() and word.islower()]

    def sentence():
        return " ".join(chance.choices(words, k=chance.randint(12, 25))).capitalize() + "."

    return [" ".join(sentence() for _ in range(chance.randint(3, 4))) for _ in range(count)]


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(45, 52))
def test_two_columns_under_a_full_width_abstract(seed, width):
    abstract, *rest = prose(seed, 5)
    front = [line("Bees at Work", 240, 730, 18), *column([abstract], 60, 700, 115)]
    columns = column(rest[:2], 60, 600, width) + column(rest[2:], 320, 600, width)
    document = read(*front, *columns)
    # The left column may end on a full line, and then the reader must say that it is unsure.
    joined = [abstract, rest[0], f"{rest[1]} {rest[2]}", rest[3]]
    assert body(document) == [abstract, *rest] or (body(document) == joined and document.warnings)


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(3, 24))
def test_a_paragraph_set_slightly_to_the_right_is_no_quotation(seed, shift):
    one, two, three = prose(seed, 3)
    drawn = column([one]) + column([two], 72 + shift, 590, 76) + column([three], top=480)
    assert body(read(*drawn)) == [one, two, three]


def test_a_passage_set_in_by_half_an_inch_is_a_quotation_without_colon_or_citation():
    drawn = column(BODY[:1]) + column([BODY[1]], 108, 630, 71) + column(BODY[2:], top=560)
    assert texts(read(*drawn), "quotation") == [BODY[1]]


@pytest.mark.parametrize("first", [0, 1])
def test_words_on_tab_stops_stay_in_their_paragraph(first):
    drawn = column(BODY[:1])
    for number, text in enumerate(wrap(BODY[1], 60)):
        words, top = text.split(), 600 - 12 * number
        if number in (first, first + 1):
            thirds = (words[n * len(words) // 3 : (n + 1) * len(words) // 3] for n in range(3))
            drawn += [line(" ".join(some), 72 + 125 * n, top) for n, some in enumerate(thirds)]
        else:
            drawn.append(line(text, 72, top))
    document = read(*drawn)
    assert not texts(document, "table")
    assert " ".join(body(document)) == " ".join(BODY[:2])


def test_an_indented_passage_after_a_colon_is_a_quotation():
    drawn = column([BODY[0][:-1] + ":"]) + column([BODY[1]], 92, 600, 70)
    assert texts(read(*drawn, *column(BODY[2:], top=480)), "quotation") == [BODY[1]]


@pytest.mark.parametrize("left", [True, False])
def test_text_flows_round_a_picture(left):
    narrow = wrap(BODY[1], 50)[:4]
    wide = wrap(BODY[1].removeprefix(" ".join(narrow) + " "), 80)
    picture = f"{72 if left else 300} 560 110 46 re f "
    drawn = [line(text, 192 if left else 72, 600 - 12 * at) for at, text in enumerate(narrow)]
    drawn += [line(text, 72, 552 - 12 * at) for at, text in enumerate(wide)]
    assert body(read(*column(BODY[:1]), picture, *drawn, *column(BODY[2:], top=460))) == BODY


def test_a_ruled_table_whose_cells_wrap():
    rows = [prose(row, 1)[0].split(". ")[:3] for row in range(2)]
    drawn = [f"{72 + 130 * x} {520 - 90 * y} 130 90 re S " for x in range(3) for y in range(2)]
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            drawn += column([cell], 76 + 130 * x, 598 - 90 * y, 27)
    document = read(*column(BODY[:1]), *drawn, *column(BODY[1:], top=400))
    assert body(document) == BODY
    assert texts(document, "table") == [" | ".join(row) for row in rows]


def test_an_equation_in_words_is_set_apart():
    equation = (
        line("wait = length of the queue / bees at the door", 130, 600),
        line("\\(1\\)", 400, 600),
    )
    document = read(*column(BODY[:1]), *equation, *column(BODY[1:], top=570))
    assert body(document) == BODY
    assert texts(document, "code") == ["wait = length of the queue / bees at the door (1)"]


def test_a_sentence_runs_on_past_notes_and_headers_that_change():
    paragraphs = prose(1, 3)
    lines = [each for text in paragraphs for each in wrap(text, 80)]
    assert not lines[2].endswith(".")
    headers = ["Foraging and waiting", "What the dance says"]
    first = [line(text, 72, 130 - 12 * at) for at, text in enumerate(lines[:3])]
    note = "72 85 m 180 85 l S ", line("This work was paid for by a grant.", 72, 74, 8)
    second = column([paragraphs[0].partition(lines[2] + " ")[2], *paragraphs[1:]])
    document = read_pages(
        [line(headers[0], 72, 750, 9), *column(BODY, top=400), *first, *note],
        [line(headers[1], 72, 750, 9), *second],
    )
    assert body(document) == BODY + paragraphs
    assert texts(document, "margin") == headers
    assert texts(document, "note") == ["This work was paid for by a grant."]
    assert not document.warnings


def test_a_list_whose_bullets_are_shapes_is_no_quotation():
    items = [f"92 {top + 1.5} 4 4 re f " for top in (600, 500)]
    items += column(BODY[1:2], 102, 600, 74) + column(BODY[2:], 102, 500, 74)
    assert body(read(*column(BODY[:1]), *items)) == BODY


def test_a_page_with_a_broken_sentence_is_named():
    lines = wrap(BODY[1], 80)
    cut = [line(text, 72, 700 - 12 * at) for at, text in enumerate(lines[:2])]
    document = read_pages(column(BODY), [*cut, *column(BODY[2:], top=640)])
    assert document.doubtful_pages == (2,)
    assert document.warnings[0].startswith("Page 2 may have been misread: a sentence seems")


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([*wrap(BODY[0], 40), "1", "2", "T", "Table 1: A", "x = y", "-"]),
            st.sampled_from([40, 72, 80, 260, 320]),
            st.integers(-5, 70).map(lambda step: 700 - 6 * step),
            st.sampled_from([6, 10, 10, 10, 30]),
        ),
        max_size=30,
    )
)
def test_scattered_words_do_not_lose_the_prose_below_them(placed):
    document = read(*(line(*each) for each in placed), *column(BODY[1:], top=230))
    assert BODY[1][-40:] in document.text
    assert all(document.text[each.start : each.end] == each.text for each in document.paragraphs)
