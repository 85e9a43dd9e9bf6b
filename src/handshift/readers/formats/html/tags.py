"""What an element's tag, class or type says that it is."""

import re
from functools import lru_cache
from itertools import islice

from handshift.readers.formats.looks import Settings
from handshift.readers.source.markup import Element
from handshift.text.document import SPEAKER, STAGE

SKIPPED = frozenset(
    "title script style template noscript select rt rp "  # noqa: SIM905
    "video audio canvas datalist noembed noframes".split()
)
#: These are not shown within the element that is named. Elsewhere they are ordinary text.
SKIPPED_WITHIN = {"desc": "svg", "metadata": "svg", "annotation": "math", "annotation-xml": "math"}
LEVELS = {f"h{level}": level for level in range(1, 7)}
ROLES = {
    **dict.fromkeys((*LEVELS, "hgroup", "summary"), "heading"),
    **dict.fromkeys(("nav", "footer", "dialog", "menu"), "boilerplate"),
    **dict.fromkeys(("caption", "figcaption"), "caption"),
    "textarea": "table",
    "blockquote": "quotation",
    "pre": "code",
    "aside": "note",
}
BLOCKS = {
    *ROLES,
    *"address article body center dd details div dl dt fieldset figure form header hr legend li "  # noqa: SIM905
    "main ol p section table td th tr ul".split(),
}
LOOKS: dict[str, Settings] = {
    "b": {"bold": True}, "strong": {"bold": True}, "sup": {"raised": True},
    "code": {"monospace": True}, "center": {"centred": True},
    "mark": {"ink": None, "ground": None}, "a": {"ink": None}, "bdo": {"overridden": True},
    "mphantom": {"veiled": True}, "svg": {"ink": None, "ground": None},
}  # fmt: skip
#: What these hold is set apart from the paragraph that they stand in.
ASIDES = {"svg": "table", "button": "boilerplate", "iframe": "table"}
INVISIBLE_OPERATORS = tuple("\u2061\u2062\u2063\u2064")
PAGE_NUMBER, MARKER, STANZA = "page_number", "marker", "stanza"

_NAMES = {
    "note": r"(?:doc-|sd)?(?:foot|end|rear)notes?\d*|mso(?:foot|end)notetext",
    "reference": r"(?:doc-|mso)?bibliography|references|csl-entry|works-cited",
    "quotation": r"(?:mso(?:intense)?|block|pull)-?quote|(?:doc-)?epigraph",
    "caption": r"(?:mso|wp-)?caption",
    "title": r"byline|msotitle",
    "contents": r"(?:doc-)?toc|msotoc\d",
    "boilerplate": r"navigation|navbar|sidebar|banner|contentinfo|comments|footer|pg-boilerplate",
    SPEAKER: r"z3998:persona",
    STAGE: r"z3998:stage-direction|stage-?dir(?:ection)?|scenedesc",
    PAGE_NUMBER: r"pagenum|pageno|(?:doc-)?pagebreak|linenum",
    MARKER: r"(?:doc-)?noteref|fnanchor|msofootnotereference",
    STANZA: r"stanza",
}
_NAMED = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _NAMES.items()))
_NOTE_LINK = re.compile(r"\[?\d{1,3}\]?|[*†‡]+")


def named(element: Element) -> str | None:
    """A role, or one of this module's own three kinds of element."""
    get = element.get
    return _named(f"{get('epub:type', '')} {get('role', '')} {get('class', '')} {get('id', '')}")


@lru_cache(maxsize=4096)
def _named(names: str) -> str | None:
    matches = map(_NAMED.fullmatch, names.lower().split())
    return next((match.lastgroup for match in matches if match), None)


def points_to_note(link: Element) -> bool:
    return "#" in link.get("href", "") and bool(_NOTE_LINK.fullmatch(_label(link)))


def leads_back(link: Element) -> bool:
    return _label(link).rstrip("\ufe0e") in ("↩", "¶", "^")


def is_speech(row: Element) -> bool:
    """Whether a table's row only sets a play's speaker beside the speech."""
    return len(row) == 2 and (
        named(row[0]) == SPEAKER or any(named(each) == STAGE for each in islice(row[1], 1))
    )


def _label(link: Element) -> str:
    return "".join(map(str, islice(link.itertext(), 4))).strip()
