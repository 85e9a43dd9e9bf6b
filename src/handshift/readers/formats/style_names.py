"""The roles that word processors' styles and fields declare."""

import re
from functools import lru_cache

from handshift.readers.formats.looks import Settings
from handshift.text.document import SPEAKER, STAGE

_STYLE_ROLES = {
    "contents": r"toc ?\d|contents \d|table of (?:figures|authorities)|index \d",
    "reference": r"bibliograph.*|references?(?: (?:list|entry|item))?|works cited|end ?note bibl.*",
    "heading": r"heading.*|.* heading|chapter ?(?:title|number)",
    "title": r"(?:sub)?title|authors?|date|byline",
    "quotation": r"(?:intense |block ?|long )?quot(?:e|ations?)|block text|epigraph|extract",
    "caption": r"(?:.* )?caption",
    "note": r"(?:foot|end)note(?: text)?",
    "code": r"(?:source )?code(?: block)?|html preformatted|preformatted text|verbatim",
    SPEAKER: r"(?:speaker|character)(?: ?name)?|speech ?prefix",
    STAGE: r"stage ?directions?|parenthetical",
}
_STYLE = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _STYLE_ROLES.items()))
_LEVEL = re.compile(r"heading ?([1-9])")
_REFERENCE_FIELD = re.compile(
    r"\s*(?:BIBLIOGRAPHY|(?:ADDIN )?(?:ZOTERO_BIBL|EN\.REFLIST|Mendeley Bib))"
)


@lru_cache(maxsize=1024)
def named_by_style(name: str) -> Settings:
    """The role that a style's name gives, if any, and a heading's level."""
    name = name.lower()
    if level := _LEVEL.fullmatch(name):
        return {"role": "heading", "level": int(level[1])}
    found = _STYLE.fullmatch(name)
    return {"role": found.lastgroup} if found else {}


def role_of_field(instruction: str) -> str | None:
    """The role of what Word, Zotero, Mendeley or EndNote generates for this instruction."""
    if _REFERENCE_FIELD.match(instruction):
        return "reference"
    return "contents" if instruction.lstrip().startswith(("TOC ", "INDEX ")) else None
