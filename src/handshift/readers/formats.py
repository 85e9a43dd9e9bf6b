"""Which format a file is in."""

EXTENSIONS = {
    ".txt": "plain", ".text": "plain", ".md": "markdown", ".markdown": "markdown",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".docx": "docx", ".docm": "docx",
    ".odt": "odt", ".rtf": "rtf", ".pdf": "pdf",
}  # fmt: skip
UNSUPPORTED = {".doc": "an old Word file (.doc). Save it as .docx"}
