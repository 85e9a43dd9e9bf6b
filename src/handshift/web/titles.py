"""What a job is called, when the user has not said."""

import re
from collections.abc import Collection
from itertools import count

from handshift.web import wording
from handshift.web.storage.job import COLLECTIONS, QUESTIONS, ROLES, Status, Upload

TITLE_CHARACTERS = 120
_NUMBER = re.compile(r", no\. \d+$")


def title_from(status: Status, uploads: list[Upload]) -> str:
    """The name of the one file, download or folder that it is about."""
    names = _names(status, uploads)
    subject = wording.vocabulary_of(status)(wording.SUBJECTS[_subject(status)])
    general = f"{subject} of {wording.day(status.created)}"
    return (names.pop() if len(names) == 1 else "") or general


def is_outdated(status: Status, before: list[Upload], after: list[Upload]) -> bool:
    """Whether the title stood for files that have gone. Late work does not rename a class."""
    was, now = _names(status, before), _names(status, after)
    is_settled = status.kind in COLLECTIONS and status.outcome.documents
    if status.options.is_named or is_settled or was == now:
        return False
    # A job of an earlier release does not say who chose its title, so the title must tell.
    made_from = was - now if was else {title_from(status, [])}
    return status.kind in QUESTIONS or _NUMBER.sub("", status.title) in made_from


def unused(title: str, taken: Collection[str]) -> str:
    numbered = (f"{title}, no. {number}" for number in count(2))
    return title if title not in taken else next(each for each in numbered if each not in taken)


def _subject(status: Status) -> str:
    return "text" if status.kind == "compare" else ROLES[status.kind][0][0]


def _names(status: Status, uploads: list[Upload]) -> set[str]:
    tops = (each.name.partition("/")[0] for each in uploads if each.role == _subject(status))
    return {top.removesuffix(".zip")[:TITLE_CHARACTERS] for top in tops}
