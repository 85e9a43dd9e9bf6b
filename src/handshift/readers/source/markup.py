"""XML, parsed without fetching or expanding anything."""

import re
from functools import lru_cache
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from handshift.readers.source import limits
from handshift.readers.source.limits import UnreadableError

Element: TypeAlias = etree._Element


def parse_xml(content: bytes, kind: str) -> Element:
    """The root element. `kind` names the format in a refusal."""
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        # A blank line before the declaration is an error that editors leave and nobody sees.
        root = etree.fromstring(re.sub(rb"\A(?:\xef\xbb\xbf)?\s+", b"", content), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            limits.check_nesting(limits.NESTING + 1)
        if "too long" in str(error) or "XML_PARSE_HUGE" in str(error):
            limits.check(len(content), 10_000_000, "bytes in one run of text")
        if kind == "TEI":  # People edit these themselves, and can mend them.
            cause = " ".join(str(error.msg).split())[:200]
            raise UnreadableError(f"not well-formed XML ({cause}). Mend it there.") from error
        raise limits.damaged(kind) from error
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None:
        if declarations.entities():  # type: ignore[union-attr]
            remedy = "Save a copy with them expanded." if kind == "TEI" else "Save a new copy."
            raise UnreadableError(f"declares XML entities, which are not read. {remedy}")
        _spell_out_entities(root)
    limits.check(sum(1 for _ in root.iter("{*}p")), limits.PARAGRAPHS, "paragraphs")
    return root


def _spell_out_entities(root: Element) -> None:
    """Names such as &mdash; are declared in a DTD that is never fetched, but are well known."""
    for entity in root.iter(etree.Entity):
        name = str(entity.text).removeprefix("&")
        entity.tail = html5.get(name, "\ufffd") + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)


@lru_cache(maxsize=1024)
def local_name(qualified: str) -> str:
    """A tag without its namespace, which differs between the editions of a format."""
    return qualified.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.items()}  # type: ignore[misc]


def text_in(element: Element) -> str:
    return "".join(map(str, element.itertext()))
