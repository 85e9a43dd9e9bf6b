"""All the tables of an audit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import partial
from pathlib import PurePath

from handshift.corpora.audit.result import ReuseAudit, StyleAudit
from handshift.report.audit.columns import RATIO, SCORE, Columns, Table
from handshift.report.audit.reuse_tables import reuse_tables

CUE_NAMES = {"names": "Proper names", "content_words": "Content words", "dialogue": "Dialogue"}

Audit = ReuseAudit | StyleAudit


def audit_tables(audits: Sequence[Audit]) -> list[Table]:
    """Each task's corpora side by side, then the defects of all. Empty rows are left out."""
    every = Columns(audits, column_names(audits))
    tables: list[Table] = []
    for kind, build in ((ReuseAudit, reuse_tables), (StyleAudit, _style_tables)):
        if alike := [(a, name) for a, name in zip(*every, strict=True) if isinstance(a, kind)]:
            tables += build(Columns(*zip(*alike, strict=True)))
    kinds = every.each(lambda audit: Counter(defect.kind for defect in audit.defects), missing=0)
    tables.append(every.table("Defects", [*kinds, every.row("All", lambda a: len(a.defects))]))
    return [table for table in tables if table.lines]


def column_names(audits: Sequence[Audit]) -> list[str]:
    """As few of the last parts of the paths as tell the corpora apart."""
    paths = [PurePath(audit.corpus).parts or (audit.corpus,) for audit in audits]
    for depth in range(1, max(map(len, paths)) + 1):
        names = [PurePath(*parts[-depth:]).as_posix() for parts in paths]
        if len(set(names)) == len(set(paths)):
            break
    return names


def _style_tables(columns: Columns) -> Iterator[Table]:
    table, row = columns.table, columns.row
    yield table("Sizes", [
        row("Problems", lambda a: a.problems),
        row("Units", lambda a: a.units),
        row("Repeats of an earlier unit", lambda a: a.repeated_units),
        columns.spread("Units per problem", lambda a: a.units_per_problem),
        columns.spread("Words per unit", lambda a: a.words_per_unit),
    ], "Min / mean / max.")  # fmt: skip
    by_authors = columns.each(lambda a: a.problems_by_authors, missing=0)
    several = (each for each in by_authors if each.label != "1")
    yield table("Class balance", [
        row("Boundaries", lambda a: a.boundaries),
        row("Changes of author", lambda a: a.change_share, ".1%"),
        row("Problems with one author", lambda a: a.one_author_problems),
        *(each._replace(label=f"Problems with {each.label} authors") for each in several),
    ])  # fmt: skip
    forms = dict.fromkeys(("macro F1", "AUC"), RATIO)
    cues = (columns.group(name, partial(_predictor, cue), forms) for cue, name in CUE_NAMES.items())
    note = "Macro F1 / AUC, cross-validated. Chance is 0.50."
    yield table("What each cue alone predicts", cues, note, "cues")
    yield table("Similarity of content words", [
        row("Neighbours, no change", lambda a: a.similarity.at_no_change, SCORE),
        row("Neighbours, change", lambda a: a.similarity.at_change, SCORE),
        row("At the seam of two runs", lambda a: a.similarity.seam, SCORE),
        row("Beside that seam", lambda a: a.similarity.beside_seam, SCORE),
        row("Different problems", lambda a: a.similarity.unrelated, SCORE),
    ], "Mean cosine.")  # fmt: skip
    yield table("Changes of work", [
        row("With a change of author", lambda a: a.works.with_author),
        row("By one author (the control)", lambda a: a.works.controls),
    ])  # fmt: skip
    shared = (
        row(f"Also in {name}", partial(_shared_with, other.corpus), ".1%")
        for other, name in zip(*columns, strict=True)
    )
    yield table("Units shared with another corpus", shared)


def _predictor(cue: str, audit: StyleAudit) -> tuple[float, ...] | None:
    predictor = audit.predictors[cue]
    return astuple(predictor) if predictor else None


def _shared_with(other: str, audit: StyleAudit) -> float | None:
    return next((each.share for each in audit.overlaps if each.corpus == other), None)
