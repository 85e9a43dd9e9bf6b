"""PAN's layout for verification from 2020 to 2023, in JSON Lines, and its answers."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from handshift.corpora.storage import CorpusFiles
from handshift.errors import HandshiftError

PAIRS, TRUTH, ANSWERS = "pairs.jsonl", "truth.jsonl", "answers.jsonl"
#: PAN published 2020 and 2021 as `NAME.jsonl` and `NAME-truth.jsonl`.
_SUFFIX, _TRUTH_ENDING = ".jsonl", "-truth.jsonl"

Id = str | int


class JsonLines(NamedTuple):
    """One file of a corpus."""

    files: CorpusFiles
    name: str

    def fault(self, cause: str, remedy: str) -> HandshiftError:
        return self.files.fault(self.name, "unreadable-file", cause, remedy)


class Pair(NamedTuple):
    name: Id
    known: str
    questioned: str


def named(path: Path) -> JsonLines | None:
    """The file itself may be given in place of its folder, and may then have any name."""
    is_named = path.suffix == _SUFFIX and not path.is_dir()
    return JsonLines(CorpusFiles(path.parent, follow_links=True), path.name) if is_named else None


def truth_in(files: CorpusFiles) -> JsonLines | None:
    if TRUTH in files.names:
        return JsonLines(files, TRUTH)
    found = [name for name in files.names if name.endswith(_TRUTH_ENDING) and "/" not in name]
    if len(found) > 1:
        raise HandshiftError(f"{files.shown}: has several collections. Name one's {_SUFFIX} file.")
    return JsonLines(files, found[0]) if found else None


def pairs_in(files: CorpusFiles) -> JsonLines | None:
    if PAIRS in files.names:
        return JsonLines(files, PAIRS)
    if (truth := truth_in(files)) and truth.name != TRUTH:
        return JsonLines(files, truth.name.replace(_TRUTH_ENDING, _SUFFIX))
    return None


def truth_of(pairs: JsonLines) -> JsonLines:
    own = pairs.name.removesuffix(_SUFFIX) + _TRUTH_ENDING
    return pairs._replace(name=own if own in pairs.files.names else TRUTH)


def read_pairs(file: JsonLines) -> Iterator[Pair]:
    """One at a time, since the file may hold gigabytes."""
    wanted, seen = '"pair", a list of two texts', set()
    for number, name, record in _records(file, wanted):
        if name in seen:
            raise file.fault(f"line {number} repeats an id", "Drop it.")
        seen.add(name)
        match record.get("pair"):
            case [str(known), str(questioned)]:
                yield Pair(name, known, questioned)
            case _:
                raise _malformed(file, number, wanted)


def read_truth(file: JsonLines) -> dict[Id, bool]:
    """Whether each pair is by one author."""
    wanted, truth = '"same", true or false', {}
    for number, name, record in _records(file, wanted):
        if (same := record.get("value", record.get("same"))) not in (0, 1):
            raise _malformed(file, number, wanted)
        truth[name] = bool(same)
    return truth


def read_scores(file: JsonLines) -> dict[Id, float]:
    """Of two answers for one pair the last counts, as in PAN's evaluator."""
    wanted, scores = '"value", a number from 0 to 1', {}
    for number, name, record in _records(file, wanted):
        score = record.get("value", record.get("same"))
        if not (isinstance(score, int | float) and 0 <= score <= 1):
            raise _malformed(file, number, wanted)
        scores[name] = float(score)
    return scores


def answers_text(scores: Mapping[Id, float]) -> str:
    records = ({"id": name, "value": round(score, 6)} for name, score in scores.items())
    return "".join(json.dumps(record) + "\n" for record in records)


def _records(file: JsonLines, wanted: str) -> Iterator[tuple[int, Id, dict[str, Any]]]:
    is_empty = True
    for number, line in enumerate(file.files.lines(file.name), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise _malformed(file, number, wanted) from error
        if not (isinstance(record, dict) and isinstance(name := record.get("id"), Id)):
            raise _malformed(file, number, wanted)
        is_empty = False
        yield number, name, record
    if is_empty:
        raise file.fault("is empty", "Restore it.")


def _malformed(file: JsonLines, number: int, wanted: str) -> HandshiftError:
    remedy = f'It must be a JSON object in UTF-8, with "id" and {wanted}.'
    return file.fault(f"line {number} is not in PAN's format", remedy)
