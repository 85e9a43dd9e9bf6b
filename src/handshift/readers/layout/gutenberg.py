"""Project Gutenberg's header and licence."""

import re

from handshift.readers.layout.drafts import Draft

_START = re.compile(r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG|\*END\* ?THE SMALL PRINT")
_END = re.compile(r"(?:\*\*\* ?)?end of (?:the |this )?project gutenberg", re.IGNORECASE)
_CREDIT = re.compile(r"Produced by |E-?text prepared by|Transcribed from|This e-?(?:text|[Bb]ook)")


def mark_gutenberg(drafts: list[Draft]) -> None:
    inside = True
    since = 0
    for index, draft in enumerate(drafts):
        text = draft.text.lstrip()
        if "*" in text and _START.search(text):
            if not inside or index - since < 100:
                for earlier in drafts[since : index + 1]:
                    earlier.role = "boilerplate"
            inside, since = True, index + 1
        elif not inside or _END.match(text):
            draft.role, inside = "boilerplate", False
        elif 0 < since == index and _CREDIT.match(text):
            draft.role = "boilerplate"
