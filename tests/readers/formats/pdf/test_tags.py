"""A tagged PDF's structure tree is believed where it agrees with the page."""

from tests.readers.formats.pdf.drawing import BODY, body, line, read_pages, texts, wrap


def read_tagged(*elements, artifacts=()):
    """An element is its type and its lines, each as page, text and height."""
    pages, parents, objects = [list(artifacts), []], [[], []], {}
    for number, (kind, lines) in enumerate(elements, 10):
        marks = ""
        for page, text, height in lines:
            mark = len(parents[page])
            pages[page].append(f"/P<</MCID {mark}>>BDC {line(text, 72, height)} EMC ")
            parents[page].append(f"{number} 0 R")
            marks += f"<</Type/MCR/Pg {100 + page} 0 R/MCID {mark}>>"
        objects[number] = f"<</Type/StructElem/S/{kind}/P 4 0 R/K[{marks}]>>"
    kids = " ".join(f"{number} 0 R" for number in objects)
    tree = " ".join(f"{100 + page}[{' '.join(each)}]" for page, each in enumerate(parents))
    objects[3] = (
        f"<</Type/StructTreeRoot/K[4 0 R]/ParentTree<</Nums[{tree}]>>/RoleMap<</Footnote/Note>>>>"
    )
    objects[4] = f"<</Type/StructElem/S/Document/P 3 0 R/K[{kids}]>>"
    catalog = "/MarkInfo<</Marked true>>/StructTreeRoot 3 0 R"
    return read_pages(*pages, catalog=catalog, objects=objects)


def lines_of(text, top, page=0):
    return [(page, each, top - 12 * at) for at, each in enumerate(wrap(text, 80))]


def test_tags_give_roles_that_the_type_does_not_show():
    document = read_tagged(
        ("P", lines_of(BODY[0], 700)),
        ("H2", [(0, "The bees wait.", 600)]),
        ("BlockQuote", lines_of(BODY[1], 580)),
        ("P", lines_of(BODY[2], 470)),
        ("Footnote", [(0, "Seldom for more than a minute.", 300)]),
        artifacts=[line("This essay was written for the seminar on insects.", 72, 720)],
    )
    roles = [each.role for each in document.paragraphs]
    assert roles == ["body", "heading", "quotation", "body", "margin", "note"]
    assert body(document) == [BODY[0], BODY[2]]


def test_tags_part_paragraphs_that_no_gap_parts():
    full = "The foragers come home with their loads and wait at the door of the hive for help."
    first = [(0, full[:-1] + " and", 700), (0, full.lower(), 688)]
    document = read_tagged(("P", first), ("P", lines_of(BODY[0], 676)))
    assert body(document) == [f"{first[0][1]} {first[1][1]}", BODY[0]]


def test_a_tag_holds_a_paragraph_together_across_pages():
    halves = lines_of(BODY[0], 200) + lines_of(BODY[1], 700, page=1)
    assert body(read_tagged(("P", halves), ("P", lines_of(BODY[2], 500, page=1)))) == [
        f"{BODY[0]} {BODY[1]}",
        BODY[2],
    ]


def test_a_tree_that_makes_every_line_a_paragraph_is_ignored():
    lines = [each for at, text in enumerate(BODY) for each in lines_of(text, 700 - 120 * at)]
    document = read_tagged(*(("P", [each]) for each in lines))
    assert body(document) == BODY
    assert not texts(document, "heading")
