"""The single questions. Each is read, answered and drawn in an isolated worker."""

from collections.abc import Mapping
from typing import NamedTuple

import handshift
from handshift.api.check import Named
from handshift.api.uploads import read_uploads
from handshift.classroom.evidence import Evidence
from handshift.errors import HandshiftError
from handshift.report.document.page import page_values
from handshift.report.known.page import verification_section
from handshift.report.pages import render as render_report
from handshift.report.pages.marked_text import writing
from handshift.report.reuse.sides import marked_rows
from handshift.reuse.result import Passage
from handshift.spans import Span
from handshift.text.document import Document
from handshift.web.pages import render


class Answer(NamedTuple):
    html: str
    #: A line for each further text that could not be read.
    errors: tuple[str, ...] = ()


def answer(task: tuple[str, Mapping[str, list[Named]]]) -> Answer:
    kind, files = task
    text = _only(files["text"][-1])
    if kind == "authors":
        evidence = Evidence(text, handshift.find_authors(text))
        return Answer(render_report("document/body.html", **page_values(evidence)))
    if kind == "compare":
        return Answer(_comparison(_only(files["original"][-1]), text))
    known, errors = read_uploads(files["known"])
    if not known:
        raise HandshiftError(f"None of the known writing could be read. {errors[0]}")
    others, unread = read_uploads(files["others"]) if files.get("others") else ([], [])
    errors += unread
    result = handshift.verify(text, known, population=others)
    section = verification_section(result)
    return Answer(render("verification.html", result=result, section=section), tuple(errors))


def _only(file: Named) -> Document:
    documents, errors = read_uploads([file])
    if len(documents) + len(errors) > 1:
        raise HandshiftError(f"{file}: holds several files. Unpack it, and choose one of them.")
    if errors:
        raise HandshiftError(errors[0])
    return documents[0]


def _comparison(original: Document, text: Document) -> str:
    result = handshift.compare(original.text, text.text)
    spans = Span(0, len(original.text)), Span(0, len(text.text))
    return render(
        "comparison.html",
        result=result,
        original=original,
        text=text,
        rows=marked_rows(Passage(*spans, "edited", result, original.text), text.text),
        writing=writing,
    )
