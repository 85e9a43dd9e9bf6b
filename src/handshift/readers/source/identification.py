"""Which format a file is in. Its first bytes count for more than its name, as names are changed."""

import os
import re

from handshift.readers.source.limits import UnreadableError, damaged

EXTENSIONS = {
    ".txt": "plain", ".text": "plain", ".md": "markdown", ".markdown": "markdown",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".docx": "docx", ".docm": "docx",
    ".odt": "odt", ".rtf": "rtf", ".pdf": "pdf", ".epub": "epub", ".tei": "tei",
    ".tex": "tex", ".ltx": "tex",
}  # fmt: skip
#: Their readers take an encoding. The other formats declare their own.
TEXT_FORMATS = ("plain", "markdown", "html", "tex")

_PICTURE = "a picture, not text. Use the original document, or text recognition (OCR)."
_NOT_PROSE = "a spreadsheet or slides, not prose. Copy the text into a docx or txt file."
_ARCHIVE = "an archive, not a document. Unpack it first."
_KINDLE = "a Kindle book. Convert it to .epub."
UNSUPPORTED = {
    ".doc": "an old Word file (.doc). Save it as .docx.",
    ".pages": "an Apple Pages file. Export it as .docx.",
    ".gdoc": "a link to a Google document, without its text. Download it as .docx.",
    ".mobi": _KINDLE,
    ".azw3": _KINDLE,
}
_NOT_DOCUMENTS = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".heic"), _PICTURE),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".ppt", ".pptx", ".odp"), _NOT_PROSE),
    **dict.fromkeys((".zip", ".gz", ".xz", ".tar", ".7z", ".rar"), _ARCHIVE),
}

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF = re.compile(rb"%PDF-\d\.\d\s*[\r\n%]")
_WEB_PAGE = re.compile(rb"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_LATEX = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|%.*+)*+\\documentclass\s*[\[{]")
_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\])*+>)*+"
_ROOT = re.compile(rf"{_PROLOG}<(?:[\w.-]+:)?([A-Za-z_][\w.-]{{0,60}})[\s>/]", re.DOTALL)
_TEI_ROOTS = ("TEI", "TEI.2", "teiCorpus")
XML_OPENING = 20_000


def identify(data: bytes, name: str) -> str:
    """The name of the module that reads this file."""
    extension = os.path.splitext(name)[1].lower()  # noqa: PTH122
    claimed = EXTENSIONS.get(extension, "plain")
    refusal = UNSUPPORTED.get(extension) or _NOT_DOCUMENTS.get(extension)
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
        if extension != ".zip" and b"word/document" in data:
            return "docx"
        if claimed in ("docx", "odt", "epub"):
            return claimed
        raise UnreadableError(refusal or _ARCHIVE)
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise password_protected()
        raise UnreadableError(refusal or UNSUPPORTED[".doc"])
    if claimed in ("docx", "odt", "rtf", "pdf", "epub"):
        if _WEB_PAGE.match(opening):
            raise UnreadableError(
                f"a web page saved as {extension}. Download it again, or rename it to .html."
            )
        raise damaged(extension)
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
