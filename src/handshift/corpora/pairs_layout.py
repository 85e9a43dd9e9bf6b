"""PAN's layout for verification from 2020 to 2023, in JSON Lines, and its answers."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from handshift.corpora.storage import CorpusFiles
from handshift.errors import HandshiftError

PAIRS, TRUTH, ANSWERS = "pairs.jsonl", "truth.jsonl", "answers.jsonl"

Id = str | int


class Pair(NamedTuple):
    name: Id
    known: str
    questioned: str


def read_pairs(files: CorpusFiles) -> Iterator[Pair]:
    """One at a time, since the file may hold gigabytes."""
    wanted, seen = '"pair", a list of two texts', set()
    for number, name, record in _records(files, PAIRS, wanted):
        if name in seen:
            raise files.fault(PAIRS, "unreadable-file", f"line {number} repeats an id", "Drop it.")
        seen.add(name)
        match record.get("pair"):
            case [str(known), str(questioned)]:
                yield Pair(name, known, questioned)
            case _:
                raise _malformed(files, PAIRS, number, wanted)


def read_truth(files: CorpusFiles) -> dict[Id, bool]:
    """Whether each pair is by one author."""
    wanted, truth = '"same", true or false', {}
    for number, name, record in _records(files, TRUTH, wanted):
        if (same := record.get("value", record.get("same"))) not in (0, 1):
            raise _malformed(files, TRUTH, number, wanted)
        truth[name] = bool(same)
    return truth


def read_scores(files: CorpusFiles) -> dict[Id, float]:
    """Of two answers for one pair the last counts, as in PAN's evaluator."""
    wanted, scores = '"value", a number from 0 to 1', {}
    for number, name, record in _records(files, ANSWERS, wanted):
        score = record.get("value", record.get("same"))
        if not (isinstance(score, int | float) and 0 <= score <= 1):
            raise _malformed(files, ANSWERS, number, wanted)
        scores[name] = float(score)
    return scores


def answers_text(scores: Mapping[Id, float]) -> str:
    records = ({"id": name, "value": round(score, 6)} for name, score in scores.items())
    return "".join(json.dumps(record) + "\n" for record in records)


def _records(
    files: CorpusFiles, file: str, wanted: str
) -> Iterator[tuple[int, Id, dict[str, Any]]]:
    is_empty = True
    for number, line in enumerate(files.lines(file), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise _malformed(files, file, number, wanted) from error
        if not (isinstance(record, dict) and isinstance(name := record.get("id"), Id)):
            raise _malformed(files, file, number, wanted)
        is_empty = False
        yield number, name, record
    if is_empty:
        raise files.fault(file, "unreadable-file", "is empty", "Restore it.")


def _malformed(files: CorpusFiles, file: str, number: int, wanted: str) -> HandshiftError:
    remedy = f'It must be a JSON object in UTF-8, with "id" and {wanted}.'
    return files.fault(file, "unreadable-file", f"line {number} is not in PAN's format", remedy)
