"""Letters that are not stored as themselves, and text that cannot be seen."""

import pytest

from tests.readers.formats.pdf.drawing import BODY, body, column, line, read, stream, wrap

SECRET = line("full marks", 72, 300)
FORM = "/Type/XObject/Subtype/Form/BBox[0 0 612 792]"
PARTS = {
    "resources": "/ExtGState<</Clear<</ca 0>>/Faint<</ca .02>>/Thin<</ca .1>>/Half<</ca .5>>>>"
    "/XObject<</White 3 0 R/Plain 4 0 R/Outer 5 0 R>>",
    "objects": {
        3: stream(f"1 g {SECRET}", FORM),
        4: stream(SECRET, FORM),
        5: stream("/White Do", FORM),
    },
}
UNSEEN = {
    "white": f"1 g {SECRET}",
    "white in CMYK": f"0 0 0 0 k {SECRET}",
    "nearly white": f".98 g {SECRET}",
    "pale grey": f".9 g {SECRET}",
    "thin black": f"/Thin gs {SECRET}",
    "tiny": line("full marks", 72, 300, 1),
    "shrunk": f".1 0 0 .1 0 0 cm {SECRET}",
    "no opacity": f"/Clear gs {SECRET}",
    "almost no opacity": f"/Faint gs {SECRET}",
    "not painted": f"3 Tr {SECRET}",
    "right of the page": line("full marks", 700, 300),
    "under the page": line("full marks", 72, -40),
    "clipped": f"0 0 5 5 re W n {SECRET}",
    "painted over": f"{SECRET} 1 g 60 290 200 30 re f",
    "red on red": f"1 0 0 rg 60 290 200 30 re f {SECRET}",
    "white in a form": "/White Do",
    "white in a form in a form": "/Outer Do",
    "a form painted in white": "1 g /Plain Do",
    "a form with no opacity": "/Clear gs /Plain Do",
    "a form off the page": "1 0 0 1 900 0 cm /Plain Do",
}
SEEN = {
    "grey": f".6 g {SECRET}",
    "half opaque": f"/Half gs {SECRET}",
    "in a form": "/Plain Do",
    "white on black": f"60 290 200 30 re f 1 g {SECRET}",
    "highlighted": f"{SECRET} /Half gs 1 1 0 rg 60 290 200 30 re f",
}


@pytest.mark.parametrize("how", UNSEEN)
def test_invisible_text_is_left_out_and_reported(how):
    document = read(*column(BODY), UNSEEN[how], **PARTS)
    assert [each.text for each in document.paragraphs] == BODY
    assert document.warnings == ("Hidden or white text was left out (2 words): “full marks”",)


@pytest.mark.parametrize("how", SEEN)
def test_text_that_can_be_seen_stays(how):
    document = read(*column(BODY), SEEN[how], **PARTS)
    assert document.paragraphs[-1].text == "full marks"
    assert not document.warnings


@pytest.mark.parametrize("hiding", ["1 g (x) Tj 0 g", "3 Tr (x) Tj 0 Tr"])
def test_a_hidden_letter_that_stands_in_for_a_space(hiding):
    sentence = f"BT /F 10 Tf 72 300 Td (The) Tj {hiding} (bees wait.) Tj ET"
    assert body(read(*column(BODY), sentence)) == [*BODY, "The bees wait."]


@pytest.mark.parametrize(
    "hiding", ["/F .5 Tf (x) Tj /F 10 Tf", "/F .2 Tf (x y) Tj /F 10 Tf", "3 Tr [(x) 500] TJ 0 Tr"]
)
def test_hidden_letters_that_leave_no_gap_do_not_split_a_word(hiding):
    sentence = f"BT /F 10 Tf 72 300 Td (The be) Tj {hiding} (es wait.) Tj ET"
    assert body(read(*column(BODY), sentence)) == [*BODY, "The bees wait."]


@pytest.mark.parametrize("offset", [0.2, 0.5])
@pytest.mark.parametrize("at_once", [True, False])
def test_bold_made_by_printing_twice_counts_once(offset, at_once):
    drawn = column(BODY)
    again = column(BODY, x=72 + offset)[1:3]
    order = [*drawn[:3], *again, *drawn[3:]] if at_once else drawn + again
    assert body(read(*order)) == BODY


@pytest.mark.parametrize(("opening", "rest"), [("A", "nother day"), ("A ", "sensible day")])
def test_a_drop_capital_joins_its_word(opening, rest):
    lines = wrap(f"{rest} passes. {BODY[0]}", 76)
    drawn = [line(text, 98 if at < 3 else 72, 700 - 12 * at) for at, text in enumerate(lines)]
    document = read(line("A", 72, 676, 34), *drawn, *column(BODY[1:], top=590))
    assert body(document) == [f"{opening}{rest} passes. {BODY[0]}", *BODY[1:]]


def test_accents_drawn_over_their_letters():
    # The font's own encoding has an acute at 302, a diaeresis at 310 and a dotless i at 365.
    words = r"[(The caf\302) 388 (e is na\310) 305 (\365ve.)] TJ"
    assert (
        body(read(*column(BODY), f"BT /F 10 Tf 72 300 Td {words} ET"))[-1] == "The café is naïve."
    )


def test_letters_beyond_the_basic_plane_keep_what_follows_in_place():
    mapping = "1 begincodespacerange <00> <FF> endcodespacerange "
    mapping += "1 beginbfchar <40> <D835DC65> endbfchar"
    font = "/G<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/ToUnicode 3 0 R>>"
    first = line("Let @ and @@ be bees.", 72, 730, font="G")
    document = read(first, *column(BODY), fonts=font, objects={3: stream(mapping)})
    assert body(document) == ["Let 𝑥 and 𝑥𝑥 be bees.", *BODY]


def test_ligatures_of_a_bitmap_font_that_names_no_letters():
    glyphs = "".join(f"/a{code} 3 0 R" for code in range(27, 123))
    names = "".join(f"/a{code}" for code in range(27, 123))
    font = (
        "/G<</Type/Font/Subtype/Type3/FontBBox[0 0 500 700]/FontMatrix[.001 0 0 .001 0 0]"
        f"/FirstChar 27/LastChar 122/Widths[{'500 ' * 96}]/CharProcs<<{glyphs}>>"
        f"/Encoding<</Differences[27{names}]>>>>"
    )
    sentence = line(r"The \034rst o\036ce has no co\033ee.", 72, 300, font="G")
    shape = stream("500 0 0 0 500 700 d1 0 0 500 700 re f")
    document = read(*column(BODY), sentence, fonts=font, objects={3: shape})
    assert body(document)[-1] == "The first office has no coffee."


def test_a_space_made_by_spacing_out_two_letters():
    words = "BT /F 10 Tf 72 300 Td (The hiv) Tj 3 Tc (ei) Tj 0 Tc ET "
    words += line("s full.", 113.05, 300)
    assert body(read(*column(BODY), words))[-1] == "The hive is full."
