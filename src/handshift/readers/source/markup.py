"""XML, parsed without fetching anything."""

import re
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from handshift.readers.source import limits
from handshift.readers.source.entities import written_out
from handshift.readers.source.limits import UnreadableError

Element: TypeAlias = etree._Element


def parse_xml(content: bytes, kind: str) -> Element:
    """The root element. `kind` names the format in a refusal."""
    # A blank line before the declaration is an error that editors leave and nobody sees.
    content = written_out(
        re.sub(rb"\A(?:\xef\xbb\xbf)?\s+", b"", content), may_declare=kind == "TEI"
    )
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            limits.check_nesting(limits.NESTING + 1)
        if "too long" in str(error) or "XML_PARSE_HUGE" in str(error):
            limits.check(len(content), 10_000_000, "bytes in one run of text")
        if kind == "TEI":  # People edit these themselves, and can mend them.
            cause = " ".join(str(error.msg).split())[:200]
            raise UnreadableError(f"not well-formed XML ({cause}). Mend it there.") from error
        raise limits.damaged(kind) from error
    if root.getroottree().docinfo.internalDTD is not None:  # An odd encoding hid it.
        raise UnreadableError("declares XML entities in an unusual encoding. Save it as UTF-8.")
    limits.check(sum(1 for _ in root.iter("{*}p")), limits.PARAGRAPHS, "paragraphs")
    return root


@lru_cache(maxsize=1024)
def local_name(qualified: str) -> str:
    """A tag without its namespace, which differs between the editions of a format."""
    return qualified.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.items()}  # type: ignore[misc]


def text_in(element: Element) -> str:
    return "".join(map(str, element.itertext()))
