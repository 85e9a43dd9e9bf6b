"""All that a page shows is read, in the order and with the spaces that it shows."""

# ruff: noqa: E501 - each case of markup reads best on one line.

import io
import random
from string import ascii_lowercase

import docx as python_docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reading.essays import body_of, written
from benchmarks.reading.raw_files import epub, zipped
from handshift.readers import read_bytes
from handshift.readers.formats.looks import blends
from tests.readers.formats.pdf import drawing

BODY = body_of(written("bees"))
WHITE = "<color val='FFFFFF'/>"


def word(markup, **parts):
    """Each of `parts` is related to the document, with its name for a kind and an id."""
    links = "".join(f"<R Id='{name}' Type='/{name}' Target='{name}.xml'/>" for name in parts)
    files = {f"word/{name}.xml": f"<part>{part}</part>" for name, part in parts.items()}
    files["word/document.xml"] = f"<document><body>{markup}</body></document>"
    return read_bytes(
        zipped(files | {"word/_rels/document.xml.rels": f"<Rs>{links}</Rs>"}), "a.docx"
    )


def writer(markup, style="", masters=""):
    styles = f"<styles><style name='s' family='text'><text-properties {style}/></style></styles>"
    content = f"<content>{styles}<body><text>{markup}</text></body></content>"
    return read_bytes(
        zipped({"content.xml": content, "styles.xml": f"<s><m>{masters}</m></s>"}), "a.odt"
    )


def rich(markup):
    colours = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue128;}"
    return read_bytes((r"{\rtf1" + colours + markup + "}").encode(), "a.rtf")


def page(markup):
    return read_bytes(markup.encode(), "a.html")


def run(text, settings=""):
    return f"<r><rPr>{settings}</rPr><t>{text}</t></r>"


def par(text):
    return f"<p>{run(text)}</p>"


def parts(document):
    return [(each.role, each.text) for each in document.paragraphs]


def field(instruction):
    return f"<r><fldChar fldCharType='begin'/><instrText>{instruction}</instrText><fldChar fldCharType='end'/></r>"


def split(gap):
    return gap.join(["Be", "es of", "ten wait."])


GLUED = f"<p>{run('Bees')}{run('i', WHITE)}{run('often')}{run('i', WHITE)}{run('wait.')}</p>"
SAME_SENTENCE = {
    "docx tiny spaces": lambda: word(par(split("</t></r>" + run(" ", "<sz val='2'/>") + "<r><t>"))),
    "docx small spaces": lambda: word(par(split("</t></r>" + run(" ", "<sz val='6'/>") + "<r><t>"))),
    "docx narrow spaces": lambda: word(par(split("</t></r>" + run(" ", "<w val='20'/>") + "<r><t>"))),
    "docx condensed spaces": lambda: word(par(split("</t></r>" + run(" ", "<spacing val='-60'/>") + "<r><t>"))),
    "docx tiny letters": lambda: word(par(split("</t></r>" + run("x", "<sz val='2'/>") + "<r><t>"))),
    "docx white spaces": lambda: word(f"<p>{run('Bees')}{run(' ', WHITE)}{run('often wait.')}</p>"),
    "docx squeezed at a line's end": lambda: word("<p>" + run("Bees") + run(" ", "<spacing val='-57'/>") + run("often wait.") + "</p>"),
    "odt tiny spaces": lambda: writer("<p>" + split("<span style-name='s'><s/></span>") + "</p>", "font-size='2pt'"),
    "odt condensed spaces": lambda: writer("<p>" + split("<span style-name='s'> </span>") + "</p>", "letter-spacing='-0.1cm'"),
    "rtf tiny spaces": lambda: rich(split(r"{\fs2  }")),
    "rtf condensed spaces": lambda: rich(split(r"{\expndtw-60  }")),
    "html tiny spaces": lambda: page(split("<span style='font-size:1px'> </span>")),
    "html condensed spaces": lambda: page(split("<span style='word-spacing:-.25em'>&nbsp;</span>")),
    "docx override": lambda: word(f"<p>{run('Bees ')}<bdo val='rtl'>{run('tiaw ')}{run('netfo', '<b/>')}</bdo>{run('.')}</p>"),
    "html override": lambda: page("Bees <bdo dir=rtl>tiaw <i>netfo</i></bdo>."),
    "css override": lambda: page("<div dir=rtl><p style='unicode-bidi:bidi-override'>.tiaw netfo seeB"),
    "direction alone": lambda: page("<div style='direction:rtl;unicode-bidi:bidi-override'><p>Bees often wait."),
    "docx box": lambda: word(f"<p><r><pict><shape filled='f'><textbox><txbxContent>{GLUED}</txbxContent></textbox></shape></pict></r></p>"),
    "docx box on an unknown ground": lambda: word(f"<p><r><wsp><spPr><gradFill/></spPr><txbxContent>{GLUED}</txbxContent></wsp></r></p>"),
    "odt box": lambda: writer("<p><frame><text-box><p>Bees <span style-name='s'>never ever </span>often wait.</p></text-box></frame></p>", "color='#ffffff'"),
    "rtf box": lambda: rich(r"{\shp{\*\shpinst{\shptxt Bees{\cf1 i}often wait.\par}}}"),
    "html with a linked sheet": lambda: page("<link rel=stylesheet href=a.css>Bees<font color=white>i</font>often wait."),
    "docx equation field": lambda: word(f"<p>{run('Bees ')}{field('eq often')}{run(' wait.')}</p>"),
    "docx choice that Word lacks": lambda: word(f"<AlternateContent xmlns:x='urn:x'><Choice Requires='x'>{par('No.')}</Choice><Fallback>{par('Bees often wait.')}</Fallback></AlternateContent>"),
    "SmartArt": lambda: word("<p><r><relIds dm='data'/></r></p>", data=f"<ptLst><pt><t>{par('Bees often wait.')}</t></pt></ptLst>"),
    "a chart's title": lambda: word("<p><r><chart id='chart'/></r></p>", chart=f"<rich>{par('Bees often wait.')}</rich>"),
    "WordArt": lambda: word("<p><r><shape><textpath string='Bees often wait.'/></shape></r></p>"),
    "docx placeholder": lambda: word(f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{par('Bees often wait.')}</sdtContent></sdt>"),
    "odt placeholder": lambda: writer("<p><placeholder>Bees often wait.</placeholder></p>"),
    "svg": lambda: page("<svg><desc>No.</desc><text>Bees often</text><text>wait.</text></svg>"),
    "tags that hide only in svg or math": lambda: page("<desc>Bees</desc> <metadata>often</metadata> <annotation>wait.</annotation>"),
    "svg that is defined and then used": lambda: page("<svg><defs><text id=a>Bees often wait.</text></defs><use href='#a'/></svg>"),
    "deletion with another line": lambda: page("Bees <del style='text-decoration:underline'>often</del> wait."),
    "text area": lambda: page("<textarea>Bees often wait.</textarea>"),
    "button": lambda: page("<button>Bees often wait.</button>"),
    "frame": lambda: page("<iframe srcdoc='<p>Bees often wait.'>No.</iframe>"),
    "deletion with no line": lambda: page("Bees <del style='text-decoration:none'>often</del> wait."),
    "generated words": lambda: page("<style>p::before{content:'Bees ' attr(data-a)} p::after{content:'•'}</style><p data-a=often> wait."),
    "invisible times": lambda: page("Bees <math><mi>of</mi><mo>&#x2062;</mo><mi>ten</mi></math> wait."),
}  # fmt: skip


@pytest.mark.parametrize("case", SAME_SENTENCE)
def test_the_text_is_what_the_page_shows(case):
    assert SAME_SENTENCE[case]().text == "Bees often wait."


def test_thin_spaces_are_reported():
    warnings = SAME_SENTENCE["rtf tiny spaces"]().warnings
    assert warnings == ("2 spaces too thin to see were taken out of words.",)


@pytest.mark.parametrize(
    "gap", ["/F 1 Tf ( ) Tj /F 10 Tf", "-2.5 Tw ( ) Tj 0 Tw", "1 Tz ( ) Tj 100 Tz"]
)
def test_thin_spaces_in_a_pdf(gap):
    def broken(word):
        return f"{word[:2]}) Tj {gap} ({word[2:]}" if len(word) > 4 else word

    lines = [" ".join(map(broken, each.split())) for each in drawing.wrap(drawing.BODY[0], 80)]
    drawn = [drawing.line(each, 72, 700 - 12 * at) for at, each in enumerate(lines)]
    assert drawing.read(*drawn).text == drawing.BODY[0]


def test_hebrew_is_not_turned_round():
    assert page("<bdo dir=rtl>שלום עולם</bdo>").text == "שלום עולם"


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text(ascii_lowercase, min_size=1), min_size=1, max_size=6))
def test_an_override_is_undone_however_its_runs_are_cut(pieces):
    runs = "".join(run(piece[::-1]) for piece in reversed(pieces))
    assert word(f"<p><bdo val='rtl'>{runs}</bdo></p>").text == "".join(pieces)


@settings(derandomize=True)
@given(*[st.tuples(*[st.integers(0, 255)] * 3)] * 2)
def test_what_is_lost_is_far_below_the_least_contrast_that_wcag_allows(ink, ground):
    def luminance(colour):
        linear = [
            each / 3294 if each < 11 else ((each / 255 + 0.055) / 1.055) ** 2.4 for each in colour
        ]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, (ink, ground)))
    assert blends(ink, ink)
    assert light / dark < 3 or not blends(ink, ground)


def test_a_table_style_decides_where_white_shows():
    source = python_docx.Document()
    table = source.add_table(2, 1, "Light List Accent 1")  # Only its first row is shaded.
    for row, (black, white) in zip(table.rows, [("", "Hives"), ("Nine", " or ten")], strict=True):
        paragraph = row.cells[0].paragraphs[0]
        paragraph.add_run(black)
        paragraph.add_run(white).font.color.rgb = python_docx.shared.RGBColor(255, 255, 255)
    source.save(saved := io.BytesIO())
    document = read_bytes(saved.getvalue(), "a.docx")
    assert document.text == "Hives\n\nNine"
    assert "“or ten”" in document.warnings[0]


def test_an_rtf_cell_has_its_own_ground():
    row = r"\trowd\clcbpat2\cellx900\cellx1800\intbl{\cf1 Hives}\cell Nine{\cf1  or ten}\cell\row"
    assert rich(row).text == "Hives | Nine"


def test_a_box_is_judged_by_its_fill_from_the_theme():
    theme = "<e><clrScheme><accent1><srgbClr val='000080'/></accent1></clrScheme></e>"
    text = run("Bees wait.", WHITE) + run(" Or not.", "<color val='000080'/>")
    shape = f"<wsp><spPr><solidFill><schemeClr val='accent1'/></solidFill></spPr><txbxContent><p>{text}</p></txbxContent></wsp>"
    assert word(f"<p><r>{shape}</r></p>", theme=theme).text == "Bees wait."


MARGINS = {
    "docx": lambda text: word(
        par("So.") + "<sectPr><headerReference id='a' type='default'/><footerReference id='b' type='default'/><headerReference id='c' type='first'/></sectPr>",
        a=par(text), b=par(text) + par("2"), c=par("Never shown"),
    ),
    "odt": lambda text: writer("<p>So.</p>", masters=f"<master-page name='Standard'><header><p>{text}</p></header><footer><p>{text}</p><p>2</p></footer></master-page><master-page name='Other'><header><p>Never shown</p></header></master-page>"),
    "rtf": lambda text: rich(rf"{{\header {text}\par}}{{\footer {text}\par 2\par}}{{\headerf Never shown\par}}So."),
}  # fmt: skip


@pytest.mark.parametrize("kind", MARGINS)
def test_each_header_that_shows_is_given_once(kind):
    document = MARGINS[kind]("Local Studies")
    assert (parts(document), document.warnings) == (
        [("body", "So."), ("margin", "Local Studies")],
        (),
    )


@pytest.mark.parametrize(
    "read", [*MARGINS.values(), lambda text: page(f"<main>So.</main><p>{text}")]
)
def test_an_essay_outside_the_main_text_is_remarked_on(read):
    document = read(text := " ".join(drawing.BODY))
    assert text in document.text
    assert "outside the main text" in document.missed[0]


@pytest.mark.parametrize(
    "markup",
    [
        "<style>.n{display:none} .m:hover .n{display:block}</style><p>Bees wait.<span class=m><span class=n>Or so they say.</span></span>",
        "<p>Bees wait.<aside epub:type=footnote hidden>Or so they say.</aside>",
    ],
)
def test_a_note_that_pops_up_is_a_note(markup):
    document = read_bytes(epub({"a.html": markup}), "a.epub")
    assert (parts(document), document.warnings) == (
        [("body", "Bees wait."), ("note", "Or so they say.")],
        (),
    )


def test_prose_in_the_boxes_of_a_form_is_body():
    rows = "".join(
        f"<tr><tc><p>{run('Risks', '<b/>')}</p>{par(text)}</tc></tr>" for text in BODY[4:6]
    )
    document = word("".join(map(par, BODY[:4])) + f"<tbl>{rows}</tbl>")
    assert [each.text for each in document.body] == BODY[:6]


@pytest.mark.parametrize("seed", range(5))
def test_a_font_that_swaps_letters_is_missed(seed):
    key = str.maketrans(ascii_lowercase, "".join(random.Random(seed).sample(ascii_lowercase, 26)))
    texts = [BODY[0], *(text.translate(key) for text in BODY[1:4])]
    (missed,) = word("".join(map(par, texts))).missed
    assert texts[1][:20] in missed


def test_a_pdf_font_that_swaps_letters_is_missed():
    ranges = "1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfrange <61> <79> <0062> <7A> <7A> <0061> endbfrange"
    font = "/G<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/ToUnicode 3 0 R>>"
    drawn = [each.replace("/F", "/G") for each in drawing.column(drawing.BODY)]
    (missed,) = drawing.read(*drawn, fonts=font, objects={3: drawing.stream(ranges)}).missed
    assert "letters swapped" in missed


def test_look_alike_letters_are_left_to_the_search():
    assert not word(par(" ".join(BODY[:3]).translate(str.maketrans("aeo", "аео")))).missed


def test_another_language_is_no_cipher():
    caesar = (
        "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, tertiam qui ipsorum lingua Celtae, nostra Galli appellantur. "
        "Hi omnes lingua, institutis, legibus inter se differunt. Gallos ab Aquitanis Garumna flumen, a Belgis Matrona et Sequana dividit. "
        "Horum omnium fortissimi sunt Belgae, propterea quod a cultu atque humanitate provinciae longissime absunt, minimeque ad eos mercatores saepe commeant "
        "atque ea quae ad effeminandos animos pertinent important, proximique sunt Germanis, qui trans Rhenum incolunt, quibuscum continenter bellum gerunt."
    )
    assert word(par(BODY[0]) + par(caesar)).missed == ()


def test_an_invisible_operator_hides_no_words():
    assert "often" in page("Bees <mo>&#x2062;<b>often</b></mo> wait.").text


@pytest.mark.parametrize(("settings", "count"), [(WHITE, 1), ("<vanish/>", 0)])
def test_a_passage_that_is_only_taken_to_be_unseen_is_missed(settings, count):
    shape = "<r><wsp><spPr><solidFill><srgbClr val='000000'/></solidFill></spPr></wsp></r>"
    document = word(f"{par('So.')}<p>{shape}{run(' '.join(drawing.BODY), settings)}</p>")
    assert (document.text, len(document.missed)) == ("So.", count)


@pytest.mark.parametrize("seed", range(3))
def test_swapped_letters_are_noticed_amid_a_writers_own_paragraph(seed):
    key = str.maketrans(ascii_lowercase, "".join(random.Random(seed).sample(ascii_lowercase, 26)))
    own, copied = " ".join(BODY[:4]), " ".join(drawing.BODY).translate(key)
    assert "letters swapped" in word(par(f"{own} {copied} {own}")).missed[0]
