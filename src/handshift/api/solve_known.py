"""Answering PAN's verification and attribution problems, in PAN's own files."""

import json
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath

import numpy as np

from handshift.corpora import known_layout as layout
from handshift.corpora.storage import CorpusFiles
from handshift.errors import HandshiftError
from handshift.outputs import Job, OutputKind, check_outputs
from handshift.parallel.threads import one_thread
from handshift.progress import Track, untracked
from handshift.readers.source.decoding import decode
from handshift.readers.source.limits import UnreadableError
from handshift.style.known.collection import Problem, attribute_collection, verify_collection
from handshift.style.known.verification import Question, verify_writing
from handshift.style.known.writing import Writing
from handshift.style.settings import DEFAULT_RATE
from handshift.style.space import LANGUAGES

#: With fewer texts than this for a population, each problem is verified on its own.
FEWEST_TEXTS = 12
_SCORES = OutputKind("list of answers", rb"[^\n]+ [01](?:\.\d+)?\r?\n")
_AUTHORS = OutputKind("list of answers", rb'\s*\[.*"predicted-author"')


@one_thread
def solve_verification(
    corpus: Path, output: Path, train: Path | None = None, track: Track = untracked
) -> tuple[int, list[str]]:
    """Write the answers. Returns the number of problems, and a line for each left unanswered."""
    answers = output / layout.ANSWERS
    outputs = check_outputs([(answers, _SCORES)], [train], Job("pan verify", [corpus]))
    files = CorpusFiles(corpus, follow_links=True)
    problems = layout.verification_problems(files)
    tasks: list[tuple[CorpusFiles, layout.VerificationProblem, bool | None]]
    tasks = [(files, problem, None) for problem in problems]
    if train:
        labelled = CorpusFiles(train, follow_links=True)
        truth = layout.read_truth(labelled)
        examples = layout.verification_problems(labelled)
        tasks += [(labelled, each, truth[each.name]) for each in examples if each.name in truth]
    distinct: dict[tuple[str, ...], Writing] = {}
    by_language, failures = defaultdict(list), []
    for source, problem, is_same in track(tasks, "Reading problems", len(tasks)):
        try:
            if not problem.known:
                raise source.fault(problem.name, "missing-file", "has no known text", "Add one.")
            read = (_paragraphs(source, name) for name in (problem.unknown, *problem.known))
            texts = [distinct.get(t) or distinct.setdefault(t, Writing("", t)) for t in read]
            by_language[texts[0].language].append((problem.name, texts, is_same))
        except HandshiftError as error:
            failures.append(str(error))
    scores = dict.fromkeys((problem.name for problem in problems), 0.5)
    for group in by_language.values():
        scores |= _verify_language(group)
    lines = (f"{name} {score:.6f}\n" for name, score in scores.items())
    outputs.write(answers, "".join(lines))
    return len(problems), failures


def _verify_language(group: list[tuple[str, list[Writing], bool | None]]) -> dict[str, float]:
    distinct = list(dict.fromkeys(text for _, texts, _ in group for text in texts))
    if len(distinct) < FEWEST_TEXTS:
        return {name: _alone(texts, distinct) for name, texts, is_same in group if is_same is None}
    rows = {text: row for row, text in enumerate(distinct)}
    problems = [
        Problem(rows[questioned], tuple(rows[text] for text in known), is_same)
        for _, (questioned, *known), is_same in group
    ]
    scores = zip(group, verify_collection(distinct, problems).tolist(), strict=True)
    return {name: score for (name, _, is_same), score in scores if is_same is None}


def _alone(texts: list[Writing], collection: list[Writing]) -> float:
    """The collection may have more by the same writer, so a cohort is preferred."""
    others = [each for each in collection if each not in texts and each.language not in LANGUAGES]
    ratio = verify_writing(Question(texts[0], texts[1:]), others, DEFAULT_RATE).likelihood_ratio
    return ratio / (1 + ratio) if ratio else 0.5


@one_thread
def solve_attribution(
    corpus: Path, output: Path, track: Track = untracked
) -> tuple[int, list[str]]:
    """Write the answers. Returns the number of problems, and a line for each left unanswered."""
    files = CorpusFiles(corpus, follow_links=True)
    problems = layout.attribution_problems(files)
    paths = [output / layout.ATTRIBUTION_ANSWERS.format(problem.name) for problem in problems]
    kinds = [(path, _AUTHORS) for path in paths]
    outputs = check_outputs(kinds, job=Job("pan attribute", [corpus]), folder=output)
    failures = []
    for problem, path in track(zip(problems, paths, strict=True), "Attributing", len(paths)):
        try:
            outputs.write(path, json.dumps(_attribute(files, problem), indent=2) + "\n")
        except HandshiftError as error:
            failures.append(str(error))
    return len(problems), failures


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
    """Every word counts, whatever role a reader would give its paragraph."""
    try:
        text = decode(files.read(name))
    except UnreadableError as error:
        raise HandshiftError(f"{files.shown / name}: {error}") from error
    return tuple(filter(None, (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))))
