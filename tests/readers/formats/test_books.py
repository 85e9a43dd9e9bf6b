"""TEI and EPUB."""

from collections import Counter

import pytest

from benchmarks.reading.raw_files import epub
from handshift import HandshiftError, read
from handshift.readers import read_bytes
from handshift.readers.source.folders import find_files


def tei(body, prolog=""):
    return (
        f"{prolog}<TEI xmlns='http://www.tei-c.org/ns/1.0'><teiHeader><p>No.</p></teiHeader><text>"
        f"<front><p>No.</p></front><body>{body}</body><back><p>No.</p></back></text></TEI>"
    ).encode()


def parts(document):
    return [(paragraph.role, paragraph.text) for paragraph in document.paragraphs]


def outline(document):
    return [(section.kind, section.title, section.level) for section in document.sections]


@pytest.mark.parametrize(
    "body",
    [
        "<p>Bees <hi>often</hi><note>No.</note>\n wait.</p>",
        "<p>Bees <choice><sic>oftn</sic><corr>often</corr></choice> wait.</p>",
        "<p>Bees <app><rdg>never</rdg><lem>often</lem></app> <del>go</del><add>wait</add>.</p>",
        "<p>Bees of-\n<lb break='no'/>ten<lb/>wait.<pb n='2'/><fw>2</fw></p>",
        "<lg><l>Bees often</l><l>wait.</l></lg>",
        "<p><w>Bees</w> <w>often</w> <w>wait</w>\n<pc>.</pc></p>",
        "<div type='notes'><p>No.</p></div><p>Bees <quote>often</quote> wait.</p>",
    ],
)
def test_tei_gives_the_reading_text(body):
    assert parts(read_bytes(tei(body), "a.xml")) == [("body", "Bees often wait.")]


def test_references_typed_as_paragraphs_are_not_body():
    body = "<p>So.</p><div><head>Works Cited</head><p>Imagined, Ada. Bees. Press, 2009.</p></div>"
    assert [role for role, _ in parts(read_bytes(tei(body), "a.xml"))][::2] == ["body", "reference"]


def test_a_tei_play():
    scene = (
        "<div type='scene'><head>The hive</head><stage>Night.</stage><sp><speaker>Queen</speaker>"
        "<p>We <stage>(sits)</stage> wait.</p></sp></div>"
    )
    document = read_bytes(tei(f"<div type='act' n='1'>{scene}</div>"), "named.txt")
    assert parts(document) == [
        ("heading", "The hive"), ("stage", "Night."), ("speaker", "Queen"), ("body", "We wait."),
        ("stage", "(sits)"),
    ]  # fmt: skip
    assert outline(document) == [("act", "Act 1", 1), ("scene", "The hive", 2)]


def test_a_doctype_is_harmless_and_its_well_known_entities_are_spelled_out():
    data = tei("<p>Bees&mdash;so.</p>", "<!DOCTYPE TEI SYSTEM 'absent.dtd'>")
    assert read_bytes(data, "a.xml").text == "Bees—so."


def test_only_tei_is_taken_from_a_folder_of_xml(tmp_path):
    (tmp_path / "a.xml").write_bytes(tei("<p>So.</p>"))
    (tmp_path / "b.xml").write_text("<rss/>")
    files, passed_over = find_files([tmp_path])
    assert (files, passed_over[0].path) == ((tmp_path / "a.xml",), tmp_path / "b.xml")
    assert passed_over[0].reason.startswith("XML, but not TEI. ")


PAGES = {
    "cover.html": "<p>No.",
    "z.html": "<link rel=stylesheet href=a.css><p>First.<p class=x>Unseen.",
    "a.html": "<p>Second.<p id=b>Third.",
    "m.html": "<body epub:type=backmatter><p>No.",
    "n.html": "<p>No.",
}
ENTRIES = {
    "z.html": "Chapter 1", "a.html": "Chapter 2", "a.html#b": "Chapter 3",
    "n.html": "About the Author",
}  # fmt: skip
LINKS = "".join(f"<li><a href={address}>{title}</a>" for address, title in ENTRIES.items())
CONTENTS = f"<nav epub:type=toc><ol>{LINKS}</ol></nav>".encode()


def encrypted(algorithm):
    method = f"<EncryptedData><EncryptionMethod Algorithm='{algorithm}'/></EncryptedData>"
    return epub(PAGES, CONTENTS, {"META-INF/encryption.xml": f"<encryption>{method}</encryption>"})


def test_an_epub_is_read_in_spine_order_with_its_front_and_back_matter_apart():
    document = read_bytes(epub(PAGES, CONTENTS, {"b/a.css": ".x{display:none}"}), "a.epub")
    assert [(each.title, document.text[each.start : each.end]) for each in document.chapters] == [
        ("Chapter 1", "First."), ("Chapter 2", "Second."), ("Chapter 3", "Third."),
    ]  # fmt: skip
    assert [each.role for each in document.paragraphs] == [
        "boilerplate",
        *["body"] * 3,
        *["boilerplate"] * 2,
    ]


def test_scrambled_fonts_are_not_drm():
    assert "Second." in read_bytes(encrypted("http://www.idpf.org/2008/embedding"), "a.epub").text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.xml", b"<article><p>So.</p></article>", "root is <article>"),
        ("a.txt", b"<?xml version='1.0'?><rss/>", "root is <rss>"),
        ("a.xml", tei("<p>So."), "not well-formed.*line 1"),
        ("a.xml", tei("<div>" * 300 + "</div>" * 300), "nested"),
        ("a.epub", encrypted("http://www.w3.org/2001/04/xmlenc#aes128-cbc"), "DRM"),
        ("a.epub", epub({"a.html": "<div>" * 300 + "So."}), "nested"),
        ("a.epub", epub(PAGES)[:500], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(name, data, cause):
    with pytest.raises(HandshiftError, match=cause):
        read_bytes(data, name)


@pytest.mark.parametrize(
    ("name", "sections", "opening"),
    [
        ("dickens", {"chapter": 5}, "Marley was dead"),
        ("dracor", {"act": 5, "scene": 43}, "Klagen, nichts als Klagen!"),
        ("eltec", {"chapter": 36}, "Comenzaba este largo siglo"),
    ],
)
def test_real_books(research_data, name, sections, opening):
    document = read(next(research_data.unpacked("long/formats").rglob(f"{name}*")))
    assert Counter(section.kind for section in document.sections) == sections
    assert document.body[0].text.startswith(opening)
    assert not document.missed
