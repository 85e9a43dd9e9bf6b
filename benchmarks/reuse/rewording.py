"""How often reworded sentences are located, and how often independent ones are reported.

python -m benchmarks.reuse.rewording [--publish] [--weights FILE --fold N]

With `--fold`, the cases are that quarter of the `train` prompts, for weights that held it back.
"""

import argparse
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from statistics import fmean

from benchmarks.measure import print_table
from benchmarks.reuse.round_trip import round_trip_cases
from handshift.reuse.locate.alignment import locate
from handshift.reuse.locate.reworded import search
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.result import Match
from training.reuse.reworded_cases import FOLDS, Case, independent_cases, reworded_cases

prepared = lru_cache(64)(Prepared)


def matches_in(case: Case, reworded: bool) -> list[Match]:
    return locate(prepared(case.source), prepared(case.suspicious), reworded=reworded)


def located(cases: Sequence[Case], reworded: bool) -> float:
    """The share of cases in which half of the inserted passage, or more, is reported."""
    return fmean(
        2 * sum(match.reused.overlap(case.inserted) for match in matches_in(case, reworded))
        >= case.inserted.length
        for case in cases
    )


def reported(cases: Sequence[Case], reworded: bool) -> float:
    """The share of cases in which anything is reported, in the passage or the essay around it."""
    return fmean(bool(matches_in(case, reworded)) for case in cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--publish", action="store_true", help="rewrite the rates in reports")
    parser.add_argument("--weights", type=Path, default=search.WEIGHTS)
    parser.add_argument("--fold", type=int)
    options = parser.parse_args()
    search.WEIGHTS = options.weights
    split = "dev" if options.fold is None else "train"
    tasks = {
        "Reworded by DIPPER: located": (located, reworded_cases(split, draws=3)),
        "Independent: reported": (reported, independent_cases(split, draws=3, reworded=False)),
        "Independent, then reworded: reported": (reported, independent_cases(split, draws=3)),
    }
    if options.fold is None:
        tasks["Through German and back: located"] = located, round_trip_cases()
    rows = []
    for name, (rate, cases) in tasks.items():
        kept = [case for case in cases if options.fold in (None, case.prompt % FOLDS)]
        rows.append([name, len(kept), rate(kept, False), rate(kept, True)])
    print_table(
        ["Five sentences", "Cases", "`--no-reworded`", "Default"],
        ([name, count, f"{off:.1%}", f"{on:.1%}"] for name, count, off, on in rows),
    )


if __name__ == "__main__":
    main()
