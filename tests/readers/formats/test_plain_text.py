import textwrap
import unicodedata

import pytest

from benchmarks.reading.essays import body_of, written
from handshift.readers import read_bytes, read_text

BODY = [*body_of(written("bees")), "The café on the façade was naïve about £5 – or so São said."]
CLEAN = "\n\n".join(BODY) + "\n"
ONE, TWO, THREE = BODY[:3]


def body(document):
    return [paragraph.text for paragraph in document.body]


def roles(*paragraphs, between="\n\n"):
    return [paragraph.role for paragraph in read_text(between.join(paragraphs)).paragraphs]


def wrapped(width, between, indent=""):
    return between.join(textwrap.fill(text, width, initial_indent=indent) for text in BODY)


LAYOUTS = {
    "blank lines": CLEAN,
    "blank lines with spaces": CLEAN.replace("\n", " \n"),
    "one a line": "\n".join(BODY),
    "one a line after tabs": "\n".join("\t" + text for text in BODY),
    "wrapped": wrapped(72, "\n\n"),
    "wrapped narrow": wrapped(40, "\n\n"),
    "wrapped wide": wrapped(132, "\n\n"),
    "wrapped and indented": wrapped(70, "\n", "    "),
    "wrapped with both": wrapped(70, "\n\n", "  "),
    "wrapped with neither": wrapped(78, "\n"),
    "wrapped and double-spaced": wrapped(70, "\n", "     ").replace("\n", "\n\n"),
    "partly wrapped": CLEAN.replace(TWO, textwrap.fill(TWO, 60)),
    "wrapped, then edited": wrapped(60, "\n", "  ")
    .replace("\n", " ", 2)
    .replace(" noticed", "\nnoticed"),
    "copied from a terminal": CLEAN.replace(TWO, f"\x1b[32m{TWO}\x1b[0m"),
    "two spaces after stops": CLEAN.replace(". ", ".  "),
    "no-break spaces": CLEAN.replace(", ", ",\xa0"),
    "decomposed": unicodedata.normalize("NFD", wrapped(72, "\n\n")),
    "ligatures": CLEAN.replace("fi", "ﬁ"),
}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_and_line_endings_read_alike(layout, ending):
    assert body(read_text(LAYOUTS[layout].replace("\n", ending))) == BODY


@pytest.mark.parametrize(
    "code", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_read_alike(code):
    assert body(read_bytes(CLEAN.encode(code), "essay.txt")) == BODY


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("cp1251", "Паром ходит через реку каждый час, и почти все пассажиры знают друг друга."),
        ("cp1250", "Przewoźnik mówił, że łódź płynie codziennie, choć most już dawno stoi."),
        ("gb18030", "这条渡船每天早上都要过河，船上的人大多数是学生和工人，他们没有自己的汽车。"),
        # The bytes of these three are valid UTF-8 too.
        ("hz", "这条渡船每天早上都要过河，船上的人大多数是学生和工人。"),
        ("iso2022_jp", "この渡し船は毎朝川を渡り、乗客のほとんどは学生です。"),
        ("utf-7", "Паром ходит через реку каждый час, и почти все пассажиры знают друг друга."),
        ("utf-8", "The fe\xadrry cro\xadsse\xads e\xadve\xadry ho\u200bur, іn аll wеathеrs."),
    ],
)
def test_other_languages_and_disguises_keep_their_characters(code, text):
    assert body(read_bytes("\n".join([text] * 4).encode(code), "essay.txt")) == [text] * 4


def test_a_stray_byte_is_reported_and_costs_one_character_once_the_encoding_is_named():
    data = CLEAN.encode().replace(b"Anyone", b"Any\xffne")
    assert "may be UTF-8" in read_bytes(data, "essay.txt").warnings[0]
    document = read_bytes(data, "essay.txt", "utf-8")
    assert body(document)[1:] == BODY[1:]
    assert document.warnings == ("1 character could not be decoded, shown as \ufffd.",)


@pytest.mark.parametrize("text", ["It rained.", "Hello world", "Chapter One", "你好"])
def test_a_few_words_alone_are_body(text):
    assert body(read_text(text)) == [text]


def test_empty_text_has_no_paragraphs():
    assert read_text(" \n\n").paragraphs == ()


@pytest.mark.parametrize(
    "line",
    [
        "“No.”",
        '"Mr. Darcy!"',
        "— Нет",
        "He said:",
        "Table 1 shows the rest.",
        "Part I was never finished.",
        "However, I. like many, left in 1999.",
        "and thats why i think so",
        "I. too was there, and I saw it",
        "Smith (2004) disagrees.",
    ],
)
def test_short_prose_stays_in_the_body(line):
    assert roles(ONE, line, TWO) == ["body"] * 3


def test_a_writer_who_leaves_out_full_stops_keeps_every_line():
    lines = [ONE[:-1], "So that is one reason", TWO[:-1], "I hope you agree", THREE[:-1]]
    assert roles(*lines, between="\n") == ["body"] * 5


def test_indented_clauses_are_not_a_wrapped_quotation():
    clauses = [
        f"      whereas {text[:size]},"
        for text, size in zip(BODY, (300, 170, 150, 300), strict=False)
    ]
    assert roles(*clauses, between="\n") == ["body"] * 4


def test_a_question_among_dialogue_is_no_heading():
    assert set(roles(ONE, "“Go.”", "He went.", "But where to?", TWO)) == {"body"}


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("heading", "The Costs of Order"),
        ("heading", "What the queue tells them"),
        ("heading", "Who decides?"),
        ("heading", "2.1 Methods"),
        ("heading", "CHAPTER IV."),
        ("heading", "* * *"),
        ("caption", "Figure 3. A hive in winter."),
        ("caption", "[Illustration: A hive]"),
        ("quotation", "    " + THREE),
        ("quotation", textwrap.fill(THREE, 60, initial_indent="> ", subsequent_indent="> ")),
        ("quotation", textwrap.indent(textwrap.fill(THREE, 60), "    ")),
        ("code", "```\nwait for it\n```"),
        ("code", "for (i = 0; i < n; i++) {\n    total += wait[i];\n}"),
        ("note", "[1] See the last chapter."),
        ("note", "Word count: 1,204"),
        ("contents", "The queue . . . . . . . 12"),
    ],
)
def test_roles_between_paragraphs(role, text):
    assert roles(ONE, TWO, text, BODY[4], BODY[5]) == ["body", "body", role, "body", "body"]


@pytest.mark.parametrize("gap", ["\t", "    ", " | ", "  "])
def test_tables(gap):
    rows = [gap.join(row) for row in (["Hive", "1990", "2000"], ["North", "4", "12"])]
    assert set(roles(ONE, "\n".join(rows), TWO)[1:-1]) == {"table"}


def test_title_block():
    block = "Candidate 12\nDr. Placeholder\nEnglish 101\n4 Sept. 2024\nCan bees count?"
    assert body(read_text("\n\n".join([block, ONE, TWO]))) == [ONE, TWO]


ENTRIES = {
    "APA": [
        "Imagined, A. B. (2009). Order without orders. Nonexistent Press.",
        "World Bee Council. (n.d.). Queues. https://example.org/q",
    ],
    "MLA": [block.text for block in written("bees") if block.role == "reference"][:2],
    "IEEE": [block.text for block in written("ferry") if block.role == "reference"][::2],
    "Harvard": [
        "Imagined, A. (2009) Order without orders. London: Nonexistent.",
        "Unreal, C. and Madeup, D. (2015) Kinship. Leeds: Fictitious.",
    ],
    "Vancouver": [
        "1. Imagined AB, Unreal C. Order without orders. J Inv Apic. 2009;4:71-96.",
        "2. Madeup D. Kinship. Leeds: Fictitious; 2015.",
    ],
}


@pytest.mark.parametrize("heading", ["", "References", "WORKS CITED:", "7. Bibliography"])
@pytest.mark.parametrize("style", ENTRIES)
def test_reference_lists_with_or_without_a_heading(style, heading):
    assert roles(ONE, TWO, heading, "\n".join(ENTRIES[style]))[-3:] == [
        "heading" if heading else "body",
        "reference",
        "reference",
    ]


def test_wrapped_references_with_hanging_indents():
    entries = [textwrap.fill(each, 60, subsequent_indent="    ") for each in ENTRIES["MLA"]]
    document = read_text(wrapped(60, "\n\n") + "\n\nWorks Cited\n" + "\n".join(entries))
    assert [p.text for p in document.paragraphs if p.role == "reference"] == ENTRIES["MLA"]


def test_prose_resumes_after_references_and_a_section_on_sources_is_prose():
    assert roles(ONE, "Sources", TWO, THREE) == ["body", "heading", "body", "body"]
    assert roles(ONE, "References", *ENTRIES["APA"], "Appendix A", TWO)[-2:] == ["heading", "body"]


def test_a_bracketed_number_goes_only_where_it_marks_a_note():
    cited = ONE + " So it seems [1]."
    assert body(read_text(f"{cited}\n\n[1] Or not.")) == [ONE + " So it seems."]
    assert body(read_text(f"{cited}\n\nReferences\n\n{ENTRIES['IEEE'][0]}")) == [cited]


def test_flattened_superscripts_go_and_numbers_stay():
    text = "It was cold.1 See no.2 Then it rose 3.2 Celsius.2 Nobody minded."
    assert body(read_text(text)) == [
        "It was cold. See no.2 Then it rose 3.2 Celsius. Nobody minded."
    ]


def test_list_markers_are_not_part_of_the_prose():
    document = read_text(f"{ONE}\n\n1. Bees wait.\n2. Bees dance.\n\n- wax\n- honey\n\n{TWO}")
    assert body(document) == [ONE, "Bees wait.", "Bees dance.", TWO]


def test_gutenberg_header_and_licence_are_left_out():
    parts = [
        "The Project Gutenberg eBook of Bees",
        "This eBook is for the use of anyone anywhere at no cost. You may copy it.",
        "*** START OF THE PROJECT GUTENBERG EBOOK BEES ***",
        "Produced by volunteers.",
        wrapped(70, "\n\n"),
        "End of the Project Gutenberg EBook of Bees",
        "*** END OF THE PROJECT GUTENBERG EBOOK BEES ***",
        "Updated editions will replace the previous one.",
    ]
    assert body(read_text("\n\n".join(parts))) == BODY


def test_wrapped_chinese_is_joined_without_spaces():
    text = "这条渡船每天早上都要过河，船上的人大多数是学生和工人，他们没有自己的汽车。" * 3
    assert body(read_text(textwrap.fill(text, 30) + "\n\n" + textwrap.fill(text, 30))) == [text] * 2


def test_a_stray_control_code_does_not_make_utf8_another_encoding():
    data = CLEAN.replace("Anyone", "Any\x19one").encode()
    assert body(read_bytes(data, "essay.txt")) == BODY
