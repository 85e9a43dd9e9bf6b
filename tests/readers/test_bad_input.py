import contextlib
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.reading.raw_files import docx, pdf, zipped
from handshift import HandshiftError, read
from handshift.readers import read_bytes, read_text
from handshift.readers.source import limits

FIXTURES = Path(__file__).parent / "fixtures"
SAMPLES = {path.name: path.read_bytes() for path in sorted(FIXTURES.glob("bees-*"))}
SAMPLES["bees.md"] = b"# Bees\n\n> They *wait*.[^1]\n\n| a |\n|---|\n\n- b\n\n    c\n\n[^1]: So."
WORD, RICH = SAMPLES["bees-unstyled.docx"], SAMPLES["bees-unstyled.rtf"]
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


ENTITY = '<!DOCTYPE document [<!ENTITY a "bees">]><document><p><r><t>&a;</t></r></p></document>'
REFUSED = {
    "empty.docx": (b"", "empty"),
    "blank.txt": (b" \r\n\t", "no text"),
    "blank.pdf": (pdf(b""), "no text"),
    "binary.txt": (bytes(range(256)) * 20, "not text"),
    "zeros.txt": (bytes(4000), "not text"),
    "cut.docx": (WORD[:2000], "damaged"),
    "cut.rtf": (RICH[:-500], "damaged"),
    "cut.pdf": (SAMPLES["bees-mla.pdf"][:3000], "damaged"),
    "locked.pdf": ((FIXTURES / "locked.pdf").read_bytes(), "password"),
    "locked.docx": (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "old.docx": (OLD_OFFICE, r"old Word file.*Save it as \.docx"),
    "login.pdf": (b"<!DOCTYPE html><p>Sign in", "a web page"),
    "class.zip": (zipped({"a.txt": "Bees."}), "Unpack it"),
    "sheet.docx": (zipped({"xl/workbook.xml": "<a/>"}), "no Word document"),
    "photo.JPG": (b"\xff\xd8\xff\xe0", "OCR"),
    "entity.docx": (zipped({"word/document.xml": ENTITY}), "entities"),
    "unseen.docx": (docx(b"<p><r><rPr><vanish/></rPr><t>Bees.</t></r></p>"), "hidden"),
    "deep.html": (b"<div>" * 5000 + b"Bees.", "nested"),
    "deep.docx": (docx(b"<sdt>" * 300 + b"</sdt>" * 300), "nested"),
    "deep.rtf": (b"{\\rtf1" + b"{" * 300, "nested"),
    "deep.md": (b">" * 300 + b" Bees.", "nested"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_is_one_line_with_the_name_the_cause_and_a_remedy(name):
    data, cause = REFUSED[name]
    with pytest.raises(HandshiftError, match=cause) as refusal:
        read_bytes(data, name)
    message = str(refusal.value)
    assert message.startswith(f"{name}: ")
    assert ". " in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("FILE_BYTES", "a.txt", b"so " * 50),
        ("CHARACTERS", "a.txt", b"a" * 101),
        ("WORDS", "a.txt", b"so " * 101),
        ("WORDS", "a.html", b"so " * 101),
        ("WORDS", "a.pdf", pdf(b"BT/F 9 Tf 50 400 Td(" + b"so " * 30 + b")Tj ET", pages=4)),
        ("LINES", "a.txt", b"so\n" * 101),
        ("PARAGRAPHS", "a.html", b"<p>so" * 101),
        ("UNPACKED_BYTES", "a.docx", docx(b" " * 101)),
        ("UNPACKED_BYTES", "a.pdf", pdf(b" " * 101)),
        ("TAGS", "a.docx", docx(b"<r/>" * 101)),
        ("PAGES", "a.pdf", pdf(b"", pages=101)),
        ("RTF_CODES", "a.rtf", RICH),
        ("MARKDOWN_MARKS", "a.md", b"[" * 101),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(monkeypatch, limit, name, data):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(HandshiftError, match="over the limit of 100 "):
        read_bytes(data, name)


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(HandshiftError, match=r"gone\.txt: cannot be opened \(no such file"):
        read(tmp_path / "gone.txt")
    with pytest.raises(HandshiftError, match="a folder"):
        read(tmp_path)


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith(".md")])
def test_contents_count_for_more_than_the_name(name):
    assert read_bytes(SAMPLES[name], "essay.doc").text == read_bytes(SAMPLES[name], name).text


def check(document):
    end = -1
    for paragraph in document.paragraphs:
        assert end < paragraph.start < paragraph.end
        assert document.text[paragraph.start : paragraph.end] == paragraph.text
        assert not any(each < " " or "\x7f" <= each <= "\x9f" for each in paragraph.text)
        end = paragraph.end


PIECES = [
    "\n",
    "\n\n",
    "\r",
    "    ",
    "\t",
    "- ",
    "1. ",
    "[1]",
    "¹",
    "> ",
    "```",
    "-",
    ". ",
    "Notes",
    "\x0e",
    "\x0f",
    "a line that is long enough to be wrapped",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), min_size=10).map("".join))
def test_spans_slice_the_text_to_their_paragraphs(text):
    check(read_text(text))


EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=6)), max_size=4)


def mutated(data, edits):
    for place, removed, inserted in edits:
        at = int(place * len(data))
        data = data[:at] + inserted + data[at + removed :]
    return data


@pytest.mark.parametrize("name", SAMPLES)
@given(edits=EDITS, kept=st.just(1) | st.floats(0, 1))
def test_a_mutated_or_truncated_file_gives_a_result_or_our_error(name, edits, kept):
    data = mutated(SAMPLES[name], edits)
    with contextlib.suppress(HandshiftError):
        check(read_bytes(data[: int(kept * len(data))], name))


@pytest.mark.parametrize("name", ["bees-unstyled.docx", "bees-unstyled.odt"])
@given(data=st.data())
def test_mutated_markup_inside_a_sound_archive(name, data):
    with zipfile.ZipFile(io.BytesIO(SAMPLES[name])) as source:
        parts = {each: source.read(each) for each in source.namelist()}
    main = "content.xml" if name.endswith("odt") else "word/document.xml"
    pieces = parts[main].split(b'"')
    values = st.sampled_from([b"", b"-1", b"9" * 400, b"nan", *pieces[1::2]])
    for index in data.draw(st.lists(st.integers(3, len(pieces) // 2 - 1), min_size=10)):
        pieces[2 * index + 1] = data.draw(values)
    parts[main] = b'"'.join(pieces)
    with contextlib.suppress(HandshiftError):
        check(read_bytes(zipped(parts), name))
