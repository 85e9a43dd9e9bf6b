"""Which references are the markers of notes. Any other is part of its sentence."""

import re

from handshift.readers.source.markup import Element, attributes, text_in

_MARKER = re.compile(r"\[\w{1,4}\]|[*†‡]+|\(?(\d{1,4})\)?")
_OF_A_NOTE = re.compile(r"note|sup|\bfn|anchor", re.IGNORECASE)
_ENDS_A_WORD = re.compile(r"[^\s(\[“‘–—/-]\Z")


def note_markers(root: Element) -> set[Element]:
    notes = {attributes(note).get("id") for note in root.iter("{*}note")}
    return {each for each in root.iter("{*}ref") if _is_marker(each, notes)}


def _is_marker(reference: Element, notes: set[str | None]) -> bool:
    if len(reference) > 1 or not (found := _MARKER.fullmatch(text_in(reference).strip())):
        return False
    if not found[1] or reference.get("target", "").lstrip("#") in notes:
        return True
    before, parent = reference.getprevious(), reference.getparent()
    assert parent is not None
    said = (
        each.get(key, "") for each in (parent, reference, *reference) for key in ("rend", "type")
    )
    lead = (parent.text if before is None else before.tail or text_in(before)) or ""
    return any(map(_OF_A_NOTE.search, said)) or bool(_ENDS_A_WORD.match(lead[-1:]))
