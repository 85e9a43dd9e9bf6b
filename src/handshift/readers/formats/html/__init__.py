"""Web pages. Nothing is fetched, so only the styles inside the page itself are seen."""

import re
from codecs import BOM_UTF8
from itertools import islice

from handshift.readers.formats import plain
from handshift.readers.formats.bylines import html_properties
from handshift.readers.formats.collector import Collector
from handshift.readers.formats.html.page import PageReader
from handshift.readers.formats.html.parsing import parse
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source.decoding import decode
from handshift.readers.source.markup import text_in

_DECLARATION = re.compile(rb"<meta\s[^<>]{0,200}charset[^<>]{1,200}>", re.IGNORECASE)
_SCANNED = 4096  # Bytes in which chardet looks for a declaration. A browser heeds a later one too.


def extract(data: bytes, encoding: str | None = None) -> Extraction:
    declaration = _DECLARATION.search(data)
    if declaration and declaration.end() > _SCANNED and not data.startswith(BOM_UTF8):
        data = declaration[0] + data
    return extract_markup(decode(data, encoding))


def extract_markup(markup: str) -> Extraction:
    root = parse(markup)
    if root is None:
        return Extraction([])
    collector, properties = Collector(), html_properties(root)
    # Plain text is often put on the web inside one <pre>.
    for block in islice(root.iter("pre"), 3):
        if not len(block) and len(text := text_in(block)) > 0.8 * len(text_in(root)) > 1000:
            block.text = None
            PageReader(collector).read_page(root)
            around, inside = collector.finish(), plain.extract_text(text)
            for draft in around.drafts:
                draft.role = "boilerplate"
            return around._replace(drafts=inside.drafts + around.drafts, properties=properties)
    PageReader(collector).read_page(root)
    return collector.finish()._replace(properties=properties)
