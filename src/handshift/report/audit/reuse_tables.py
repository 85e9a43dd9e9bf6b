"""The tables and figures of Zarrabi et al. (2015), under the paper's own numbers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from handshift.corpora.audit.result import ReuseAudit
from handshift.corpora.audit.rewriting import LEVELS, NGRAM_LABELS, NGRAMS
from handshift.report.audit.columns import (
    COUNT,
    PERCENT,
    RATIO,
    SCORE,
    SHARE,
    TEXT,
    Columns,
    Group,
    Table,
)
from handshift.reuse.result import OPERATIONS

EVERY_CASE = "all cases"
MOST_NAMED = 4
_FIGURES = (
    ("Figure 1. Changes in structure", "restructured", "10% and 50% of sentences"),
    ("Figure 2. Concept preserved", "keywords", "20% and 65% of keywords"),
    ("Figure 3. Rate of obfuscation", "altered", "20% and 40% of words"),
)
_CLUSTER_FORMS = {"centroid": RATIO, "cases": PERCENT}
_CLUSTER_NOTE = "Three-means clusters: centroid / share of cases. The labels only rank them."


def reuse_tables(columns: Columns) -> Iterator[Table]:
    table, row, spread = columns.table, columns.row, columns.spread
    yield table("Table 1. Languages and resources", [
        row("Type", lambda a: a.languages.type, TEXT),
        row("Suspicious, declared", lambda a: _listed(a.languages.declared.suspicious), TEXT),
        row("Suspicious, detected", lambda a: _listed(a.languages.detected.suspicious), TEXT),
        row("Source, declared", lambda a: _listed(a.languages.declared.source), TEXT),
        row("Source, detected", lambda a: _listed(a.languages.detected.source), TEXT),
        row("Resources", lambda a: _listed(a.resources) or "not named", TEXT),
    ], "Declared languages count cases; the other rows count documents.")  # fmt: skip
    yield table("Table 2. Documents and lengths", [
        row("Suspicious documents", lambda a: a.documents.suspicious),
        row("Source documents", lambda a: a.documents.source),
        row("Pairs", lambda a: a.pairs),
        spread("Length of all documents", lambda a: a.documents.length),
        spread("Length of suspicious documents", lambda a: a.documents.suspicious_length),
        spread("Length of cases, source side", lambda a: a.cases.source_length),
        spread("Length of cases, suspicious side", lambda a: a.cases.suspicious_length),
    ], "Lengths in characters: min / mean / max.")  # fmt: skip
    yield table("Table 3. Cases by obfuscation strategy", [
        *columns.each(lambda a: a.cases.strategies),
        row("Sum", lambda a: a.cases.count),
    ])  # fmt: skip
    yield table("Table 4. Shares", [
        row("Cases per suspicious document", lambda a: a.cases.per_suspicious_document, RATIO),
        row("Plagiarised share", lambda a: a.cases.plagiarised_share, SHARE),
        row("Formula (1)", lambda a: a.cases.formula_share, SHARE),
        row("Formula (1), pooled lengths", lambda a: a.cases.formula_share_pooled, SHARE),
    ], "The last row takes source-side cases over all documents, as the paper does.")  # fmt: skip
    yield from _rewriting_tables(columns)
    yield from _cluster_tables(columns)
    forms = dict.fromkeys(("plagdet", "precision", "recall"), SCORE)
    scores = _by_strategy(
        columns, "difficulty", lambda s: (s.plagdet, s.precision, s.recall), forms
    )
    note = "Plagdet / precision / recall. The aligner was tuned on PAN 2013's training corpus."
    yield table("Difficulty for Handshift's aligner", scores, note, "scores")
    sides = dict.fromkeys(("suspicious", "source"), COUNT)
    shared = (
        columns.group(f"Also in {name}", partial(_shared_with, other.corpus), sides)
        for other, name in zip(*columns, strict=True)
    )
    yield table("Documents shared with another corpus", shared, "Suspicious / source.")


def _rewriting_tables(columns: Columns) -> Iterator[Table]:
    counts = dict.fromkeys(("measured", "look-alike"), COUNT)
    yield columns.table("Cases measured", [
        *_by_strategy(columns, "rewriting", lambda each: (each.measured, each.look_alike), counts),
        columns.row("Left out: across languages", lambda a: a.cases.across_languages or None),
    ], "Cases / those with look-alike letters, which are undone before measuring.")  # fmt: skip
    for title, measure, limits in _FIGURES:
        note = f"Cases {' / '.join(LEVELS)}, split at {limits}."
        yield columns.table(title, _shares(columns, measure, LEVELS), note, "parts")
    mix = _shares(columns, "operations", OPERATIONS)
    note = f"Altered words: {' / '.join(OPERATIONS)}."
    yield columns.table("Table 8. Operations", mix, note, "parts")


def _cluster_tables(columns: Columns) -> Iterator[Table]:
    ngrams = (
        columns.group(
            f"{n}{'-grams' * n.isdigit()}: {label}",
            partial(_ngram_cluster, n, label),
            _CLUSTER_FORMS,
        )
        for n in NGRAMS
        for label in NGRAM_LABELS
    )
    yield columns.table("Table 9. Character n-gram similarity", ngrams, _CLUSTER_NOTE, "examples")
    top_words = (
        columns.group(f"{name}: {label}", partial(_top_word_cluster, name, label), _CLUSTER_FORMS)
        for name in ("summary", EVERY_CASE)
        for label in LEVELS
    )
    yield columns.table("Section 5.2. Top tf-idf words kept", top_words, _CLUSTER_NOTE, "points")


def _part(audit: ReuseAudit, of: str, strategy: str) -> Any:
    """The audit's `rewriting` or `difficulty` for one strategy or for all cases; None if absent."""
    if strategy == EVERY_CASE:
        return getattr(audit, of)
    return getattr(audit, f"{of}_by_strategy").get(strategy)


def _by_strategy(
    columns: Columns, of: str, values: Callable[[Any], Any], forms: Mapping[str, str]
) -> Iterator[Group]:
    def of_strategy(strategy: str, audit: ReuseAudit) -> Any:
        return (part := _part(audit, of, strategy)) and values(part)

    strategies = (name for audit in columns.audits for name in audit.cases.strategies)
    for name in dict.fromkeys([EVERY_CASE, *strategies]):
        yield columns.group(name, partial(of_strategy, name), forms)


def _shares(columns: Columns, measure: str, parts: Sequence[str]) -> Iterator[Group]:
    forms = dict.fromkeys(parts, PERCENT)
    return _by_strategy(columns, "rewriting", lambda each: getattr(each, measure).values(), forms)


def _ngram_cluster(n: str, label: str, audit: ReuseAudit) -> tuple[float, float] | None:
    clusters = audit.rewriting.ngram_clusters[n] if audit.rewriting else ()
    return next(((each.centroid, each.share) for each in clusters if each.label == label), None)


def _top_word_cluster(strategy: str, label: str, audit: ReuseAudit) -> tuple[float, float] | None:
    rewriting = _part(audit, "rewriting", strategy)
    clusters = rewriting.top_word_clusters if rewriting else ()
    return next(((each.centroid, each.share) for each in clusters if each.label == label), None)


def _shared_with(other: str, audit: ReuseAudit) -> tuple[int, int] | None:
    shared = (each for each in audit.overlaps if each.corpus == other)
    return next(((each.suspicious, each.source) for each in shared), None)


def _listed(counts: Mapping[str, int]) -> str | None:
    named = [f"{name[:60]} ({count:,})" for name, count in [*counts.items()][:MOST_NAMED]]
    more = [f"{len(counts) - MOST_NAMED:,} more"] * (len(counts) > MOST_NAMED)
    return "; ".join(named + more) or None
