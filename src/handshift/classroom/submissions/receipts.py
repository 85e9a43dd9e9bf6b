"""The text file that Blackboard adds for each attempt. Text that was typed online is inside it."""

import re
from typing import NamedTuple

from handshift.classroom.submissions.naming import Account

#: Beside a file, anything shorter is a note to the teacher.
SHORTEST_TYPED_WORDS = 50

_ACCOUNT = re.compile(r"[^:\n]+: *(?P<name>[^\n]+?) \((?P<user>[^()\n]+)\)\s*\n")
_TYPED = re.compile(r"\nSubmission Field:[ \t]*\n(.*)\nComments:[ \t]*\n", re.DOTALL)
_NOTHING_TYPED = "There is no student submission text data"
_MARKUP = re.compile(r"<(?:p|div|br|span|h\d)\b", re.IGNORECASE)


class Receipt(NamedTuple):
    account: Account | None
    typed: str

    @classmethod
    def parse(cls, data: bytes) -> "Receipt":
        text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        account, typed = _ACCOUNT.match(text), _TYPED.search(text)
        return cls(
            Account(account["name"], account["user"]) if account else None,
            typed[1].strip() if typed and not typed[1].strip().startswith(_NOTHING_TYPED) else "",
        )

    @property
    def holds_essay(self) -> bool:
        return len(self.typed.split()) >= SHORTEST_TYPED_WORDS

    def typed_file(self) -> bytes:
        """The typed text as a file of its own. The editor stores it as HTML."""
        opening = '<!doctype html><meta charset="utf-8">' if _MARKUP.search(self.typed) else ""
        return (opening + self.typed).encode()
