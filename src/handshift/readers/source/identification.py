"""Which format a file is in. Its first bytes count for more than its name, as names are changed."""

import os
import re

from handshift.readers.source.limits import UnreadableError, damaged

EXTENSIONS = {
    ".txt": "plain", ".text": "plain", ".md": "markdown", ".markdown": "markdown",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".docx": "docx", ".docm": "docx",
    ".odt": "odt", ".rtf": "rtf", ".pdf": "pdf",
}  # fmt: skip
#: Their readers take an encoding. The other formats declare their own.
TEXT_FORMATS = ("plain", "markdown", "html")

_PICTURE = "a picture, not text. Run OCR first (for example: tesseract page.png page)."
_NOT_PROSE = "a spreadsheet or slides, not prose. Copy the text into a docx or txt file."
_ARCHIVE = "an archive, not a document. Unpack it first."
UNSUPPORTED = {
    ".doc": "an old Word file (.doc). Save it as .docx.",
    ".pages": "an Apple Pages file. Export it as .docx.",
    ".gdoc": "a link to a Google document, without its text. Download it as .docx.",
    ".epub": "an e-book. Convert it to .docx or .txt.",
    ".tex": "LaTeX source. Use the PDF made from it.",
}
_NOT_DOCUMENTS = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".heic"), _PICTURE),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".ppt", ".pptx", ".odp"), _NOT_PROSE),
    **dict.fromkeys((".zip", ".gz", ".xz", ".tar", ".7z", ".rar"), _ARCHIVE),
}

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF = re.compile(rb"%PDF-\d\.\d\s*[\r\n%]")
_WEB_PAGE = re.compile(rb"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)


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
        if extension != ".zip" and b"word/document" in data:
            return "docx"
        if claimed in ("docx", "odt"):
            return claimed
        raise UnreadableError(refusal or _ARCHIVE)
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise password_protected()
        raise UnreadableError(refusal or UNSUPPORTED[".doc"])
    if claimed in ("docx", "odt", "rtf", "pdf"):
        if _WEB_PAGE.match(opening):
            raise UnreadableError(
                f"a web page saved as {extension}. Download it again, or rename it to .html."
            )
        raise damaged(extension)
    if _WEB_PAGE.match(opening):
        return "html"
    if refusal:
        raise UnreadableError(refusal)
    return claimed


def password_protected() -> UnreadableError:
    return UnreadableError("protected by a password. Open it and save a copy without one.")
