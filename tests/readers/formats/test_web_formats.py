import pytest

from benchmarks.reading.essays import body_of, written
from handshift.readers import read_bytes

BODY = body_of(written("bees"))
ONE, TWO, THREE = BODY[:3]


def parts(markup, name="essay.html"):
    return [(p.role, p.text) for p in read_bytes(markup.encode(), name).paragraphs]


def body(markup, name="essay.html"):
    return [text for role, text in parts(markup, name) if role == "body"]


@pytest.mark.parametrize(
    "page",
    [
        "<p>{0}<p>{1}",
        "<div>{0}</div>{1}",
        "{0}<br>\n<br>{1}",
        "<body><p>{0}</p></body></html><p>{1}</p>",
        "<script>x = '<p>No.</p>'</script><!-- No. --><p>{0}<del>No.</del><p>{1}",
        "<div>Log in.</div><main><p>{0}<p>{1}</main><div>We use cookies.</div>",
        "<nav>Go home.</nav><p>{0}<p>{1}<footer>All rights reserved.</footer>",
        "<p>{0}<a href='#n1'>[1]</a><p>{1}<ol class='footnotes'><li>Or not.</ol>",
        "<table><tr><td>Menu<td><p>{0}<p>{1}</table>",
        "<div class='page sidebar'><main><p>{0}<p>{1}</main></div>",
    ],
)
def test_pages_give_the_same_body(page):
    assert body(page.format(ONE, TWO)) == [ONE, TWO]


def test_a_style_sheet_can_indent_and_hide():
    sheet = ".c1{margin-left:36pt} p.c2, .x{display:none} @media print{p{display:none}}"
    page = f"<style>{sheet}</style><p>{ONE}<p class=c1>{TWO}<p class=c2>Unseen.<p>{THREE}"
    assert parts(page) == [("body", ONE), ("quotation", TWO), ("body", THREE)]
    assert "“Unseen.”" in read_bytes(page.encode(), "essay.html").warnings[0]


def test_plain_text_inside_pre_is_read_as_plain_text():
    assert body("<pre>" + "\n\n".join(BODY) + "</pre>") == BODY


def test_character_references_and_a_wrong_declared_encoding():
    assert body("<meta charset=latin1><p>Café &amp; fa&ccedil;ade&#46;") == ["Café & façade."]


def test_markdown_roles_and_inline_markup():
    source = "\n\n".join(
        [
            "---\ntitle: Bees\n---",
            "Bees *often* [wait](https://example.org)\nfor **hours**.[^long] ![A bee](bee.png)",
            "## So. They wait.",
            f"> {ONE}",
            "```\nwait\n```",
            "| a | b |\n|---|---|\n| c | d |",
            TWO,
            "[^long]: Allegedly.",
        ]
    )
    assert parts(source, "essay.MD") == [
        ("title", "title: Bees"),
        ("body", "Bees often wait for hours."),
        ("heading", "So. They wait."),
        ("quotation", ONE),
        ("code", "wait"),
        ("table", "a | b"),
        ("table", "c | d"),
        ("body", TWO),
        ("note", "[^long] Allegedly."),
    ]


@pytest.mark.parametrize("between", ["\n", "\r\n\r\n", "\n\n\t", "\n\t"])
def test_markdown_typed_like_plain_text(between):
    assert body(between.join(BODY), "essay.md") == BODY


def test_a_no_break_space_after_a_markdown_mark_is_a_space():
    text = "#_Bees\n\nThey wait for the sun.\n\n##_Hives\n\n>_So it is said.\n\n-_wax\n-_honey\n"
    clean, typed = (read_bytes(text.replace("_", gap).encode(), "a.md") for gap in " \xa0")
    assert typed.paragraphs == clean.paragraphs
    assert [each.text for each in typed.paragraphs if each.role == "heading"] == ["Hives"]


def test_markdown_notes_that_follow_the_references():
    source = f"{ONE}[^1]\n\n# Works Cited\n\n[1] A. Imagined, Bees, 2009.\n\n[^1]: Or not."
    assert parts(source, "a.md")[::3] == [("body", ONE), ("note", "[^1] Or not.")]
