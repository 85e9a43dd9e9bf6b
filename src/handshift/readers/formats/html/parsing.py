"""Markup turned into elements, as forgivingly as a browser does it."""

import re

from lxml import etree

from handshift.readers.source import limits
from handshift.readers.source.markup import Element


def parse(markup: str) -> Element | None:
    limits.check(markup.count("<"), limits.TAGS, "tags", limits.SAVE_AS_TEXT)
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    # Parsers drop or misplace whatever follows these end tags, where a browser shows it.
    markup = re.sub(r"(?i)</(?:body|html)>", "", markup)
    root: Element | None = etree.fromstring(markup.encode("utf-8", "replace") + b"<p>", parser)
    last = root
    while last is not None and len(last):
        last = last[-1]
    if last is not None and last.tag == "p" and not last.text:
        last.tag = "template"  # It is ours, so no style may give it words.
    return root
