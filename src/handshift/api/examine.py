"""All that a worker does for one essay once its matches are known."""

import json
from dataclasses import replace
from typing import NamedTuple

from handshift.api.find_authors import analyse
from handshift.classroom.evidence import Evidence
from handshift.classroom.given import with_given_roles
from handshift.report.classroom.rows import Row, check_record, summary_row
from handshift.report.document.page import evidence_page
from handshift.reuse.documents import assemble
from handshift.reuse.result import Match
from handshift.spans import Span
from handshift.store.entries import Packed
from handshift.style.settings import Settings


class Task(NamedTuple):
    essay: Packed
    given: tuple[Span, ...]
    matched: list[tuple[Packed, list[Match]]]
    #: The page of each classmate among `matched`, by name.
    classmate_pages: dict[str, str]
    not_compared: list[str]
    has_sources: bool
    style: Settings


class Examined(NamedTuple):
    json_line: str
    row: Row
    page: str


def examine(task: Task) -> Examined:
    document = with_given_roles(task.essay.unpack(), task.given)
    failures = (f"Comparing it with {name} failed; run again." for name in task.not_compared)
    document = replace(document, warnings=(*document.warnings, *failures))
    others = [(packed.unpack(), matches) for packed, matches in task.matched]
    found = [(other, match) for other, matches in others for match in matches]
    evidence = Evidence(
        document,
        analyse(document, task.style),
        assemble(document, found, task.given),
        task.classmate_pages,
        task.given,
    )
    return Examined(
        json.dumps(check_record(evidence), allow_nan=False),
        summary_row(evidence),
        evidence_page(evidence, task.classmate_pages, has_sources=task.has_sources),
    )
