"""Time and memory of `handshift authors`, as whole commands."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measure import HANDSHIFT, command_cost, print_table, yardstick_seconds
from training.datasets import corpus_path, read_works, unpacked

cost = partial(command_cost, *HANDSHIFT, "authors", runs=3)


def opening(paragraphs: list[str], words: int, path: Path) -> Path:
    taken = []
    for paragraph in paragraphs:
        taken.append(paragraph)
        if (words := words - len(paragraph.split())) <= 0:
            break
    path.write_text("\n\n".join(taken), encoding="utf-8")
    return path


def run() -> dict[str, Any]:
    novel = max(
        (work.paragraphs for work in read_works(corpus_path("four-authors"), "test")), key=len
    )
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for words in (3000, 20_000, 200_000):
            spent = cost(opening(novel, words, Path(scratch, "novel.txt")), "--expect", "several")
            rows.append(
                [
                    f"{words:,} words, with reasons",
                    f"{spent.seconds:.2f} s",
                    f"{spent.megabytes:.0f} MB",
                ]
            )
        Path(scratch, "part.txt").write_text("\n\n".join(novel[:300]), encoding="utf-8")
        spent = cost(Path(scratch, "part.txt"), "--method", "brooke")
        rows.append(
            [
                "300 paragraphs, `--method brooke`",
                f"{spent.seconds:.2f} s",
                f"{spent.megabytes:.0f} MB",
            ]
        )
    print_table(["`handshift authors`", "From start to answer", "Peak memory"], rows)
    files = sorted((unpacked("style/mixed") / "mixed").glob("*/problem-*.txt"))
    spent = cost(*files, "--json", runs=1)
    words = sum(len(file.read_text(encoding="utf-8").split()) for file in files)
    batch = [
        f"{words / spent.cpu_seconds:,.0f}",
        f"{spent.cpu_seconds / yardstick_seconds(files):.0f}",
    ]
    print_table(
        ["Batch", "Words a CPU second", r'Times `re.findall(r"\w+")`'],
        [[f"{len(files):,} files", *batch]],
    )
    return {}
