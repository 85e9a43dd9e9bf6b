"""What is fuzzed. A target is a function of bytes, and a few valid inputs to start from."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.reading.raw_files import docx, epub, odt, pdf, zipped
from handshift import HandshiftError
from handshift.corpora.annotations import read_annotations
from handshift.corpora.storage import CorpusFiles
from handshift.readers import read_bytes
from handshift.submissions.finding import find_submissions
from handshift.text.document import BODY, Block, Document
from handshift.text.quotations import quotations_in

_SEEDS = Path(__file__).with_name("seeds")


class Target(NamedTuple):
    """`words` are pieces of the format that random changes would seldom make."""

    run: Callable[[bytes], object]
    words: str = ""


def seeds(name: str) -> list[bytes]:
    """A target's seeds are the files in `seeds/` that have its name as their extension."""
    return [path.read_bytes() for path in sorted(_SEEDS.glob(f"*.{name}"))]


def attempt(name: str, data: bytes) -> None:
    """Raises if the input ends in anything but a sound result or a one-line error."""
    try:
        TARGETS[name].run(data)
    except HandshiftError as error:
        assert len(str(error).splitlines()) == 1, str(error)


def _read(name: str, wrap: Callable[[bytes], bytes], data: bytes) -> None:
    # The encoding is given so that the time goes to our code, and not to guessing it.
    document = read_bytes(wrap(data), name, "utf-8")
    end = -1
    for paragraph in document.paragraphs:
        assert end < paragraph.start < paragraph.end
        assert document.text[paragraph.start : paragraph.end] == paragraph.text
        assert not any(each < " " or "\x7f" <= each <= "\x9f" for each in paragraph.text)
        end = paragraph.end
    assert all(0 <= each.start < each.end <= end for each in document.sections)
    assert all(0 <= mark <= end for mark in document.note_marks)
    document.text.encode()


def _reader(name: str, words: str, wrap: Callable[[bytes], bytes] = bytes) -> Target:
    return Target(partial(_read, name, wrap), words)


def _deck(slide: bytes) -> bytes:
    """The input is the one slide, its notes and its layout."""
    link = '<Relationship Id="{0}" Type="{0}" Target="slide.xml"/>'.format
    return zipped(
        {
            "ppt/presentation.xml": '<presentation xmlns:r="r"><sldIdLst><sldId r:id="slide"/>'
            '</sldIdLst><sldSz cx="900" cy="600"/></presentation>',
            "ppt/_rels/presentation.xml.rels": f"<a>{link('slide')}</a>",
            "ppt/_rels/slide.xml.rels": f"<a>{link('notesSlide')}{link('slideLayout')}</a>",
            "ppt/slide.xml": slide,
        }
    )


def _quotations(data: bytes) -> None:
    document = Document.from_blocks(
        [Block(line, BODY) for line in data.decode("utf-8", "replace").split("\n") if line]
    )
    end = 0
    for span in (span for parts in quotations_in(document.paragraphs) for span in parts):
        assert end <= span.start < span.end <= len(document.text)
        end = span.end


def _annotations(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.xml").write_bytes(data)
        read_annotations(CorpusFiles(folder), "a.xml")


def _download(data: bytes) -> None:
    """The input names the entries, one to a line, each with its content after a tab."""
    lines = data.decode("utf-8", "replace").split("\n")
    _zip(zipped(dict(line.partition("\t")[::2] for line in lines if line.strip("\t\0"))))


def _zip(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "submissions.zip")).write_bytes(data)
        with find_submissions([path], unreadable_too=True) as found:
            assert len({each.name for each in found.files}) == len(found.files)
            for submission in found.files:
                # Its error opens with the name as stored, which the terminal's layer escapes.
                with suppress(HandshiftError):
                    submission.load()


TARGETS = {
    "txt": _reader("a.txt", "CHAPTER ACT SCENE Contents References Notes [1] ¹ *** Enter [Exit"),
    "md": _reader("a.md", "``` [^1] [^1]: |---| <br> --- &#"),
    "html": _reader(
        "a.html",
        "<tr> <td> <pre> <main> <br> <hr> <sup> :not( :is( :has( :nth-child( var(--a) @media "
        "!important rgb( hsl( lab( color( calc( 1e999 none class=stanza",
    ),
    "rtf": _reader(
        "a.rtf",
        r"\u \uc \bin \upr \cell \row \nestcell \footnote \shptxt \field \fldinst \NeXTGraphic "
        r"\ansicpg \cpg \fcharset \cf \super \line \* \' \dropcapli \moMathPara",
    ),
    "tex": _reader(
        "a.tex",
        r"\def \newcommand \begin{ \end{ #1 $$ \[ \verb \iffalse \input \color \cites \volcites "
        r"\enquote \blockcquote \textquote displaycquote",
    ),
    "tei": _reader(
        "a.xml",
        "<div> </div> <head> <sp> <stage> <choice> <app> <lb/> <l> <milestone <w> </w> <pc> <c/> "
        "<ref> <!ENTITY <!-- <![CDATA[ &a; &#38; SYSTEM",
    ),
    "pptx": _reader("a.pptx", "<sp> <grpSp> <br/> <noFill/> <alpha <pic/> <ph <tc> hidden=", _deck),
    "ipynb": _reader("a.ipynb", r'"worksheets" "raw" "heading" "text/html" null $$ \n \ud800 ```'),
    "mht": _reader("a.mht", "base64 charset= boundary= message/rfc822 multipart/ --b =?utf-8?"),
    "marks": Target(_quotations, "`` '' ,, “ ” ‘ ’ « » 「 」"),
    "docx": _reader("a.docx", "<p> </p> <r> <br/> <sym <oMath> <tbl> <tr> <tc> <sdt>", docx),
    "odt": _reader("a.odt", "<p> </p> <s/> <note> <frame> <table-row> <change-start", odt),
    "epub": _reader(
        "a.epub",
        "<li> <ol> <a href= epub:type= toc landmarks bodymatter #",
        lambda data: epub({"a.html": "<p id=a>One.<p>Two.", "b.html": "<p>Three."}, data),
    ),
    "pdf": _reader("a.pdf", "BT ET Tj TJ Tm Td Tf Tr Tz Tc cm re rg q Q BDC EMC", pdf),
    "pan": Target(_annotations, "<!DOCTYPE <!ENTITY encoding= nan -1 &#"),
    "download": Target(_download, "_late_ _LATE_ _attempt_ _assignsubmission_ __MACOSX/ ../ .zip"),
    "zip": Target(_zip),
}
