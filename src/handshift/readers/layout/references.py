"""Signs of a list of references or of notes: its heading, and the look of its entries."""

import re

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
_WIDER = re.compile(
    "bibliogra|consulted|reading|select|sources?\\W*$|literaturv|quellen", re.IGNORECASE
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


def list_under(heading: str) -> str | None:
    """The role of what follows a heading such as "Works Cited" or "Notes"."""
    match = _HEADING.fullmatch(heading) if len(heading) < 60 else None
    return ("note" if match["note"] else "reference") if match else None


def is_wider_list(heading: str) -> bool:
    """Whether what follows a heading such as "Bibliography" may hold works that are not cited."""
    return bool(list_under(heading) and _WIDER.search(heading))


def starts_entry(text: str) -> bool:
    return bool(_ENTRY.match(text))


def is_entry(text: str) -> bool:
    if _ADDRESS.match(text):
        return True
    return starts_entry(text) and bool(_PUBLISHED.search(text)) and not _reads_as_prose(text)


def mark_cell(drafts: list[Draft]) -> None:
    """Mark a table's cell that holds a list of references, whose heading may stand anywhere."""
    if len(drafts) > 1 and 2 * sum(is_entry(each.text.strip()) for each in drafts) > len(drafts):
        for draft in drafts:
            draft.role = draft.role or ("heading" if list_under(draft.text) else "reference")


def _reads_as_prose(text: str) -> bool:
    return cues.length(text) > 45 and cues.capitalised_share(text) < 0.2
