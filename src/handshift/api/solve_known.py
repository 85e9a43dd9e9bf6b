"""Answering PAN's verification and attribution problems, in PAN's own files."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from handshift.api.paths import OnePath
from handshift.corpora import known_layout as layout
from handshift.corpora import pairs_layout
from handshift.corpora.pairs_layout import JsonLines
from handshift.corpora.result import Solved
from handshift.corpora.storage import CorpusFiles
from handshift.defaults import STYLE_RATE
from handshift.errors import HandshiftError
from handshift.outputs import Job, OutputKind, check_outputs
from handshift.parallel.threads import one_thread
from handshift.progress import Track, untracked
from handshift.readers.source.decoding import decode
from handshift.readers.source.limits import UnreadableError
from handshift.style.cohort import has_space
from handshift.style.known.collection import (
    Problem,
    attribute_collection,
    probabilities,
    standard_scores,
)
from handshift.style.known.verification import Question, verify_writing
from handshift.style.known.writing import Writing

#: With fewer texts than this for a population, each problem is verified on its own.
FEWEST_TEXTS = 12
#: Problems are compared in batches of this many, or up to twice as many in the last, so that time
#: grows linearly and only one batch's texts are in memory.
BATCH = 300
_VALUES = OutputKind("list of answers", rb'\{"id": [^\n]+, "value": [^\n]+\}\r?\n')
_SCORES = OutputKind("list of answers", rb"[^\n]+ [01](?:\.\d+)?\r?\n")
_AUTHORS = OutputKind("list of answers", rb'\s*\[.*"predicted-author"')


class _Task(NamedTuple):
    """A problem that is yet to be read. Its texts are paragraphs, the questioned text's first."""

    name: pairs_layout.Id
    read: Callable[[], list[tuple[str, ...]]]
    is_same: bool | None = None


class _Measured(NamedTuple):
    name: pairs_layout.Id
    texts: list[Writing]
    is_same: bool | None


@one_thread
def solve_verification(
    corpus: OnePath, output: OnePath, *, train: OnePath | None = None, track: Track = untracked
) -> Solved:
    """Score each of PAN's verification problems from 0 to 1, higher for the same author.

    A problem that cannot be read gets 0.5, which is no answer, and a line in `failures`.

    Args:
        corpus: A folder or zip with a folder for each problem, or a `pairs.jsonl`.
        output: The folder for the answers.
        train: Problems of the same kind, with their truth.
        track: Is given each stage's items, to show progress. See `Track`.

    Example:
        >>> import json
        >>> pair = [handshift.read(each).text for each in Path("examples/authors/hardy").iterdir()]
        >>> _ = Path("pairs.jsonl").write_text(json.dumps({"id": "hardy", "pair": pair}))
        >>> solved = handshift.solve_verification("pairs.jsonl", "verified")
        >>> solved.output.name, solved.written, solved.failures
        ('answers.jsonl', 1, ())
    """
    source = _source(Path(corpus))
    has_pairs = isinstance(source, JsonLines)
    answers = Path(output, pairs_layout.ANSWERS if has_pairs else layout.ANSWERS)
    kind = _VALUES if has_pairs else _SCORES
    outputs = check_outputs([(answers, kind)], [train], Job("pan verify", [corpus]))
    # A first pass counts the problems, and finds a broken file before any work is done.
    scores = dict.fromkeys((task.name for task in _tasks(source)), 0.5)
    tasks, count, failures = _tasks(source), len(scores), list[str]()
    if train:
        labelled = _source(Path(train))
        count += sum(1 for _ in _examples(labelled))
        tasks = chain(tasks, _examples(labelled))
    standard = defaultdict[str, list[tuple[pairs_layout.Id, float, bool | None]]](list)
    for batch in _batches(track(tasks, "Verifying", count), failures):
        distinct = list(dict.fromkeys(text for each in batch for text in each.texts))
        if len(distinct) < FEWEST_TEXTS:
            scores |= {p.name: _alone(p.texts, distinct) for p in batch if p.is_same is None}
        else:
            standard[batch[0].texts[0].language] += _standardised(batch, distinct)
    for rows in standard.values():
        names, values, truth = zip(*rows, strict=True)
        found = zip(names, probabilities(values, truth).tolist(), truth, strict=True)
        scores |= {name: score for name, score, is_same in found if is_same is None}
    lines = (f"{name} {score:.6f}\n" for name, score in scores.items())
    outputs.write(answers, pairs_layout.answers_text(scores) if has_pairs else "".join(lines))
    return Solved(answers, len(scores), len(scores), tuple(failures))


def _source(path: Path) -> JsonLines | CorpusFiles:
    """The file of pairs, or else the corpus with a folder for each problem."""
    if pairs := pairs_layout.named(path):
        return pairs
    files = CorpusFiles(path, follow_links=True)
    return pairs_layout.pairs_in(files) or files


def _tasks(source: JsonLines | CorpusFiles) -> Iterator[_Task]:
    if isinstance(source, JsonLines):
        for pair in pairs_layout.read_pairs(source):
            yield _Task(pair.name, partial(_pair_texts, source, pair))
    else:
        for problem in layout.verification_problems(source):
            yield _Task(problem.name, partial(_problem_texts, source, problem))


def _examples(source: JsonLines | CorpusFiles) -> Iterator[_Task]:
    truth: Mapping[Any, bool] = (
        pairs_layout.read_truth(pairs_layout.truth_of(source))
        if isinstance(source, JsonLines)
        else layout.read_truth(source)
    )
    return (
        each._replace(is_same=truth[each.name]) for each in _tasks(source) if each.name in truth
    )


def _pair_texts(file: JsonLines, pair: pairs_layout.Pair) -> list[tuple[str, ...]]:
    if not all(texts := [_split(pair.questioned), _split(pair.known)]):
        raise file.fault(f"pair {pair.name} has an empty text", "Restore it.")
    return texts


def _problem_texts(
    files: CorpusFiles, problem: layout.VerificationProblem
) -> list[tuple[str, ...]]:
    if not problem.known:
        raise files.fault(problem.name, "missing-file", "has no known text", "Add one.")
    return [_paragraphs(files, name) for name in (problem.unknown, *problem.known)]


def _batches(tasks: Iterable[_Task], failures: list[str]) -> Iterator[list[_Measured]]:
    """Each in one language. A text that comes again is the same `Writing` while one is in use."""
    distinct = WeakValueDictionary[tuple[str, ...], Writing]()
    by_language = defaultdict[str, list[_Measured]](list)
    for task in tasks:
        try:
            texts = [distinct.get(t) or distinct.setdefault(t, Writing("", t)) for t in task.read()]
        except HandshiftError as error:
            failures.append(str(error))
            continue
        waiting = by_language[texts[0].language]
        waiting.append(_Measured(task.name, texts, task.is_same))
        if len(waiting) > 2 * BATCH:
            yield waiting[:BATCH]
            del waiting[:BATCH]
    yield from by_language.values()


def _standardised(
    batch: list[_Measured], distinct: list[Writing]
) -> list[tuple[pairs_layout.Id, float, bool | None]]:
    rows = {text: row for row, text in enumerate(distinct)}
    problems = [Problem(rows[p.texts[0]], tuple(rows[text] for text in p.texts[1:])) for p in batch]
    scores = zip(batch, standard_scores(distinct, problems), strict=True)
    return [(each.name, score, each.is_same) for each, score in scores]


def _alone(texts: list[Writing], collection: list[Writing]) -> float:
    """The collection may have more by the same writer, so a cohort is preferred."""
    others = [each for each in collection if each not in texts and not has_space(each.language)]
    ratio = verify_writing(Question(texts[0], texts[1:]), others, STYLE_RATE).likelihood_ratio
    return ratio / (1 + ratio) if ratio else 0.5


@one_thread
def solve_attribution(corpus: OnePath, output: OnePath, *, track: Track = untracked) -> Solved:
    """Name a candidate for every unknown text of each of PAN's attribution problems.

    Args:
        corpus: A folder or zip in the layout of 2018.
        output: The folder for the answers.
        track: Is given each stage's items, to show progress. See `Track`.

    Example:
        >>> import json, shutil
        >>> problem = Path(shutil.copytree("examples/authors", "attribution/problem1"))
        >>> candidates = [{"author-name": name} for name in ("hardy", "paine")]
        >>> info = {"unknown-folder": "rousseau", "candidate-authors": candidates}
        >>> _ = (problem / "problem-info.json").write_text(json.dumps(info))
        >>> handshift.solve_attribution("attribution", "attributed").written
        1
    """
    files, folder = CorpusFiles(corpus, follow_links=True), Path(output)
    problems = layout.attribution_problems(files)
    paths = [folder / layout.ATTRIBUTION_ANSWERS.format(problem.name) for problem in problems]
    kinds = [(path, _AUTHORS) for path in paths]
    outputs = check_outputs(kinds, job=Job("pan attribute", [corpus]), folder=folder)
    failures = []
    for problem, path in track(zip(problems, paths, strict=True), "Attributing", len(paths)):
        try:
            outputs.write(path, json.dumps(_attribute(files, problem), indent=2) + "\n")
        except HandshiftError as error:
            failures.append(str(error))
    return Solved(folder, len(problems), len(problems) - len(failures), tuple(failures))


def _attribute(files: CorpusFiles, problem: layout.AttributionProblem) -> list[dict[str, str]]:
    candidates = {name: texts for name, texts in problem.candidates.items() if texts}
    if not candidates or not problem.unknown:
        raise files.fault(problem.name, "missing-file", "lacks its texts", "Restore them.")
    first, *rest = (name for texts in candidates.values() for name in texts)
    known = [Writing(first, _paragraphs(files, first))]
    known += [Writing(name, _paragraphs(files, name), known[0].language) for name in rest]
    unknown = [Writing(n, _paragraphs(files, n), known[0].language) for n in problem.unknown]
    authors = np.arange(len(candidates)).repeat(list(map(len, candidates.values())))
    chosen = [list(candidates)[row] for row in attribute_collection(known, authors, unknown)]
    return [
        {"unknown-text": PurePosixPath(name).name, "predicted-author": author}
        for name, author in zip(problem.unknown, chosen, strict=True)
    ]


def _paragraphs(files: CorpusFiles, name: str) -> tuple[str, ...]:
    try:
        return _split(decode(files.read(name)))
    except UnreadableError as error:
        raise HandshiftError(f"{files.shown / name}: {error}") from error


def _split(text: str) -> tuple[str, ...]:
    """Every word counts, whatever role a reader would give its paragraph."""
    return tuple(filter(None, (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))))
