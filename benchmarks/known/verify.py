"""`verify` on the dev students, with default settings. Draws docs/images/known-calibration.png."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.measure import print_table
from handshift.api.shared_text import Body
from handshift.api.verify import verify_body
from handshift.metrics.verification import auc, cllr
from handshift.style.known.result import Verification
from handshift.text.document import Block, Document
from training.datasets import STUDENT_GENRES, Work, corpus_path, read_works

FIGURE = Path(__file__).parents[2] / "docs/images/known-calibration.png"
CASE_WORDS, STRANGERS = 250, 2
HEADER = "Cases", "Ghostwritten, flagged", "Honest, flagged", "Honest, `same-author`"
HEADER += "Ghostwritten, `same-author`", "AUC", "Cllr"
#: Whether the text was the writer's own, and the answer.
Outcome = tuple[bool, Verification]


@cache
def corpus(genre: str) -> list[tuple[Work, Body]]:
    works = read_works(corpus_path(genre), "dev")
    return [(w, Body(Document.from_blocks(map(Block, w.paragraphs)), w.title)) for w in works]


def outcomes(
    genre: str, most_known: int = 5, population: int = 0, strangers: int = STRANGERS
) -> Iterator[Outcome]:
    chance = random.Random(0)
    long = [(work, body) for work, body in corpus(genre) if len(body.keys) >= CASE_WORDS]
    for work, body in long:
        known = [b for w, b in corpus(genre) if w.author == work.author and b is not body]
        others = [(w, b) for w, b in long if w.prompt == work.prompt and w.author != work.author]
        if len(known) < 2 or not others:
            continue
        known = chance.sample(known, min(len(known), most_known))
        chance.shuffle(others)
        for writer, asked in [(work, body), *others[:strangers]]:
            rest = [b for w, b in others if w.author != writer.author][:population]
            yield asked is body, verify_body(asked, known, rest, 0.05)


def earliest_against_latest() -> Iterator[Outcome]:
    """In `use`, a student's last essay against their first; the assignments are in order."""
    by_author: dict[str, list[tuple[Work, Body]]] = {}
    for work, body in sorted(corpus("use"), key=lambda pair: pair[0].prompt or ""):
        by_author.setdefault(work.author, []).append((work, body))
    for essays in by_author.values():
        if len(essays) > 2:
            yield True, verify_body(essays[-1][1], [essays[0][1]], [], 0.05)


def ratios(found: Sequence[Outcome]) -> tuple[np.ndarray, np.ndarray]:
    logs = np.log([result.likelihood_ratio or 1 for _, result in found])
    return np.array([is_own for is_own, _ in found]), logs


def row(name: str, found: Sequence[Outcome]) -> list[object]:
    (is_own, logs), verdicts = ratios(found), np.array([result.verdict for _, result in found])
    cells = (("different", ~is_own), ("different", is_own), ("same", is_own), ("same", ~is_own))
    shares = (f"{(verdicts[side] == f'{kind}-author').mean():.1%}" for kind, side in cells)
    return [name, is_own.sum(), *shares, f"{auc(is_own, logs):.3f}", f"{cllr(is_own, logs):.2f}"]


def draw(found: Sequence[Outcome]) -> None:
    from matplotlib.figure import Figure

    is_own, logs = ratios(found)
    bins = np.digitize(logs, np.log([1 / 100, 1 / 20, 1 / 4, 1, 4, 20, 100]))
    points = [
        (np.exp(logs[bins == each].mean()), (bins[is_own] == each).mean() / theirs)
        for each in np.intersect1d(bins[is_own], bins[~is_own])
        if (theirs := (bins[~is_own] == each).mean())
    ]
    axes = (figure := Figure(figsize=(4.6, 4), layout="constrained")).subplots()
    axes.loglog([1e-3, 1e3], [1e-3, 1e3], "--", color="grey", label="Perfect calibration")
    axes.loglog(*zip(*points, strict=True), "o-", color="#0072b2", label="Dev students")
    axes.set(xlabel="Stated likelihood ratio", ylabel="Observed ratio")
    axes.legend(frameon=False)
    figure.savefig(FIGURE, dpi=110)


def main() -> None:
    found = {f"`{genre}`": list(outcomes(genre)) for genre in STUDENT_GENRES}
    draw([each for results in found.values() for each in results])
    found["`use`, with the population"] = list(outcomes("use", population=30, strangers=1))
    for count in (1, 2):
        found[f"`use`, {count} known"] = list(outcomes("use", count, strangers=1))
    print_table(["", *HEADER], (row(name, results) for name, results in found.items()))
    flags = [result.verdict == "different-author" for _, result in earliest_against_latest()]
    print(f"Last essay against the first: {sum(flags)} of {len(flags)} flagged")
    honest = [result for genre in STUDENT_GENRES for own, result in found[f"`{genre}`"] if own]
    for words in ("different kind", "Unlike the other|unlike each other", "shares with"):
        warned = [any(w in " ".join(r.warnings) for w in words.split("|")) for r in honest]
        print(f"Honest essays warned of '{words}': {np.mean(warned):.1%}")


if __name__ == "__main__":
    main()
