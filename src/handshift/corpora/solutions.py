"""A method's groups made into an answer that one year's verifier accepts."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from handshift.corpora.style_layout import DOCUMENT_TRUTH, SOLUTION, labels_record
from handshift.corpora.years import FIVE_AUTHOR_YEARS, WHOLE_DOCUMENT_YEARS
from handshift.outputs import OutputKind

MOST_AUTHORS = 5
_SOLUTION_FILE = OutputKind("solution", rb'\s*\{.*"(?:authors|changes)"')
# In 2018 and 2019 an answer has the name and the keys of the truth, so ours start with a mark.
_MARK = {"generator": "Handshift"}
_ANSWER_FILE = OutputKind("solution", rb'\s*\{\s*"generator": "Handshift"')


def solution_output(folder: Path, number: str, year: int | None) -> tuple[Path, OutputKind]:
    if year in WHOLE_DOCUMENT_YEARS:
        return folder / DOCUMENT_TRUTH.format(number), _ANSWER_FILE
    return folder / SOLUTION.format(number), _SOLUTION_FILE


def solution_json(authors: Sequence[int], year: int | None = None) -> str:
    """One problem's answer, from the author of each unit."""
    if year in FIVE_AUTHOR_YEARS:
        kept = dict(Counter(authors).most_common(MOST_AUTHORS))
        authors = filled_in([author if author in kept else None for author in authors])
    record = labels_record(authors)
    if year in WHOLE_DOCUMENT_YEARS:
        record = {**_MARK, "changes": record["authors"] > 1, "authors": record["authors"]}
    return json.dumps(record) + "\n"


def filled_in(authors: Sequence[int | None]) -> list[int]:
    """A unit without an author takes that of the one before it or, at the start, the first."""
    last = next((author for author in authors if author is not None), 0)
    return [last := (last if author is None else author) for author in authors]


def with_one_change(authors: Sequence[int]) -> list[int]:
    """Two runs that agree with the most units; of equally good cuts, the nearest to the middle."""
    count = len(authors)
    if count < 2:
        return list(authors)
    is_main = np.equal(authors, Counter(authors).most_common(1)[0][0])
    cuts, main_before = np.arange(1, count), is_main.cumsum()[:-1]
    agreeing = main_before + (count - cuts) - (is_main.sum() - main_before)
    fit = np.maximum(agreeing, count - agreeing) * (not is_main.all())
    cut = min(cuts[fit == fit.max()], key=lambda each: abs(2 * each - count))
    return [int(place >= cut) for place in range(count)]
