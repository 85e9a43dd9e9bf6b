"""Which format a file is in. Its first bytes count for more than its name, as names are changed."""

import os
import re

from handshift.readers.source.limits import UnreadableError, damaged

EXTENSIONS = {
    ".txt": "plain", ".text": "plain", ".md": "markdown", ".markdown": "markdown",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".docx": "docx", ".docm": "docx",
    ".odt": "odt", ".rtf": "rtf", ".pdf": "pdf", ".epub": "epub", ".tei": "tei",
    ".tex": "tex", ".ltx": "tex", ".doc": "doc", ".pptx": "pptx", ".pptm": "pptx", ".ppsx": "pptx",
    ".ipynb": "ipynb", ".mht": "web_archive", ".mhtml": "web_archive",
}  # fmt: skip
#: Their readers take an encoding. The other formats declare their own.
TEXT_FORMATS = ("plain", "markdown", "html", "tex")

NOT_A_DOCUMENT = "not a format that Handshift reads. If it holds writing, ask for a docx or a PDF."
ARCHIVE = "an archive, not a document. Unpack it, and add the files inside."
_SLIDES = "slides in a format that Handshift does not read. Save them as .pptx."


def _by_extension(extensions_of: dict[str, str]) -> dict[str, str]:
    return {f".{each}": why for why, listed in extensions_of.items() for each in listed.split()}


#: Formats that are most likely a student's work, with the cause and the remedy.
UNSUPPORTED = _by_extension({
    "an Apple Pages file. Export it as .docx, from Pages or on icloud.com.": "pages",
    "a link to a Google document, without its text. Download it as .docx.": "gdoc",
    "a link to Google slides, without their text. Download them as .pptx.": "gslides",
    "another word processor’s file. Open it in Word or LibreOffice, and save it as .docx.":
        "wps wpd abw sxw fodt hwp hwpx",
    "a Kindle book. Convert it to .epub.": "mobi azw3",
    _SLIDES: "ppt pps odp",
})  # fmt: skip
REFUSALS = UNSUPPORTED | _by_extension({
    _SLIDES: "key",
    "a picture, not text. If it shows writing, ask for the original document, or use text "
    "recognition (OCR).": "png jpg jpeg gif tif tiff heic heif webp bmp avif",
    "a spreadsheet, not prose. If it holds a quiz’s answers, add it on its own as .xlsx or .csv. "
    "Otherwise copy any writing into a docx file.": "xls xlsx xlsm ods numbers",
    "a link, without the text that it leads to. Open it, and save the document as .docx or PDF.":
        "url webloc lnk gsheet",
    "a recording, not text. Ask for its script as a docx or a PDF.": "mp3 m4a wav mp4 mov webm",
    ARCHIVE: "zip gz tgz xz tar 7z rar",
})  # fmt: skip

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF = re.compile(rb"%PDF-\d\.\d\s*[\r\n%]")
_WEB_PAGE = re.compile(rb"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_LATEX = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|%.*+)*+\\documentclass\s*[\[{]")
_NOTEBOOK = re.compile(rb'\{\s*"(?:cells"\s*:\s*\[|nbformat")')
_WEB_ARCHIVE = re.compile(r"(?i)^content-type:\s*multipart/related", re.MULTILINE)
_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+"
# Where its declarations run on past the opening, the DOCTYPE names the root.
_ROOT = re.compile(
    rf"{_PROLOG}<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([A-Za-z_][\w.-]{{0,60}})[\s>/\[]", re.DOTALL
)
_TEI_ROOTS = ("TEI", "TEI.2", "teiCorpus")
XML_OPENING = 20_000


def identify(data: bytes, name: str) -> str:
    """The name of the module that reads this file."""
    extension = os.path.splitext(name)[1].lower()  # noqa: PTH122
    claimed = EXTENSIONS.get(extension, "plain")
    refusal = REFUSALS.get(extension)
    opening = data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data:
        raise UnreadableError("empty (0 bytes). Check that it was saved or downloaded in full.")
    if _PDF.match(opening) or (claimed == "pdf" and b"%PDF-" in opening):
        return "pdf"
    if opening.startswith(b"{\\rtf"):
        return "rtf"
    if data.startswith(b"PK\x03\x04"):
        if b"mimetypeapplication/vnd.oasis.opendocument.text" in opening:
            return "odt"
        if b"mimetypeapplication/epub+zip" in opening:
            return "epub"
        # One may hold the other, and a zip lists its own files last.
        words, slides = data.rfind(b"word/document"), data.rfind(b"ppt/presentation.xml")
        if extension != ".zip" and words != slides:
            return "docx" if words > slides else "pptx"
        if claimed in ("docx", "odt", "epub", "pptx"):
            return claimed
        raise UnreadableError(refusal or ARCHIVE)
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise password_protected()
        if refusal or claimed == "pptx":
            raise UnreadableError(refusal or _SLIDES)
        return "doc"
    if claimed == "doc":
        return _named_as_doc(data)
    if claimed in ("docx", "odt", "rtf", "pdf", "epub", "pptx"):
        if _WEB_PAGE.match(opening):
            raise UnreadableError(
                f"a web page saved as {extension}. Download it again, or rename it to .html."
            )
        raise damaged(extension)
    if _NOTEBOOK.match(opening):
        return "ipynb"
    if _WEB_PAGE.match(opening):
        return "html"
    if is_tei(data):
        return "tei"
    if refusal:
        raise UnreadableError(refusal)
    if claimed == "plain" and _LATEX.match(data[:XML_OPENING]):
        return "tex"
    declared = _opening_text(data).lstrip().startswith("<?xml ")
    if (declared and claimed != "html") or extension in (".xml", ".tei"):
        return _other_xml(data)
    return claimed


def is_tei(data: bytes) -> bool:
    return _root_of(data) in _TEI_ROOTS


def _named_as_doc(data: bytes) -> str:
    """Word opens a web page of any shape, so sites export one under this name."""
    text = _opening_text(data).lstrip()
    if text.startswith("<?xml "):
        return "tei" if is_tei(data) else _other_xml(data)
    if text.startswith("<"):
        return "html"
    return "web_archive" if _WEB_ARCHIVE.search(text) else "doc"


def _other_xml(data: bytes) -> str:
    root = _root_of(data)
    if root == "html":
        return "html"
    if root is None:
        raise UnreadableError("named as XML, but it has no root element. Rename it if it is text.")
    raise UnreadableError(
        f"XML whose root is <{root}>, and the only XML that is read is TEI. "
        "Convert it to TEI, docx or plain text."
    )


def _root_of(data: bytes) -> str | None:
    found = _ROOT.match(_opening_text(data))
    return found[1] if found else None


def _opening_text(data: bytes) -> str:
    """The ASCII in a file's opening, be it UTF-8 or UTF-16."""
    return data[:XML_OPENING].replace(b"\0", b"").decode("ascii", "ignore")


def password_protected() -> UnreadableError:
    return UnreadableError("protected by a password. Open it and save a copy without one.")
