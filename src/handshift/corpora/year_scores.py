"""The measures of PAN's evaluator for one year of the style change task."""

from collections.abc import Callable, Sequence
from itertools import chain, product
from statistics import fmean

import numpy as np
from sklearn.metrics import f1_score

from handshift.corpora import style_layout, years
from handshift.corpora.storage import CorpusFiles
from handshift.corpora.style_layout import DOCUMENT_TRUTH, SOLUTION, TRUTH, Labels

# The verifier of 2021 allows a fifth author, but its problems have at most four.
_SCORED_AUTHORS = {2021: (1, 2, 3, 4), 2022: (1, 2, 3, 4, 5)}


def year_measures(truth: CorpusFiles, output: CorpusFiles, year: int) -> dict[str, float]:
    """One split's scores. A missing or misfitting answer is an error, where PAN skips some."""
    if year in years.WHOLE_DOCUMENT_YEARS:
        return _of_documents(truth, output, year)
    truths, solutions = [], []
    for number in style_layout.required_numbers(truth, TRUTH):
        truths.append(style_layout.read_labels(truth, TRUTH.format(number)))
        solutions.append(style_layout.read_labels(output, SOLUTION.format(number)))
        if (wanted := len(truths[-1].changes)) != (given := len(solutions[-1].changes)):
            cause = f"has {given} changes, and the truth {wanted}"
            remedy = f"Split the problem as in {year}: pan style does so with --year."
            raise output.fault(SOLUTION.format(number), "label-count", cause, remedy)
    average = "micro" if year == 2020 else "macro"

    def f1(values: Callable[[Labels], Sequence[int]], labels: Sequence[int] | None) -> float:
        right, found = ([*chain(*map(values, side))] for side in (truths, solutions))
        if not right:
            return 0.0
        return float(f1_score(right, found, average=average, labels=labels, zero_division=0))

    measures = {"changes_f1": f1(lambda each: each.changes, (0, 1))}
    if year in years.BLANK_LINE_YEARS:
        measures["multi_author_f1"] = f1(lambda each: [int(each.has_several_authors)], None)
    asks_authors = year == 2021 or (year == 2022 and years.dataset_number(truth.folder) == 2)
    if asks_authors and all(each.paragraph_authors for each in (*truths, *solutions)):
        measures["authors_f1"] = f1(
            lambda each: each.paragraph_authors or (), _SCORED_AUTHORS[year]
        )
    return measures


def ordinal_classification_index(counts: Sequence[tuple[int, int]], classes: int) -> float:
    """Cardoso and Sousa's index of (true, predicted) classes from 1: 0 is best, and 1 worst.

    It is the cost of the cheapest path down the confusion matrix, where a cell earns its share of
    the items and pays for its distance from the diagonal.
    """
    confusion = np.zeros((classes, classes))
    np.add.at(confusion, tuple(np.array(counts).T - 1), 1)
    errors = confusion * abs(np.subtract.outer(range(classes), range(classes)))
    penalty = 0.75 / (len(counts) * (classes - 1))
    costs = penalty * errors - confusion / (len(counts) + errors.sum())
    cheapest = np.full((classes + 1, classes + 1), np.inf)
    cheapest[0, 0] = 1
    for row, column in product(range(classes), repeat=2):
        before = cheapest[row : row + 2, column : column + 2].min()
        cheapest[row + 1, column + 1] = before + costs[row, column]
    return float(cheapest[-1, -1])


def _of_documents(truth: CorpusFiles, output: CorpusFiles, year: int) -> dict[str, float]:
    names = map(DOCUMENT_TRUTH.format, style_layout.required_numbers(truth, DOCUMENT_TRUTH))
    read = style_layout.read_author_count
    counts = [(read(truth, name, year), read(output, name, year)) for name in names]
    measures = {"accuracy": fmean((right > 1) == (found > 1) for right, found in counts)}
    if year == 2019 and (several := [(right, found) for right, found in counts if right > 1]):
        measures["oci"] = ordinal_classification_index(several, max(chain(*counts)))
        measures["rank"] = (measures["accuracy"] + 1 - measures["oci"]) / 2
    return measures
