"""The learned method and three baselines on `style/mixed`, whose authors training never saw."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score

from benchmarks.measure import print_table
from handshift import Document, find_authors
from handshift.corpora.style_layout import read_labelled
from handshift.metrics.bcubed import bcubed
from handshift.style.methods import label_units
from handshift.style.result import Expect
from handshift.style.settings import Settings
from handshift.text.document import Block
from training.datasets import unpacked
from training.style.calibration import in_right_group

GENRES = ("books", "essays", "news", "students")
Units = Sequence[str]
Labeller = Callable[[Units, Expect], Sequence[int]]


def trigram_clusters(units: Units, expect: Expect) -> list[int]:
    """Ward clustering of character trigrams: two groups, or three where there are several."""
    vectors = TfidfVectorizer(analyzer="char", ngram_range=(3, 3)).fit_transform(units).toarray()
    return fcluster(linkage(vectors, "ward"), 3 if expect == "several" else 2, "maxclust").tolist()


METHODS: dict[str, Labeller] = {
    "learned": lambda units, expect: label_units(units, Settings(expect=expect)),
    "brooke": lambda units, expect: label_units(units, Settings("brooke", expect)),
    "character trigrams": trigram_clusters,
    "one author": lambda units, expect: [0] * len(units),
}


@cache
def problems(genre: str, kind: str) -> list[tuple[Units, np.ndarray]]:
    name = genre if (genre, kind) == ("students-llm", "insertion") else f"{genre}-{kind}"
    folder = unpacked("style/mixed") / "mixed" / name
    labelled = read_labelled(folder)[0] if folder.exists() else []
    return [(problem.units, np.array(truth.paragraph_authors)) for problem, truth in labelled]


def is_found(units: Units, is_inserted: np.ndarray, labels: Sequence[int]) -> bool:
    """At least half the insertion, and at most half the host, is outside the largest group."""
    words, groups = np.array([len(unit.split()) for unit in units]), np.array(labels)
    outside = words * (groups != np.bincount(groups, words).argmax())
    return bool(
        2 * outside[is_inserted].sum() >= words[is_inserted].sum()
        and 2 * outside[~is_inserted].sum() <= words[~is_inserted].sum()
    )


def flagged(method: Labeller, units: Units, truth: np.ndarray) -> float:
    return len(set(method(units, "any"))) > 1


def found(method: Labeller, units: Units, truth: np.ndarray) -> float:
    """The guest is whoever wrote less."""
    host = np.bincount(truth, [len(unit.split()) for unit in units]).argmax()
    return is_found(units, truth != host, method(units, "any"))


def grouping(expect: Expect) -> Callable[[Labeller, Units, np.ndarray], float]:
    return lambda method, units, truth: bcubed(truth.tolist(), method(units, expect)).f


def run() -> dict[str, Any]:
    strict: Labeller = lambda units, _: label_units(units, Settings(false_alarm_rate=0.01))  # noqa: E731
    with_verdicts = {"learned": METHODS["learned"], "learned, at 0.01": strict} | METHODS
    measures = {
        "False alarms": ("single", flagged, with_verdicts, ".1%"),
        "Insertions found": ("insertion", found, with_verdicts, ".1%"),
        "Several authors, flagged": ("multi", flagged, {"learned": METHODS["learned"]}, ".1%"),
        "BCubed F, `--expect several`": ("multi", grouping("several"), METHODS, ".3f"),
        "BCubed F, `--expect insertion`": ("insertion", grouping("insertion"), METHODS, ".3f"),
    }
    genres = (*GENRES, "students-llm", "paper")
    for title, (kind, measure, methods, form) in measures.items():
        rows = []
        for name, method in methods.items():
            scores = {g: [measure(method, *each) for each in problems(g, kind)] for g in genres}
            pooled = [score for each in scores.values() for score in each]
            cells = (
                format(np.mean(each), form) if each else "" for each in (*scores.values(), pooled)
            )
            rows.append([name, *cells])
        print_table([title, *genres, "all"], rows)
    return {"reliability": reliability()}


def reliability() -> dict[str, np.ndarray]:
    """Rows of (stated, outcome, weight). One-author documents weigh as much as all the mixed."""
    verdicts, placements, stated_for = [], [], defaultdict(list)
    for kind, weight in (("single", 2), ("insertion", 1), ("multi", 1)):
        for units, truth in (each for genre in GENRES for each in problems(genre, kind)):
            result = find_authors(Document.from_blocks(map(Block, units)))
            if result.probability is None:
                continue
            verdicts.append((result.probability, kind != "single", weight))
            stated_for[kind].append(result.probability)
            right = in_right_group(truth, np.array([each.author for each in result.paragraphs]))
            stated = (each.confidence for each in result.paragraphs)
            placements += [(*each, weight) for each in zip(stated, right, strict=True)]
    single = stated_for.pop("single")
    ranked = (
        [kind, f"{roc_auc_score([0] * len(single) + [1] * len(mixed), single + mixed):.3f}"]
        for kind, mixed in stated_for.items()
    )
    print_table(["Ranked above one-author documents by the probability", "AUC"], ranked)
    curves = {
        "Probability of several authors": _binned(np.array(verdicts)),
        "Confidence in a paragraph's group": _binned(np.array(placements)),
    }
    errors = (
        [name, f"{np.average(abs(c[0] - c[1]), weights=c[2]):.3f}"] for name, c in curves.items()
    )
    print_table(["Calibration", "Mean gap between stated and observed"], errors)
    return curves


def _binned(rows: np.ndarray) -> np.ndarray:
    stated, outcomes, weights = rows.T
    _, bins = np.unique((stated * 10).astype(int), return_inverse=True)
    totals = np.bincount(bins, weights)
    means = (np.bincount(bins, weights * each) / totals for each in (stated, outcomes))
    return np.array([*means, totals / totals.sum()])


def plot(curves: dict[str, np.ndarray], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((8, 3.9), layout="constrained")
    for axes, (title, (stated, observed, shares)) in zip(
        figure.subplots(1, 2), curves.items(), strict=True
    ):
        axes.plot([0, 1], [0, 1], "--", color="grey", linewidth=1, label="perfect")
        axes.plot(stated, observed, color="#0072B2", label="measured (area: share of cases)")
        axes.scatter(stated, observed, 600 * shares, color="#0072B2")
        axes.set(title=title, xlabel="Stated", ylabel="Share that were so", aspect="equal")
        axes.legend(loc="upper left", frameon=False, fontsize=8)
    figure.savefig(path, dpi=110)
