"""PAN's layout for style change: `problem-N.txt`, one unit a line, and its labels in JSON."""

import json
import os
import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeGuard

from handshift.corpora.storage import CorpusFileError, CorpusFiles
from handshift.errors import HandshiftError
from handshift.files import write_whole
from handshift.metrics.changes import changes_between
from handshift.outputs import OutputKind

PROBLEM, TRUTH, SOLUTION = "problem-{}.txt", "truth-problem-{}.json", "solution-problem-{}.json"
SOLUTION_FILE = OutputKind("solution", rb'\s*\{.*"(?:authors|changes)"')


@dataclass(frozen=True, slots=True)
class Problem:
    """`number` is the N of `problem-N.txt`, as written. A unit is a paragraph or a sentence."""

    number: str
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Labels:
    """A truth or a solution. `changes` has a 0 or 1 per boundary; the rest may be absent."""

    changes: tuple[int, ...]
    paragraph_authors: tuple[int, ...] | None = None
    authors: int | None = None


def read_problems(path: str | os.PathLike[str]) -> list[Problem]:
    """Every problem of a folder or zip, in order of number."""
    files = CorpusFiles(path, follow_links=True)
    return [read_problem(files, number) for number in required_numbers(files, PROBLEM)]


def read_labelled(path: str | os.PathLike[str]) -> tuple[list[tuple[Problem, Labels]], list[str]]:
    """Each problem with its truth, and the numbers of those whose labels do not fit their text."""
    files = CorpusFiles(path, follow_links=True)
    labelled, misfits = [], []
    for number in required_numbers(files, PROBLEM):
        problem, truth = read_problem(files, number), read_labels(files, TRUTH.format(number))
        if len(truth.changes) == len(problem.units) - 1:
            labelled.append((problem, truth))
        else:
            misfits.append(number)
    return labelled, misfits


def numbers(files: CorpusFiles, pattern: str) -> list[str]:
    """The N of each file at the corpus's root that is named like the pattern."""
    named = re.compile("([^/]+)".join(map(re.escape, pattern.split("{}"))))
    found = (match[1] for name in files.names if (match := named.fullmatch(name)))
    return sorted(found, key=lambda number: (len(number), number))


def required_numbers(files: CorpusFiles, pattern: str) -> list[str]:
    if found := numbers(files, pattern):
        return found
    inner = splits(files)
    remedy = f"Give one split, such as {files.shown / inner[0]}." if inner else "Check the path."
    raise HandshiftError(f"{files.path}: holds no {pattern.format('N')} files. {remedy}")


def splits(files: CorpusFiles) -> list[str]:
    """The folders below the root that hold problems."""
    found = (re.fullmatch(r"(.+)/(?:truth-)?problem-[^/]+", name) for name in files.names)
    return sorted({match[1] for match in found if match})


def read_problem(files: CorpusFiles, number: str) -> Problem:
    # Only "\n" ends a unit: PAN's own texts have bare carriage returns inside some.
    lines = files.text(PROBLEM.format(number)).removesuffix("\n").split("\n")
    return Problem(number, tuple(line.removesuffix("\r") for line in lines))


def read_labels(files: CorpusFiles, name: str) -> Labels:
    def broken(cause: str) -> CorpusFileError:
        return files.fault(name, "broken-labels", cause, "Correct the file.")

    try:
        record = json.loads(files.read(name))
    except (ValueError, RecursionError) as error:
        raise broken(f"cannot be read as JSON ({error})") from error
    if not isinstance(record, dict):
        raise broken("is not a JSON object")
    changes, authors = record.get("changes"), record.get("paragraph-authors")
    if authors is not None and not (_whole_numbers(authors) and authors):
        raise broken('its "paragraph-authors" is not a list of whole numbers')
    if changes is None and authors:
        changes = changes_between(authors)
    if not _whole_numbers(changes) or not set(changes) <= {0, 1}:
        raise broken('has no "changes" list of 0s and 1s')
    if authors and len(authors) != len(changes) + 1:
        cause = f'has {len(changes)} "changes" but {len(authors)} "paragraph-authors"'
        raise files.fault(name, "label-count", cause, "Give one author per line.")
    if (count := record.get("authors")) is not None and not _whole_numbers([count]):
        raise broken('its "authors" is not a whole number')
    return Labels(
        tuple(map(int, changes)),
        tuple(map(int, authors)) if authors else None,
        None if count is None else int(count),
    )


def numbered_by_appearance(authors: Iterable[Hashable]) -> list[int]:
    seen: dict[Hashable, int] = {}
    return [seen.setdefault(author, len(seen) + 1) for author in authors]


def labels_record(authors: Iterable[Hashable]) -> dict[str, Any]:
    """The keys of a truth or a solution, from the author of each unit."""
    numbered = numbered_by_appearance(authors)
    return {
        "authors": max(numbered),
        "changes": changes_between(numbered),
        "multi-author": int(max(numbered) > 1),
        "paragraph-authors": numbered,
    }


def write_solution(folder: Path, number: str, authors: Sequence[Hashable]) -> None:
    """Write `solution-problem-N.json` from the author of each unit."""
    write_whole(folder / SOLUTION.format(number), json.dumps(labels_record(authors)) + "\n")


def _whole_numbers(value: object) -> TypeGuard[list[int]]:
    return isinstance(value, list) and all(
        isinstance(each, int) or (isinstance(each, float) and each.is_integer()) for each in value
    )
