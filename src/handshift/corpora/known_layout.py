"""PAN's layouts for verification (2013 to 2015) and attribution (2018), and their answers."""

import json
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from handshift.corpora.storage import CorpusFiles
from handshift.errors import HandshiftError

TRUTH, ANSWERS, UNKNOWN = "truth.txt", "answers.txt", "unknown.txt"
PROBLEM_INFO, GROUND_TRUTH = "problem-info.json", "ground-truth.json"
ATTRIBUTION_ANSWERS = "answers-{}.json"
_KNOWN = re.compile(r"known\d*\.txt")


class VerificationProblem(NamedTuple):
    name: str
    unknown: str
    known: list[str]


class AttributionProblem(NamedTuple):
    name: str
    unknown: list[str]
    candidates: dict[str, list[str]]


def corpus_at(path: Path, file: str) -> CorpusFiles:
    """The file itself may be named in place of its folder."""
    return CorpusFiles(path.parent if path.name == file else path, follow_links=True)


def verification_problems(files: CorpusFiles) -> list[VerificationProblem]:
    problems = []
    for folder, names in _by_folder(files).items():
        if (unknown := str(folder / UNKNOWN)) in names:
            known = [name for name in names if _KNOWN.fullmatch(PurePosixPath(name).name)]
            problems.append(VerificationProblem(folder.name or files.folder.name, unknown, known))
    if not problems:
        raise HandshiftError(
            f"{files.shown}: has no problems. Each is a folder with known01.txt and {UNKNOWN}, "
            "or a line of pairs.jsonl."
        )
    if len({problem.name for problem in problems}) < len(problems):
        raise HandshiftError(f"{files.shown}: problems share a name. Give one corpus at a time.")
    return problems


def attribution_problems(files: CorpusFiles) -> list[AttributionProblem]:
    folders, problems = _by_folder(files), []
    for folder, names in folders.items():
        if (info := str(folder / PROBLEM_INFO)) not in names:
            continue
        record = _json(files, info)
        try:
            authors = [each["author-name"] for each in record["candidate-authors"]]
            candidates = {author: folders.get(folder / author, []) for author in authors}
            unknown = folders.get(folder / record["unknown-folder"], [])
        except (KeyError, TypeError) as error:
            raise _malformed(files, info, '"unknown-folder" and "candidate-authors"') from error
        problems.append(AttributionProblem(folder.name or files.folder.name, unknown, candidates))
    if not problems:
        raise HandshiftError(
            f"{files.shown}: has no problems. Each is a folder with a {PROBLEM_INFO}."
        )
    return problems


def read_truth(files: CorpusFiles) -> dict[str, bool]:
    """Whether each verification problem is by one author."""
    truth = _two_columns(files, TRUTH)
    if not truth or not set(truth.values()) <= {"Y", "N"}:
        raise _malformed(files, TRUTH, 'a line "ID Y" or "ID N" for each problem')
    return {name: answer == "Y" for name, answer in truth.items()}


def read_scores(files: CorpusFiles) -> dict[str, float]:
    try:
        scores = {name: float(score) for name, score in _two_columns(files, ANSWERS).items()}
        if all(0 <= score <= 1 for score in scores.values()):
            return scores
    except ValueError:
        pass
    raise _malformed(files, ANSWERS, 'a line "ID score" for each problem, from 0 to 1')


def read_authors(files: CorpusFiles, name: str) -> dict[str, str]:
    """The author of each unknown text, from a truth or from an answer.

    Of two answers for one text the first counts, as in the evaluator of 2018.
    """
    record = _json(files, name)
    is_truth = name.endswith(GROUND_TRUTH)
    key = "true-author" if is_truth else "predicted-author"
    try:
        entries = record["ground_truth"] if is_truth else record[::-1]
        return {str(each["unknown-text"]): str(each[key]) for each in entries}
    except (KeyError, TypeError) as error:
        raise _malformed(files, name, f'a list with "unknown-text" and "{key}"') from error


def _by_folder(files: CorpusFiles) -> dict[PurePosixPath, list[str]]:
    folders = defaultdict(list)
    for name in files.names:
        folders[PurePosixPath(name).parent].append(name)
    return dict(folders)


def _two_columns(files: CorpusFiles, name: str) -> dict[str, str]:
    rows = [line.rsplit(maxsplit=1) for line in files.text(name).splitlines() if line.strip()]
    if any(len(row) != 2 for row in rows) or len({row[0] for row in rows}) < len(rows):
        raise _malformed(files, name, "one line for each problem, with its name and its answer")
    return {problem.strip(): answer for problem, answer in rows}


def _json(files: CorpusFiles, name: str) -> Any:
    try:
        return json.loads(files.text(name))
    except (ValueError, RecursionError) as error:
        raise _malformed(files, name, "valid JSON") from error


def _malformed(files: CorpusFiles, name: str, wanted: str) -> HandshiftError:
    return files.fault(name, "unreadable-file", "is not in PAN's format", f"It must hold {wanted}.")
