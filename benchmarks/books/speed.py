"""Time and memory of whole commands, and how well the map of 66 novels sorts their authors."""

import csv
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import HANDSHIFT, command_cost, print_table
from benchmarks.style.speed import opening
from training.datasets import corpus_path, read_works


def run() -> None:
    path = corpus_path("novels-en")
    works = {split: list(read_works(path, split)) for split in ("dev", "train")}
    longest = sorted(works["dev"], key=lambda work: -sum(map(len, work.paragraphs)))
    paragraphs = [paragraph for work in longest for paragraph in work.paragraphs]
    with tempfile.TemporaryDirectory() as scratch:
        folder, costs = Path(scratch), {}
        for words in (20_000, 200_000, 2_000_000):
            novel = opening(paragraphs, words, folder / "novel.txt")
            costs[f"`authors`, {words:,} words"] = command_cost(*HANDSHIFT, "authors", novel)
        (folder / "novels").mkdir()
        for work in (*works["dev"], *works["train"]):
            file = folder / "novels" / f"{work.author}_{work.title}.txt"
            file.write_text("\n\n".join(work.paragraphs), encoding="utf-8")
        command = "map", folder / "novels", "-o", folder / "map"
        costs["`map`, 66 novels"] = command_cost(*HANDSHIFT, *command)
        print_table(
            ["Command", "CPU time", "Peak memory"],
            (
                [name, f"{c.cpu_seconds:.1f} s", f"{c.megabytes:.0f} MB"]
                for name, c in costs.items()
            ),
        )
        unseen = {work.author for work in works["dev"]}
        print_table(
            ["Distance", "Nearest novel is the author's own", "Of authors unseen in training"],
            (_nearest(each, unseen) for each in sorted((folder / "map").glob("distances-*.csv"))),
        )


def _nearest(path: Path, unseen: set[str]) -> list[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        _, *rows = csv.reader(file)
    authors = np.array([row[0].partition("_")[0] for row in rows])
    distances = np.array([row[1:] for row in rows], float) + 99 * np.eye(len(rows))
    is_right = authors[distances.argmin(axis=1)] == authors
    counts = (is_right, is_right[np.isin(authors, list(unseen))])
    return [path.stem.partition("-")[2], *(f"{each.sum()} of {len(each)}" for each in counts)]
