"""A system's output scored against the truth, for either of PAN's tasks."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from handshift.corpora import style_layout
from handshift.corpora.alignment_layout import PAIRS, AlignmentCorpus
from handshift.corpora.annotations import CASE_NAMES, DETECTION_NAME, Case
from handshift.corpora.storage import CorpusFiles
from handshift.corpora.style_layout import DOCUMENT_TRUTH, SOLUTION, TRUTH
from handshift.errors import HandshiftError
from handshift.metrics.bcubed import BCubed, bcubed, mean_bcubed
from handshift.metrics.changes import pooled_macro_f1
from handshift.metrics.plagdet import Link, Plagdet, plagdet

UNANNOTATED = "unannotated"


@dataclass(frozen=True)
class StyleScore:
    """`bcubed` is None unless every truth and every solution has `paragraph-authors`."""

    problems: int
    boundaries: int
    macro_f1: float
    bcubed: BCubed | None


@dataclass(frozen=True)
class AlignmentScore:
    """`classes` has the score of each class folder's pairs."""

    pairs: int
    overall: Plagdet
    classes: Mapping[str, Plagdet]


def score(truth: Path, output: Path) -> StyleScore | AlignmentScore:
    """The truth's files tell which task it is."""
    corpus = AlignmentCorpus(truth, follow_links=True)
    labelled = (style_layout.numbers(corpus.files, each) for each in (TRUTH, DOCUMENT_TRUTH))
    if any(labelled) or style_layout.splits(corpus.files):
        return _score_style(corpus.files, CorpusFiles(output, follow_links=True))
    if corpus.annotation_files():
        return _score_alignment(corpus, AlignmentCorpus(output, follow_links=True))
    raise HandshiftError(
        f"{truth}: holds neither truth-problem-N.json files nor XML annotations. "
        "Give the truth first and the system's output second."
    )


def _score_style(truth_files: CorpusFiles, output: CorpusFiles) -> StyleScore:
    if len(splits := style_layout.split_files(truth_files, TRUTH)) > 1:
        raise HandshiftError(
            f"{truth_files.path}: holds several splits. Give one split, such as "
            f"{truth_files.shown / min(splits)}, or --year to score each."
        )
    numbers = style_layout.required_numbers(truth_files, TRUTH)
    _require(output, [SOLUTION.format(number) for number in numbers], set(output.names))
    truths, solutions, groupings = [], [], []
    for number in numbers:
        truth = style_layout.read_labels(truth_files, TRUTH.format(number))
        solution = style_layout.read_labels(output, SOLUTION.format(number))
        if len(solution.changes) != len(truth.changes):
            cause = f"has {len(solution.changes)} changes, and the truth {len(truth.changes)}"
            remedy = "Give one for each boundary, or run pan style with the corpus's --year."
            raise output.fault(SOLUTION.format(number), "label-count", cause, remedy)
        truths.append(truth.changes)
        solutions.append(solution.changes)
        if truth.paragraph_authors and solution.paragraph_authors:
            groupings.append(bcubed(truth.paragraph_authors, solution.paragraph_authors))
    return StyleScore(
        len(numbers),
        sum(map(len, truths)),
        pooled_macro_f1(truths, solutions),
        mean_bcubed(groupings) if len(groupings) == len(numbers) else None,
    )


def _score_alignment(truth: AlignmentCorpus, output: AlignmentCorpus) -> AlignmentScore:
    cases: dict[str, list[Link]] = defaultdict(list)
    members: dict[str, set[str]] = defaultdict(set)
    for path in map(PurePosixPath, truth.annotation_files()):
        found = truth.cases_in(str(path), (*CASE_NAMES, DETECTION_NAME))
        if any(case.attributes["name"] == DETECTION_NAME for case in found):
            remedy = "Give the truth first and the system's output second."
            raise truth.files.fault(str(path), "broken-xml", "holds detections", remedy)
        cases[path.parent.name] += map(_comparable, found)
        members[path.parent.name].add(path.name)
    annotated = set().union(*members.values())
    listed = {pair.xml_name for pair in truth.pairs()} if PAIRS in truth.files.names else set()
    if listed - annotated:
        members[UNANNOTATED] |= listed - annotated

    written = {PurePosixPath(name).name: name for name in output.annotation_files()}
    wanted = sorted(annotated | listed)
    _require(output.files, wanted, set(written))
    detections = {
        name: [*map(_comparable, output.cases_in(written[name], (DETECTION_NAME, *CASE_NAMES)))]
        for name in wanted
    }
    classes = {
        folder: plagdet(cases[folder], (link for name in names for link in detections[name]))
        for folder, names in members.items()
        if folder
    }
    overall = plagdet(
        (link for links in cases.values() for link in links),
        (link for links in detections.values() for link in links),
    )
    return AlignmentScore(len(wanted), overall, classes)


def _comparable(case: Case) -> Link:
    """PAN's evaluator takes a reference with or without ".txt"."""
    link = case.link
    return link._replace(
        suspicious_file=link.suspicious_file.removesuffix(".txt"),
        source_file=link.source_file.removesuffix(".txt"),
    )


def _require(output: CorpusFiles, wanted: list[str], present: set[str]) -> None:
    if missing := [name for name in wanted if name not in present]:
        cause = f"is missing ({len(missing):,} of {len(wanted):,} are)"
        remedy = "Write a file for everything in the truth, even where nothing was found."
        raise output.fault(missing[0], "missing-file", cause, remedy)
