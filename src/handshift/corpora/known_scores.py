"""Answers to PAN's verification and attribution problems, scored against the truth."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from statistics import fmean
from typing import Any

from handshift.corpora import known_layout as layout
from handshift.corpora import pairs_layout
from handshift.corpora.pairs_layout import JsonLines
from handshift.corpora.storage import CorpusFiles
from handshift.errors import HandshiftError
from handshift.metrics.verification import auc, brier, c_at_1, f_beta, macro_f1

ATTRIBUTION_YEAR, PAIR_YEARS = 2018, range(2020, 2024)


def score_known(truth: Path, output: Path, year: int | None = None) -> dict[str, Any] | None:
    """The measures by name, or None if the truth is that of another task.

    Only the layout in JSON Lines has rules that depend on the year.
    """
    if labels := pairs_layout.named(truth):
        return _score_pairs(labels, output, year)
    files = layout.corpus_at(truth, layout.TRUTH)
    if truth.name != layout.TRUTH and (labels := pairs_layout.truth_in(files)):
        return _score_pairs(labels, output, year)
    if layout.TRUTH in files.names and not year:
        return _score_verification(files, layout.corpus_at(output, layout.ANSWERS))
    truths = [name for name in files.names if PurePosixPath(name).name == layout.GROUND_TRUTH]
    if truths and year in (None, ATTRIBUTION_YEAR):
        return _score_attribution(files, truths, CorpusFiles(output, follow_links=True))
    return None


def _score_verification(files: CorpusFiles, output: CorpusFiles) -> dict[str, Any]:
    truth, answers = layout.read_truth(files), layout.read_scores(output)
    same, scores = _aligned(truth, answers, output, layout.ANSWERS)
    area, accuracy = auc(same, scores), c_at_1(same, scores)
    final = None if area is None else area * accuracy
    return _counted(scores) | {"auc": area, "c_at_1": accuracy, "final": final}


def _score_pairs(labels: JsonLines, output: Path, year: int | None) -> dict[str, Any]:
    if year and year not in PAIR_YEARS:
        raise HandshiftError(
            f"{labels.files.shown}: has the layout of {PAIR_YEARS[0]} to {PAIR_YEARS[-1]}. "
            "Give one of those years, or none."
        )
    given = pairs_layout.named(output) or JsonLines(
        CorpusFiles(output, follow_links=True), pairs_layout.ANSWERS
    )
    truth, answers = pairs_layout.read_truth(labels), pairs_layout.read_scores(given)
    same, scores = _aligned(truth, answers, given.files, given.name)
    # The evaluator of 2020 has no Brier score, and its F0.5u takes 0.5 for "same author".
    is_first = year == PAIR_YEARS[0]
    decisions = [float(score >= 0.5) for score in scores] if is_first else scores
    measures = {
        "auc": auc(same, scores) or 0.0,
        "c_at_1": c_at_1(same, scores),
        "f_05_u": f_beta(same, decisions, 0.5, count_unanswered=True),
        "f1": f_beta(same, scores, 1, count_unanswered=False),
    }
    if not is_first:
        measures["brier"] = brier(same, scores)
    return _counted(scores) | measures | {"overall": fmean(measures.values())}


def _aligned(
    truth: Mapping[Any, bool], answers: Mapping[Any, float], output: CorpusFiles, file: str
) -> tuple[list[bool], list[float]]:
    """Each problem's truth and score. A missing answer is 0.5."""
    if not truth.keys() & answers.keys():
        remedy = "Check that the two belong together."
        raise output.fault(file, "missing-file", "answers none of the problems", remedy)
    return list(truth.values()), [answers.get(name, 0.5) for name in truth]


def _counted(scores: list[float]) -> dict[str, Any]:
    return {"task": "verification", "problems": len(scores), "unanswered": scores.count(0.5)}


def _score_attribution(
    files: CorpusFiles, truths: list[str], output: CorpusFiles
) -> dict[str, Any]:
    scores = {}
    for name in truths:
        problem = PurePosixPath(name).parent.name or files.folder.name
        if not (truth := layout.read_authors(files, name)):
            raise files.fault(name, "unreadable-file", "names no text", "Restore it.")
        answers = layout.read_authors(output, layout.ATTRIBUTION_ANSWERS.format(problem))
        scores[problem] = macro_f1(list(truth.values()), list(map(answers.get, truth)))
    return {
        "task": "attribution",
        "problems": len(scores),
        "macro_f1": fmean(scores.values()),
        "by_problem": scores,
    }
