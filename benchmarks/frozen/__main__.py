"""Measure every task, and compare the figures with those on record.

The exit status is 1 if one is past its ceiling, or is worse by more than its sampling error.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from pathlib import Path

from benchmarks.frozen import books, hands, known
from benchmarks.frozen.figures import RECORD, Figure, record, recorded
from benchmarks.frozen.left_out import weights_without
from benchmarks.measure import print_table
from handshift.parallel.threads import one_thread
from training.datasets import ESSAY_CORPORA, MEASURED

TASKS: dict[str, tuple[Callable[[str], Iterator[Figure]], tuple[str, ...]]] = {
    "verify": (known.verification, MEASURED),
    "attribute": (known.attribution, ("use", "news", "books", "plays", "cows", "novels-fr")),
    "class": (known.classes, ("use", "seeflex", "cows", "cows, corrected")),
    "coauthors": (known.coauthors, ("gilded-age", "blind-love")),
    "pan": (known.shared_tasks, ("",)),
    "essays": (hands.essays, (*ESSAY_CORPORA, "adults")),
    "passages": (hands.passages, ("use", "news")),
    "books": (books.books, books.KINDS),
    "books-left-out": (books.left_out, books.KINDS),
}
#: The same cases, with weights that were trained without the corpus that they come from.
LEFT_OUT_TASKS = {
    f"{task}-left-out": TASKS[task] for task in ("verify", "attribute", "class", "passages")
} | {"essays-left-out": (hands.essays, ESSAY_CORPORA)}
TASKS |= LEFT_OUT_TASKS


@one_thread
def measure(task: str, kind: str) -> list[Figure]:
    with weights_without(kind.partition(",")[0]) if task in LEFT_OUT_TASKS else nullcontext():
        return list(TASKS[task][0](kind))


def remark(figure: Figure, earlier: Figure | None) -> str:
    if figure.ceiling is not None and figure.value > figure.ceiling:
        return f"over {figure.ceiling:.0%}"
    return "worse" if earlier and figure.is_worse_than(earlier) else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK", help=f"of {', '.join(TASKS)}")
    parser.add_argument("--record", nargs="?", const=RECORD, type=Path, help="store the figures")
    parser.add_argument("-j", "--jobs", type=int)
    options = parser.parse_args()
    if unknown := set(options.tasks) - TASKS.keys():
        parser.error(f"no such task: {', '.join(sorted(unknown))}")
    before, has_failed = recorded(), False
    with ProcessPoolExecutor(options.jobs) as pool:
        parts = {
            task: [pool.submit(measure, task, kind) for kind in TASKS[task][1]]
            for task in options.tasks or TASKS
        }
        for task, futures in parts.items():
            figures = [figure for future in futures for figure in future.result()]
            earlier = {each[:2]: each for each in before.get(task, ())}
            rows = [
                (*each[:2], each.cases, each, f"{old.value:.1%}" if old else "", remark(each, old))
                for each in figures
                for old in [earlier.get(each[:2])]
            ]
            print_table((task, "Measure", "Cases", "Now (95% interval)", "On record", ""), rows)
            has_failed |= any(row[-1] for row in rows)
            if options.record:
                record({task: figures}, options.record)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
