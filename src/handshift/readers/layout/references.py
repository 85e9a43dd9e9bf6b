"""Lists of references and of notes, found by their heading or by the look of their entries."""

import re
from itertools import groupby

from handshift.readers.layout import cues
from handshift.readers.layout.drafts import Draft

_HEADING = re.compile(
    r"""[\W_]{0,6}(?:(?:\d{1,2}|[IVX]{1,4})[.)]?\ )?(?:
        (?P<note>(?:foot|end)?\ ?notes|anmerkungen|notas|примечания|注释)
      | (?:(?:list\ of|selected?|annotated|primary|secondary|cited|notes\ and)\ )?
        (?: references?(?:\ list|\ cited|\ page)? | bibliography | citations
          | (?:works?|literature|sources)\ (?:cited|consulted|used)(?:\ page)? | sources? )
        (?:\ (?:and|&)\ (?:notes|further\ reading|bibliography|references))?
      | (?:further|suggested|recommended)\ readings? | literatur(?:verzeichnis)? | quellen
      | bibliogra(?:ph|f)[ií][ea] | références | referencias | (?:список\ )?литератур[аы]
      | 参考文献 | حوالہ\ جات | المراجع
    )[\W_]{0,6}""",
    re.IGNORECASE | re.VERBOSE,
)
_SURNAME = r"(?:(?i:van|von|de|der|di|le|la|al) )*[^\W\d_a-z][\w'’-]{1,30}(?: [A-Z][\w'’-]{1,30})?"
_ENTRY = re.compile(
    rf"(?:\[\d+\] ?|\d+\. )?(?:{_SURNAME}, [A-Z](?:\.|[\w-]+(?: [A-Z][\w-]*)?(?:\.|, et al| \(\d))"
    rf"|{_SURNAME}, [A-Z]\w+, and [A-Z][\w.]+ [A-Z][\w-]*\."
    rf"|{_SURNAME} [A-Z]{{1,3}}[,.] |(?:[A-Z]\. ?){{1,3}}{_SURNAME}(?:, | and [A-Z]\.| et al)"
    r"|(?:[A-Z][\w&’'-]* ){0,6}[A-Z][\w’'-]*\. \((?:\d{4}|n\.d\.)|[-—–_]{2,}[.,] "
    r"|(?:[A-Z][\w&’'-]* (?:(?:of|for|and|the|&) ){0,2}){1,7}"
    r"\((?:\d{4}[a-z]?|n\.d\.)\)[.,]? [A-Z‘'\"“])"
)
_PUBLISHED = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?[).,;:]|\bn\.d\.|https?://|www\.|\bdoi\b")
_ADDRESS = re.compile(r"(?:\[\d+\] ?|\d+\. )?<?(?:https?://|www\.)\S+$")
_LONGEST_ENTRY = 90


def list_under(heading: str) -> str | None:
    """The role of what follows a heading such as "Works Cited" or "Notes"."""
    match = _HEADING.fullmatch(heading) if len(heading) < 60 else None
    return ("note" if match["note"] else "reference") if match else None


def starts_entry(text: str) -> bool:
    return bool(_ENTRY.match(text))


def is_entry(text: str) -> bool:
    if _ADDRESS.match(text):
        return True
    return starts_entry(text) and bool(_PUBLISHED.search(text)) and not _reads_as_prose(text)


def mark_lists(drafts: list[Draft]) -> None:
    """Give roles to the entries under such a heading, and to runs of entries with no heading."""
    role = None
    prose_in_a_row = 0
    for draft in drafts:
        if draft.role in (None, "heading", "title") and (found := list_under(draft.text)):
            # One paragraph of prose straight after it shows that "Sources" heads a discussion.
            draft.role, role, prose_in_a_row = "heading", found, 1
        elif role is None or draft.role not in (None, "heading"):
            continue
        elif draft.role == "heading" or _starts_section(draft):
            role = None
        elif _belongs(draft, role):
            draft.role, prose_in_a_row = role, 0
        elif (prose_in_a_row := prose_in_a_row + 1) > 1:
            role = None
    after_heading = False
    for are_entries, group in groupby(drafts, lambda each: not each.role and is_entry(each.text)):
        run = list(group)
        if are_entries and (len(run) > 1 or after_heading or run[0] is drafts[-1]):
            for draft in run:
                draft.role = "reference"
        after_heading = run[-1].role in ("heading", "reference")


def mark_cell(drafts: list[Draft]) -> None:
    """Mark a table's cell that holds a list of references, whose heading may stand anywhere."""
    if len(drafts) > 1 and 2 * sum(is_entry(each.text.strip()) for each in drafts) > len(drafts):
        for draft in drafts:
            if not draft.role and _belongs(draft, "reference"):
                draft.role = "reference"


def _starts_section(draft: Draft) -> bool:
    text = draft.text
    if cues.length(text) > 12 or cues.is_punctuated(text) or _PUBLISHED.search(text + "."):
        return False
    return draft.bold or text.lower().startswith(("appendi", "chapter", "acknowledg", "part "))


def _belongs(draft: Draft, role: str) -> bool:
    text = draft.text
    if role == "note":
        return draft.listed or not text[0].isalpha() or is_entry(text)
    if starts_entry(text) and cues.length(text) < _LONGEST_ENTRY:
        return True
    if _PUBLISHED.search(text) or text[0] in "[0123456789":
        return not _reads_as_prose(text)
    return cues.length(text) < 8 or cues.capitalised_share(text) > 0.4


def _reads_as_prose(text: str) -> bool:
    return cues.length(text) > 45 and cues.capitalised_share(text) < 0.2
