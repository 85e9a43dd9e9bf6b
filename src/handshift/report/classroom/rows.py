"""A class's results as rows: for `results.jsonl`, `summary.csv` and the index page."""

from dataclasses import dataclass
from typing import Any, TypedDict

from handshift.classroom.evidence import Evidence
from handshift.classroom.folder import PAGES, page_name
from handshift.report.authors.record import SCHEMA, authors_record
from handshift.report.charts import Stretch, author_stretches, match_stretches
from handshift.report.reuse.record import reuse_record
from handshift.report.spreadsheet import csv_text

STRIP_STEPS = 80


class Row(TypedDict):
    """What the index needs of one document. It is kept as JSON between runs."""

    file: str
    words: int
    verdict: str
    reason: str | None
    probability: float | None
    authors: int
    reused_share: float
    quoted_share: float
    given_share: float
    #: For each file, how many of this document's words match it outside quotations.
    sources: dict[str, int]
    classmates: dict[str, int]
    coincidences: int
    disguised_words: int
    warnings: list[str]
    author_strip: list[Stretch]
    match_strip: list[Stretch]


@dataclass(frozen=True)
class ClassResult:
    rows: list[Row]
    #: One line for each essay without a result, by name.
    errors: dict[str, str]
    source_count: int
    source_errors: dict[str, str]
    passed_over: list[tuple[str, str]]
    #: What was set aside as given, and from how many essays. A majority can be a ring, so it shows.
    given: list[tuple[str, int]]
    false_alarm_rate: float

    @property
    def flagged(self) -> int:
        return sum(row["verdict"] == "several-authors" for row in self.rows)

    @property
    def judged(self) -> int:
        return sum(row["verdict"] != "undecided" for row in self.rows)

    @property
    def flags_by_chance(self) -> str:
        """How many would be flagged if each had one author, as it is printed."""
        expected = self.judged * self.false_alarm_rate
        return f"{expected:.2g}" if expected < 10 else f"{expected:,.0f}"


def check_record(evidence: Evidence) -> dict[str, Any]:
    assert evidence.authorship
    assert evidence.reuse
    record = reuse_record(evidence.reuse) | authors_record(evidence.authorship)
    coinciding = {id(passage) for each in evidence.coincidences for passage in each.passages}
    for stored, passage in zip(record["passages"], evidence.passages, strict=True):
        stored["relation"] = evidence.relation(passage)
        stored["at_style_change"] = id(passage) in coinciding
    return record


def error_record(file: str, error: str) -> dict[str, Any]:
    return {"schema": SCHEMA, "file": file, "error": error}


def summary_row(evidence: Evidence) -> Row:
    document, authorship, reuse = evidence.document, evidence.authorship, evidence.reuse
    assert authorship
    assert reuse
    return Row(
        file=document.file or "",
        words=evidence.word_count,
        verdict=authorship.verdict,
        reason=authorship.reason,
        probability=authorship.probability,
        authors=len(authorship.groups),
        reused_share=reuse.reused_share,
        quoted_share=reuse.quoted_share,
        given_share=sum(span.length for span in evidence.given) / max(1, len(document.text)),
        sources=evidence.words_by_file("source"),
        classmates=evidence.words_by_file("classmate"),
        coincidences=len(evidence.coincidences),
        disguised_words=len({disguise.span for disguise in reuse.disguises}),
        warnings=list(document.warnings),
        author_strip=author_stretches(evidence, STRIP_STEPS),
        match_strip=match_stretches(evidence, STRIP_STEPS),
    )


def summary_csv(result: ClassResult) -> str:
    columns = (
        "file", "words", "verdict", "probability", "authors", "reused_share", "quoted_share",
        "sources", "classmates", "style_change_at_source", "disguised_words", "notes", "page",
        "error",
    )  # fmt: skip
    cells = {row["file"]: _cells(row) for row in result.rows}
    cells |= {file: {"file": file, "error": error} for file, error in result.errors.items()}
    lines = ([_cell(cells[file].get(column)) for column in columns] for file in sorted(cells))
    return csv_text([columns, *lines])


def _cells(row: Row) -> dict[str, object]:
    return {
        **row,
        "authors": row["authors"] or None,
        "sources": "; ".join(row["sources"]),
        "classmates": "; ".join(row["classmates"]),
        "style_change_at_source": "yes" if row["coincidences"] else "no",
        "notes": " ".join(filter(None, [row["reason"], *row["warnings"]])),
        "page": f"{PAGES}/{page_name(row['file'])}",
    }


def _cell(value: object) -> object:
    return round(value, 3) if isinstance(value, float) else value
