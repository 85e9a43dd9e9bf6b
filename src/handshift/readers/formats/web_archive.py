"""A web page saved as one file (MHTML), which is what many sites export as a Word file."""

import re
from email import message_from_bytes

from handshift.readers.formats import html
from handshift.readers.formats.pictures import Pictures
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source import limits
from handshift.readers.source.decoding import check_encoding


def extract(data: bytes) -> Extraction:
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
    limits.check(data.count(b"\n"), limits.TAGS, "lines", limits.SAVE_AS_TEXT)
    limits.check(data.count(b"\n--"), limits.PARTS, "files inside it", limits.SAVE_AS_TEXT)
    # The library misses a soft line break that has spaces or a bare return after its sign.
    data = re.sub(rb"=[ \t]*+(?:\r\n?|\n)", b"=\n", data.removeprefix(b"\xef\xbb\xbf").lstrip())
    parts = [
        (part, content)
        for part in message_from_bytes(data).walk()
        if isinstance(content := part.get_payload(decode=True), bytes)
    ]
    pages = (each for each in parts if each[0].get_content_type() == "text/html")
    if (page := next(pages, None)) is None:
        raise limits.damaged("web page")
    try:
        encoding = check_encoding(page[0].get_content_charset())
    except ValueError:  # Word calls UTF-16 "unicode".
        encoding = None
    found, pictures = html.extract(page[1], encoding), Pictures()
    for part, content in parts:
        if part.get_content_maintype() == "image":
            found.drafts.extend(pictures.read(content))
    return found._replace(
        warnings=[*found.warnings, *pictures.warnings], missed=[*found.missed, *pictures.missed()]
    )
