import random
import subprocess

import docx as python_docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from benchmarks.reading.raw_files import odt, pdf, zipped
from handshift.readers import read, read_bytes
from handshift.readers.source.office import find_program
from handshift.store.entries import Content, Packed
from handshift.text.document import Revision
from tests.fixtures.revisions import DAY, changed, deleted, paragraph, run, word


def seen(document):
    return [
        (each.kind, each.author, each.words, document.text[each.start : each.end])
        for each in document.revisions
    ]


def test_each_kind_of_change_has_its_name_date_words_and_place():
    body = paragraph(
        run("Bees "), deleted("Tutor", "never ever "), changed("Tutor", run("often ")), run("wait.")
    ) + paragraph(
        changed("Friend", run("Wasps do not."), tag="moveTo"),
        changed("Friend", run("Wasps do not."), tag="moveFrom"),
        '<commentRangeStart id="1"/>',
        run(" Ants march."),
        '<commentRangeEnd id="1"/><r><commentReference id="1"/></r>',
    )
    comments = f'<comment id="1" author="Tutor">{paragraph(run("Say"))}{paragraph(run("why"))}'
    document = read_bytes(word(body, comments + "</comment>"), "a.docx")
    assert document.text == "Bees often wait.\n\nWasps do not. Ants march."
    assert seen(document) == [
        ("deletion", "Tutor", 2, ""),
        ("insertion", "Tutor", 1, "often"),
        ("move", "Friend", 3, "Wasps do not."),
        ("comment", "Tutor", 2, "Ants march."),
    ]
    assert [each.date for each in document.revisions] == [DAY.replace("Z", "+00:00")] * 3 + [None]
    assert document.revisions[0].start == len("Bees")
    assert Packed("a.docx", Content.of(document).packed).unpack() == document


def test_inserted_paragraphs_are_one_revision_and_a_repeat_is_not_mistaken_for_it():
    same = run("The ferry left at noon.")
    body = paragraph(same) + paragraph(changed("B", same)) * 2 + paragraph(same)
    (revision,) = read_bytes(word(body), "a.docx").revisions
    assert (revision.start, revision.end, revision.words) == (25, 73, 10)


def test_deleted_paragraphs_are_placed_at_the_next_and_their_words_stay_apart():
    body = paragraph(run("One.")) + paragraph(deleted("B", "red")) * 2 + paragraph(run("Two."))
    (revision,) = read_bytes(word(body), "a.docx").revisions
    assert (revision.start, revision.end, revision.words) == (6, 6, 2)


def test_changes_in_a_table():
    cells = [run("Year"), changed("B", run("Hives")), run("Yield")]
    row = "".join(f"<tc>{paragraph(each)}</tc>" for each in cells)
    gone = f'<trPr><del author="C"/></trPr><tc>{paragraph(deleted("C", "one two three"))}</tc>'
    document = read_bytes(word(f"<tbl><tr>{row}</tr><tr>{gone}</tr></tbl>"), "a.docx")
    assert seen(document) == [("deletion", "C", 3, ""), ("insertion", "B", 1, "Hives")]


def test_what_does_not_show_was_not_inserted_and_damaged_comments_cost_nothing():
    hidden = changed("B", "<r><rPr><vanish/></rPr><t>unseen words</t></r>")
    body = paragraph(run("So."), hidden, '<r><commentReference id="1"/></r>')
    document = read_bytes(word(body, "<comment"), "a.docx")
    assert (document.text, document.revisions) == ("So.", ())


def test_changes_in_an_embedded_file():
    inner = word(paragraph(run("Inner "), changed("B", run("added")), run(" text.")))
    outer = {
        "word/document.xml": f'<document>{paragraph(run("Outer."))}<altChunk id="x"/></document>',
        "word/_rels/document.xml.rels": '<r><r Id="x" Target="in.docx"/></r>',
        "word/in.docx": inner,
    }
    assert seen(read_bytes(zipped(outer), "a.docx")) == [("insertion", "B", 1, "added")]


@pytest.mark.parametrize("seed", range(20))
def test_places_survive_whatever_layout_takes_out_and_tracking_changes_no_text(seed):
    draw = random.Random(seed)
    words = ["hive", "comb", "ﬁeld", "cafe\u0301", "honey,", "wax.", "Queen", "", "drone"]
    marker = '<r><rPr><vertAlign val="superscript"/></rPr><t>12</t></r>'
    tracked = plain = ""
    expected = []
    for _ in range(60):
        pieces = [(run(draw.choice(["", "• ", "The "])),) * 2]
        for _ in range(draw.randint(1, 5)):
            text = run(" ".join(draw.choices(words, k=draw.randint(1, 9))) + " swarm")
            pieces.append((text + draw.choice(["", marker, "<r><br/></r>"]) + run(" "),) * 2)
            if draw.random() < 0.3:
                expected.append(f"new{len(expected)}")
                added = run(expected[-1] + " ")
                pieces.append((changed(expected[-1], added), added))
        tracked += paragraph(*(each for each, _ in pieces))
        plain += paragraph(*(each for _, each in pieces))
    document = read_bytes(word(tracked), "a.docx")
    assert document.paragraphs == read_bytes(word(plain), "a.docx").paragraphs
    assert seen(document) == [("insertion", each, 1, each) for each in expected]


def test_open_document_changes_and_comments():
    def region(name, kind, content=""):
        about = f"<change-info><creator>{name}</creator><date>2026-03-02T10:15:00</date>"
        return f'<changed-region id="{name}"><{kind}>{about}</change-info>{content}</{kind}>'

    regions = [region("A", "insertion"), region("B", "deletion", "<p>a<s/>b</p><p>c</p>")]
    regions += [region("C", "deletion")]
    text = (
        f"<tracked-changes>{'</changed-region>'.join(regions)}</changed-region></tracked-changes>"
        '<p>Bees <change-start change-id="A"/>often</p><p>do<change-end change-id="A"/> wait'
        '<change change-id="B"/> for <change-start change-id="C"/>the old '
        '<change-end change-id="C"/><annotation name="n"><creator>D</creator><p>Which one?</p>'
        '</annotation>spring<annotation-end name="n"/>.</p>'
    )
    document = read_bytes(odt(text.encode()), "a.odt")
    assert seen(document) == [
        ("insertion", "A", 2, "often\n\ndo"),
        ("deletion", "B", 3, ""),
        ("deletion", "C", 2, ""),
        ("comment", "D", 2, "spring"),
    ]
    assert document.revisions[0].date == "2026-03-02T10:15:00"


def test_rtf_changes_and_comments():
    time = 126 << 20 | 3 << 16 | 2 << 11 | 10 << 6 | 15
    text = (
        rb"{\rtf1{\*\revtbl{Unknown;}{Bront\'eb;}{\u1058?utor;}}"
        rb"Bees {\deleted\revauthdel2 never ever }{\revised\revauth1\revdttm%d often }"
        rb"{\*\atrfstart 7}wait{\*\atrfend 7}{\*\atnauthor Tutor}{\*\annotation{\*\atnref 7}"
        rb"Say\par why}.{\*\atrfstart 8}}" % time
    )
    document = read_bytes(text, "a.rtf")
    assert seen(document) == [
        ("deletion", "\u0422utor", 2, ""),
        ("insertion", "Brontë", 1, "often"),
        ("comment", "Tutor", 2, "wait"),
    ]
    assert [each.date for each in document.revisions] == [None, "2026-03-02T10:15:00", None]


def test_a_pdfs_comment_is_placed_at_its_line():
    lines = b"BT /F1 12 Tf 72 700 Td (The ferry left at noon.) Tj 0 -200 Td (It came back.) Tj ET"
    note = b"/Annots[<</Subtype/Text/Rect[60 490 80 510]/T(Tutor)/M(D:202603021015)"
    note += b"/Contents(Why so)>>]"
    document = read_bytes(pdf(lines).replace(b"/Type/Page/", note + b"/Type/Page/"), "a.pdf")
    at = document.text.index("It came")
    assert document.revisions == (Revision("comment", "Tutor", "2026-03-02T10:15:00", 2, at, at),)


@pytest.mark.skipif(not find_program(), reason="LibreOffice is not installed")
def test_what_libreoffice_saves(tmp_path):
    source = python_docx.Document()
    source.add_comment(source.add_paragraph().add_run("Bees wait."), "Say why", author="Tutor")
    tracked = (
        f'<w:ins {nsdecls("w")} w:id="9" w:author="B"><w:r><w:t>So do ants.</w:t></w:r></w:ins>'
    )
    source.add_paragraph()._p.append(parse_xml(tracked))
    source.save(tmp_path / "a.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [find_program(), profile, "--headless", "--convert-to", "odt", "a.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    assert seen(read(tmp_path / "a.odt")) == [
        ("comment", "Tutor", 2, "Bees wait."),
        ("insertion", "B", 3, "So do ants."),
    ]
