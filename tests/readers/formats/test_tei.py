"""TEI's spacing and entities."""

from pathlib import Path

import pytest

from handshift import HandshiftError, read
from handshift.readers import read_bytes

CASES = Path(__file__).parents[2] / "fixtures/data/markup"
PERSEUS = """<?xml version="1.0"?>
<!DOCTYPE TEI.2 PUBLIC "-//TEI P4//DTD Main DTD Driver File//EN" "tei2.dtd"[
<!ENTITY % TEI.XML "INCLUDE">
<!ENTITY % PersProse PUBLIC "-//Perseus P4//DTD Perseus Prose//EN" "PersProse.dtd" >
%PersProse; {}
]>"""


def tei(body, declarations="", prolog=PERSEUS):
    return (
        f"{prolog.format(declarations)}<TEI.2><teiHeader>&responsibility; &fund.NEH;</teiHeader>"
        f"<text><body><p>{body}</p></body></text></TEI.2>"
    )


def parsed(*arguments, **options):
    return read_bytes(tei(*arguments, **options).encode(), "a.xml")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tei/indented-subst.xml", "She strolled home."),
        ("tei/indented-choice.xml", "It was unbelievable."),
        ("tei/pb-break-yes.xml", "The sea was calm and grey."),
        ("tei/milestone-break-no.xml", "The harbour was calm."),
        ("tei/join.xml", "We didn’t sail."),
        ("tei/folger-opening-marks.xml", "Go (soon).—Now."),
        ("tei/numeric-ref.xml", "The mill closed in 1848 for good."),
        ("csquotes/multicite.tex", "The mills closed early and never opened again."),
    ],
)
def test_files_that_were_misread(name, text):
    assert read(CASES / name).text == text


@pytest.mark.parametrize(
    "body",
    [
        "Bees of<app>\n<lem>te</lem>\n<rdg>ta</rdg>\n</app>n wait.",
        "Bees <choice>\n<note>No.</note><abbr>oft.</abbr>\n<expan>often</expan>\n</choice> wait.",
        "Bees <choice><unclear>often</unclear> <unclear>soften</unclear></choice> wait.",
        "Bees <restore><del>often</del></restore> wait.",
        "Bees of¬\n<pb/>\n<fw>2</fw>\n<cb break='no'/>\n<lb break='no'/>\n ten wait.",
        "Bees of-\n<pb break='no'/>\n<lb/>ten<cb break='yes'/>wait.",
        "Bees of<lb type='worddiv'/>ten<milestone unit='line' break='yes'/>wait.",
        "<w>Bees</w> <w>o</w> <w join='both'>ft</w> <w>en</w> <w>wa</w> <w join='left'>it</w>.",
        "<w>Bees</w><w join='right'>of</w><w>ten</w><w>wait</w><pc>.</pc>",
        "<w>Bees</w> <w>\n<m>of</m>\n<m>ten</m>\n</w> <w>wait</w>\n<pc>.</pc>",
        "<w>Bees</w>\n<c> </c>\n<hi>\n<w>of</w>\n</hi>\n<w>ten</w>\n<lb/>\n<w>wait</w>\n<pc>.</pc>",
        "Bees<ref>1</ref> often <ref type='noteAnchor'>2</ref> wait.<ref>[3]</ref>",
        "Bees <ref target='#n'>1</ref> often <ref><hi rend='sup'>2</hi></ref> wait.<note id='n'/>",
    ],
)
def test_words_are_joined_and_parted_as_the_markup_says(body):
    assert parsed(body).text == "Bees often wait."


def test_marks_between_words_that_are_indented():
    tokens = "<w>Go</w> <pc>(</pc> <w>p.</w> <ref>4</ref> <pc>)</pc> <pc join='no'>!</pc>"
    assert parsed(tokens.replace("> <", ">\n<")).text == "Go (p. 4) !"


@pytest.mark.parametrize(
    ("body", "declarations", "text"),
    [
        ("C&aelig;sar&mdash;&amp;c. &lt;p&gt;", "", "Cæsar—&c. <p>"),
        ("&LT;p&GT; &obreve; &PHgr;&ohacgr;&sfgr; &idigr;&dgr;", "", "<p> ŏ Φώς ϊδ"),
        (
            "&a;.",
            "<!ENTITY a 'The &b;'><!ENTITY b \"bee's &eacute;\"><!ENTITY b 'no'>",
            "The bee's é.",
        ),
        ("&a;", "<!ENTITY a '<choice><sic>x</sic><corr>So.</corr></choice>'>", "So."),
        ("&mdash;&r;", "<!-- it's <!ENTITY r 'no'> --><!ENTITY r ']'><!ENTITY mdash '--'>", "--]"),
        ("a<lb n='&q;' break='&n;'/> b", "<!ENTITY q \"'\"><!ENTITY n 'no'>", "ab"),
        ("&a;", "<!ENTITY % a 'no'><!ENTITY a 'R&#38;#38;D &#233;'>", "R&D é"),
        ("<![CDATA[&a;]]><!-- &a; -->", "<!ENTITY a '--'>", "&a;"),
        ("&e2999;", "".join(f"<!ENTITY e{n} 'So {n}.'>" for n in range(3000)), "So 2999."),
    ],
    ids=range(9),
)
def test_entities(body, declarations, text):
    document = parsed(body, declarations)
    assert (document.text, document.warnings) == (text, ())


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_entities_in_other_encodings(encoding):
    prolog = f"<?xml version='1.0' encoding='{encoding}'?><!DOCTYPE TEI.2 [{{}}]>"
    data = tei("&a; &eacute;té.", "<!ENTITY a 'Déjà'>", prolog).encode(encoding)
    assert read_bytes(data, "a.xml").text == "Déjà été."


def test_an_unknown_entity_is_marked_and_told():
    document = parsed("Bees &nonesuch; wait&hellip;", prolog="")
    assert document.text == "Bees \ufffd wait…"
    assert "1 character could not be decoded" in document.warnings[0]


def test_no_other_file_is_opened(tmp_path):
    (text := tmp_path / "text.xml").write_text("Secret")
    (dtd := tmp_path / "more.dtd").write_text("<!ENTITY b 'Secret'>")
    declared = f"<!ENTITY a SYSTEM '{text.as_uri()}'><!ENTITY % m SYSTEM '{dtd.as_uri()}'> %m;"
    document = parsed("Bees &a; wait &b;.", declared)
    assert document.text == "Bees wait \ufffd."
    assert "(&a;) is never opened" in document.missed[0]
    with pytest.raises(HandshiftError, match="never opened"):
        parsed("&a;", declared)


def doubling(seed):
    return f"<!ENTITY e0 '{seed}'>" + "".join(
        f"<!ENTITY e{n + 1} '&e{n};&e{n};'>" for n in range(40)
    )


@pytest.mark.parametrize(
    ("body", "declarations", "cause"),
    [
        ("&e40;", doubling("so "), "bytes of entities"),
        ("<hi n='&e40;'/>", doubling("so "), "bytes of entities"),
        ("&a;" * 10_000, f"<!ENTITY a '{'so ' * 10_000}'>", "bytes of entities"),
        ("&e40;", doubling(""), "no text"),
        ("&a;", "<!ENTITY a '&b;'><!ENTITY b '&a;'>", "nested"),
    ],
    ids=range(5),
)
def test_entities_that_multiply_are_refused(body, declarations, cause):
    with pytest.raises(HandshiftError, match=cause):
        parsed(body, declarations)
