import io
from dataclasses import replace
from datetime import datetime

import docx as python_docx

from benchmarks.reading.raw_files import zipped
from handshift.readers import read_bytes
from handshift.text.document import Properties

WORD = {"word/document.xml": "<document><p><t>So.</t></p></document>"}


def test_what_word_says_of_a_file():
    source = python_docx.Document()
    source.add_paragraph("Bees wait.")
    about = source.core_properties
    about.author, about.last_modified_by, about.revision = "Student A", "Student B", 7
    about.created, about.modified = datetime(2026, 3, 1, 9, 30), datetime(1601, 1, 1)
    source.save(saved := io.BytesIO())
    properties = read_bytes(saved.getvalue(), "a.docx").properties
    assert replace(properties, rsids=(), rsid_root=None) == Properties(
        "Student A",
        "Student B",
        "2026-03-01T09:30:00+00:00",
        None,
        0,
        7,
        "Microsoft Macintosh Word",
    )


def test_what_writer_says_of_a_file():
    meta = (
        "<meta><initial-creator>Student\nA</initial-creator><date>2026-03-01T09:30:00.123456789"
        "</date><editing-duration>P1DT2H3M59S</editing-duration><editing-cycles>x</editing-cycles>"
        "</meta>"
    )
    content = "<content><body><text><p>So.</p></text></body></content>"
    document = read_bytes(zipped({"content.xml": content, "meta.xml": meta}), "a.odt")
    assert document.properties == Properties(
        "Student A", modified="2026-03-01T09:30:00", editing_minutes=24 * 60 + 123
    )


def test_editing_sessions_are_listed_once_and_zeros_are_none():
    settings = (
        '<w:settings><w:rsids><w:rsidRoot w:val="00b47730"/><w:rsid w:val="00C10A2F"/>'
        '<w:rsid w:val="00B47730"/><w:rsid w:val="00000000"/></w:rsids></w:settings>'
    )
    document = read_bytes(zipped(WORD | {"word/settings.xml": settings}), "a.docx")
    assert document.properties == Properties(rsids=("00B47730", "00C10A2F"), rsid_root="00B47730")


def test_damaged_properties_cost_nothing_else():
    document = read_bytes(zipped(WORD | {"docProps/core.xml": "<a>"}), "a.docx")
    assert (document.text, document.properties) == ("So.", None)
