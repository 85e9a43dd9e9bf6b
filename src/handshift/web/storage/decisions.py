"""A teacher's decisions. Each is about content, so it outlives late work and a new order.

| kind    | the subject is the id of    | value                                              |
|---------|-----------------------------|----------------------------------------------------|
| finding | a match or a flag           | confirmed or dismissed                             |
| source  | a source                    | excluded                                           |
| given   | (the text itself)           | given                                              |
| note    | a finding or a submission   | the note                                           |
| student | a submission                | a name, or the id of another of that student's     |
| role    | a submission, and then the  | one of PARAGRAPH_ROLES                             |
|         | key of one of its paragraphs|                                                    |

An empty value takes a decision back.
"""

import sqlite3
import time
from typing import Annotated, Literal, NamedTuple

import msgspec

from handshift.errors import HandshiftError
from handshift.web.storage.job import Job, request_run

Kind = Literal["finding", "source", "given", "note", "student", "role"]
#: The roles that a teacher can give to a paragraph, and what each means.
PARAGRAPH_ROLES = {
    "body": "the student’s own prose",
    "quotation": "a quotation",
    "heading": "a heading or a set question",
    "reference": "an entry in the references",
    "table": "a table, a caption or code",
}
#: These change who counts as a classmate, or what is analysed, so the check must run again.
NEED_A_RUN = "student", "role"
_VALUES = {
    "finding": ("confirmed", "dismissed"), "source": ("excluded",), "given": ("given",),
    "role": tuple(PARAGRAPH_ROLES),
}  # fmt: skip
NOTE_CHARACTERS = 10_000


class Decision(NamedTuple):
    kind: Kind
    subject: str
    value: str
    #: The id of the essay on whose page it was made, and what to call its subject in a list.
    file: str
    label: str
    made: float


class Change(msgspec.Struct, frozen=True):
    kind: Kind
    subject: Annotated[str, msgspec.Meta(min_length=1)]
    value: Annotated[str, msgspec.Meta(max_length=NOTE_CHARACTERS)]
    #: The value that the page showed. It must still be the stored one.
    was: str = ""
    file: str = ""
    label: str = ""
    #: For a correction from a form: whether the student's other files `follow` it or `stay`.
    others: Literal["", "follow", "stay"] = ""
    #: Changes that are made, and undone, together with it.
    also: tuple["Change", ...] = ()

    def undone(self) -> "Change":
        also = tuple(each.undone() for each in self.also)
        return msgspec.structs.replace(self, value=self.was, was=self.value, others="", also=also)

    def __post_init__(self) -> None:
        if self.value and self.value not in _VALUES.get(self.kind, [self.value]):
            raise ValueError(f"a {self.kind} cannot be {self.value}")


class ConflictError(HandshiftError):
    """Another tab decided otherwise since this one was drawn."""


def decisions_of(job: Job) -> tuple[Decision, ...]:
    with job.database() as database:
        return tuple(Decision(*row) for row in database.rows("SELECT * FROM decisions ORDER BY 6"))


def corrected_roles(job: Job) -> dict[str, dict[str, str]]:
    """By the id of a submission, and then by a paragraph's key."""
    roles: dict[str, dict[str, str]] = {}
    for each in (each for each in decisions_of(job) if each.kind == "role"):
        essay, _, paragraph = each.subject.partition(" ")
        roles.setdefault(essay, {})[paragraph] = each.value
    return roles


def decide(job: Job, change: Change) -> None:
    with job.changing() as connection:
        for each in (*change.also, change):
            _store(connection, each)
        if change.kind in NEED_A_RUN:
            request_run(connection)


def _store(connection: sqlite3.Connection, change: Change) -> None:
    place, where = [change.kind, change.subject], "WHERE kind = ? AND subject = ?"
    stored = connection.execute(f"SELECT value FROM decisions {where}", place).fetchone()
    if (stored[0] if stored else "") not in (change.was, change.value):
        raise ConflictError(
            "This was changed in another tab, so your change was not saved. "
            "The page now shows what is saved."
        )
    connection.execute(f"DELETE FROM decisions {where}", place)
    if change.value:
        connection.execute(
            "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?)",
            [*place, change.value, change.file, change.label, time.time()],
        )
