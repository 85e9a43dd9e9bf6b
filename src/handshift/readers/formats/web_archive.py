"""A web page saved as one file (MHTML), which is what many sites export as a Word file."""

import re
from email import message_from_bytes

from handshift.readers.formats import html
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source import limits
from handshift.readers.source.decoding import check_encoding


def extract(data: bytes) -> Extraction:
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
    limits.check(data.count(b"\n"), limits.TAGS, "lines", limits.SAVE_AS_TEXT)
    limits.check(data.count(b"\n--"), limits.PARTS, "files inside it", limits.SAVE_AS_TEXT)
    # The library misses a soft line break that has spaces or a bare return after its sign.
    data = re.sub(rb"=[ \t]*+(?:\r\n?|\n)", b"=\n", data.removeprefix(b"\xef\xbb\xbf").lstrip())
    for part in message_from_bytes(data).walk():
        page = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(page, bytes):
            try:
                encoding = check_encoding(part.get_content_charset())
            except ValueError:  # Word calls UTF-16 "unicode".
                encoding = None
            return html.extract(page, encoding)
    raise limits.damaged("web page")
