"""Answers to PAN's verification and attribution problems, scored against the truth."""

from pathlib import Path, PurePosixPath
from statistics import fmean
from typing import Any

from handshift.corpora import known_layout as layout
from handshift.corpora.storage import CorpusFiles
from handshift.metrics.verification import auc, c_at_1, macro_f1


def score_known(truth: Path, output: Path) -> dict[str, Any] | None:
    """The measures by name, or None if the truth is that of another task."""
    files = _corpus(truth, layout.TRUTH)
    if layout.TRUTH in files.names:
        return _score_verification(files, _corpus(output, layout.ANSWERS))
    if truths := [name for name in files.names if PurePosixPath(name).name == layout.GROUND_TRUTH]:
        return _score_attribution(files, truths, CorpusFiles(output, follow_links=True))
    return None


def _corpus(path: Path, file: str) -> CorpusFiles:
    """The file itself may be named in place of its folder."""
    return CorpusFiles(path.parent if path.name == file else path, follow_links=True)


def _score_verification(files: CorpusFiles, output: CorpusFiles) -> dict[str, Any]:
    truth, answers = layout.read_truth(files), layout.read_scores(output)
    if not truth.keys() & answers.keys():
        remedy = "Check that the two belong together."
        raise output.fault(layout.ANSWERS, "missing-file", "answers none of the problems", remedy)
    same, scores = list(truth.values()), [answers.get(name, 0.5) for name in truth]
    area, accuracy = auc(same, scores), c_at_1(same, scores)
    return {
        "task": "verification",
        "problems": len(truth),
        "unanswered": scores.count(0.5),
        "auc": area,
        "c_at_1": accuracy,
        "final": None if area is None else area * accuracy,
    }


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
