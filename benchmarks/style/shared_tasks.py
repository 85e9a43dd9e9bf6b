"""`handshift train` on each of PAN's training sets, scored on its validation set."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measure import print_table
from benchmarks.style.mixed import METHODS
from handshift.corpora.style_layout import read_labelled
from handshift.metrics.changes import changes_between, pooled_macro_f1
from handshift.models.archive import save_arrays
from handshift.style.methods import label_units
from handshift.style.segment.adapted.fitting import adapt
from handshift.style.segment.adapted.method import FORMAT
from handshift.style.settings import Settings
from training.datasets import unpacked

RECORDS = {
    "pan22/dataset1": 0.754,
    "pan24/easy": 0.991,
    "pan24/medium": 0.887,
    "pan24/hard": 0.863,
    "pan25/easy": 0.959,
    "pan25/medium": 0.825,
    "pan25/hard": 0.830,
}


def rows(scratch: Path) -> Iterator[list[object]]:
    for number, (name, record) in enumerate(RECORDS.items()):
        folder, model = unpacked(f"style/{name[:5]}") / name, scratch / str(number)
        started = time.process_time()
        labelled, _ = read_labelled(folder / "train")
        arrays, _ = adapt([(problem.units, truth.changes) for problem, truth in labelled], name)
        save_arrays(model, *FORMAT, arrays)
        seconds = time.process_time() - started
        labelled, _ = read_labelled(folder / "validation")
        truths = [truth.changes for _, truth in labelled]
        answers = [
            [label_units(problem.units, Settings(), model) for problem, _ in labelled],
            *([method(p.units, "several") for p, _ in labelled] for method in METHODS.values()),
        ]
        scores = (pooled_macro_f1(truths, map(changes_between, each)) for each in answers)
        yield [name, *(f"{score:.3f}" for score in (*scores, record)), f"{seconds:.0f}"]


def run() -> dict[str, Any]:
    header = ["Macro F1", "trained", *METHODS, "record"]
    with tempfile.TemporaryDirectory() as scratch:
        print_table([*header, "CPU seconds to train"], rows(Path(scratch)))
    return {}
