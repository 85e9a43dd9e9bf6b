"""Text that a person cannot see is left out with a warning, and text that they can see never is."""

# ruff: noqa: E501 - each case of markup reads best on one line.

import pytest

from benchmarks.reading.raw_files import docx, odt
from handshift.readers import read_bytes


def page(sheet="", attributes=""):
    markup = f"<style>{sheet}</style><div id=e class=essay><p>Bees <b></b><span class='x y' {attributes}>often</span> wait.</div>"
    return markup.encode(), "a.html"


def styled(declarations):
    return page(attributes=f"style='{declarations}'")


def word(settings):
    runs = f"<r><t>Bees </t></r><r><rPr>{settings}</rPr><t>often</t></r><r><t> wait.</t></r>"
    return docx(f"<p>{runs}</p>".encode()), "a.docx"


def writer(settings):
    style = f"<style name='s' family='text'><text-properties {settings}/></style>"
    return odt(b"<p>Bees <span style-name='s'>often</span> wait.</p>", style.encode()), "a.odt"


def rich(words):
    colours = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue0;}"
    return (r"{\rtf1" + colours + "Bees {" + words + " often} wait.}").encode(), "a.rtf"


UNSEEN = {
    "descendant": page(".essay p .x{display:none}"),
    "child and sibling": page("#e > p > b + span{visibility:hidden}"),
    "attribute": page("[data-k^=a]{opacity:0}", "data-k=ab"),
    "position": page("p :nth-child(2):not(.z){font-size:0}"),
    "nested rule": page(".essay{& .x{display:none}}"),
    "screen": page("@media screen and (min-width:100px){.x{display:none}}"),
    "specificity": page("#e .x{display:none} .x.y{display:inline}"),
    "important": page(".x{display:none!important}", "style='display:inline'"),
    "variable": page(":root{--ink:#fff} .x{color:var(--ink)}"),
    "escape and comment": page(r".x{/* a */ d\69splay:NONE}"),
    "same colour": page(".x{background:navy;color:#000081}"),
    "hidden": page(attributes="hidden"),
    **{each: styled(each) for each in (
        "color:transparent", "color:rgba(0,0,0,0)", "color:#0000", "color:hsl(0 0% 100%)",
        "color:rgb(0 0 0 / 1%)", "-webkit-text-fill-color:transparent", "filter:opacity(0)",
        "position:absolute;left:-9999px", "position:absolute;left:-100vw", "position:fixed;top:200vh",
        "font:0/0 a", "transform:scale(0)", "clip-path:inset(100%)", "height:0;overflow:hidden",
    )},
    "no fill": word("<textFill><noFill/></textFill>"),
    "no fill or outline": word("<textOutline><noFill/></textOutline><textFill><noFill/></textFill>"),
    "clear fill": word("<textFill><solidFill><srgbClr val='000000'><alpha val='100000'/></srgbClr></solidFill></textFill>"),
    "white fill": word("<textFill><solidFill><schemeClr val='bg1'/></solidFill></textFill>"),
    "black on black": word("<color val='000000'/><highlight val='black'/>"),
    "red on red": word("<color val='FF0000'/><highlight val='red'/>"),
    "theme's white": word("<color val='000000' themeColor='background1'/>"),
    "squeezed": word("<w val='1'/>"),
    "odt opacity": writer("color='#000000' opacity='0%'"),
    "odt scaled": writer("font-size='5%'"),
    "rtf black on black": rich(r"\cf2\highlight2"),
    "pale grey": word("<color val='DDDDDD'/>"),
    "pale yellow": word("<color val='FFFFCC'/>"),
    "theme's pale grey": word("<color val='000000' themeColor='background1' themeShade='F2'/>"),
    "theme's black, tinted": word("<color val='000000' themeColor='text1' themeTint='0D'/>"),
    "dimmed white fill": word("<textFill><solidFill><schemeClr val='bg1'><lumMod val='95000'/></schemeClr></solidFill></textFill>"),
    "white on a faint pattern": word("<color val='FFFFFF'/><shd val='pct5' color='auto' fill='auto'/>"),
    "odt pale grey": writer("color='#eeeeee'"),
    "thin black": styled("color:rgba(0,0,0,.1)"),
    "on a thin wash": styled("color:#fff;background:rgba(0,0,0,.07)"),
    "rtf squeezed": rich(r"\charscalex1"),
}  # fmt: skip
SEEN = {
    "another ancestor": page(".other .x{display:none}"),
    "overruled": page(".x{display:none} p .x{display:inline}"),
    "print": page("@media print{.x{display:none}}"),
    "phone": page("@media (max-width:400px){.x{display:none}}"),
    "hover": page(".x:hover{display:none}"),
    "pseudo-element": page(".x::after{display:none}"),
    "bad selector": page(".x:::{display:none}"),
    "dark page": page("body{background:#111;color:#fff}"),
    "picture": page(".x{background:url(a.png);color:#fff}"),
    "gradient letters": styled("background:linear-gradient(red,blue);background-clip:text;color:transparent"),
    "fading in": styled("opacity:0;animation:appear 1s forwards"),
    "grey": styled("color:rgba(0,0,0,.5)"),
    "outline": word("<textOutline><solidFill/></textOutline><textFill><noFill/></textFill>"),
    "theme's grey": word("<color val='808080' themeColor='background1' themeShade='80'/>"),
    "yellow": word("<color val='FFFF00'/>"),
    "silver": word("<color val='C0C0C0'/>"),
    "red on green": styled("color:red;background:green"),
    "large and pale": styled("color:#ddd;font-size:60pt"),
    "not hidden": word("<vanish val='0'/>"),
    "white on blue": word("<color val='FFFFFF'/><highlight val='blue'/>"),
    "odt automatic colour": writer("use-window-font-color='true' opacity='0%'"),
    "rtf white on black": rich(r"\cf1\highlight2"),
}  # fmt: skip


@pytest.mark.parametrize("case", UNSEEN)
def test_unseen_text_is_left_out_and_reported(case):
    document = read_bytes(*UNSEEN[case])
    assert document.text == "Bees wait."
    assert document.warnings == ("Hidden or white text was left out (1 word): “often”",)


@pytest.mark.parametrize("case", SEEN)
def test_text_that_can_be_seen_is_read(case):
    document = read_bytes(*SEEN[case])
    assert (document.text, document.warnings) == ("Bees often wait.", ())


def test_a_paragraph_moved_off_the_page_is_left_out():
    markup = b"<p><t>So.</t></p><p><pPr><ind left='-30000'/></pPr><t>No.</t></p>"
    assert read_bytes(docx(markup), "a.docx").text == "So."
