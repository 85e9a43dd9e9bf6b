"""Rates on trials: those that training kept, or with `--models DIR`, other weights on dev."""

import pickle
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measure import print_table
from handshift.metrics.verification import cllr
from handshift.models.archive import load_arrays
from handshift.style.known import likeness
from handshift.style.known.calibration import OWN, Calibration
from handshift.style.represent import author_space
from training.datasets import STUDENT_GENRES, corpus_path
from training.known.calibration import fit_calibration
from training.known.texts import read_texts
from training.known.trials import TRIALS_FILE, Trials, english_trials

HEADER = "", "Cases", "Ghostwritten, flagged", "Honest, flagged", "At the row's own 5%", "Cllr"


def row(name: str, calibration: Calibration, trials: Trials) -> list[object]:
    found, own = calibration.judge(trials.evidence), trials.is_own
    flagged = found.score < found.threshold(0.05)
    standard = (found.score - found.quantile(OWN, 0.05)) / found.spread[OWN]
    best = standard[~own] < np.quantile(standard[own], 0.05)
    shares = (f"{each.mean():.1%}" for each in (flagged[~own], flagged[own], best))
    return [name, own.sum(), *shares, f"{cllr(own, found.log_ratio):.2f}"]


def cross_validated() -> Iterator[list[object]]:
    for setting, trials in pickle.loads(TRIALS_FILE.read_bytes()).items():
        calibration = fit_calibration(trials)
        whole = trials[trials.is_standard | (setting == "impostors")]
        for genre in np.unique(trials.genre):
            ours = whole[whole.genre == genre]
            yield row(f"{setting}: `{genre}`", calibration, ours[~ours.is_unfamiliar])
            if ours.is_unfamiliar.any():
                without = fit_calibration(trials[trials.genre != genre])
                yield row(f"{setting}: `{genre}` left out", without, ours[ours.is_unfamiliar])


def other_weights(folder: Path) -> Iterator[list[object]]:
    arrays = load_arrays(folder / likeness.WEIGHTS.name, *likeness.FORMAT)
    space = load_arrays(folder / author_space.WEIGHTS.name, *author_space.FORMAT)
    models = {
        "shipped": likeness.shipped_model(),
        folder.name: likeness.AuthorModel(author_space.AuthorSpace.of(space), arrays),
    }
    for genre in STUDENT_GENRES:
        texts = read_texts(corpus_path(genre), "dev")
        for name, model in models.items():
            found = english_trials(texts, model, False)
            trials = Trials.joined([each for setting, each in found if setting == "model"])
            calibration = Calibration.of(model.arrays, "model")
            yield row(f"`{genre}`, {name}", calibration, trials[trials.is_standard])


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path, help="a folder written by training.known")
    folder = parser.parse_args().models
    print_table(HEADER, other_weights(folder) if folder else cross_validated())
