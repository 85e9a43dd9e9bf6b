"""One essay from the command line, and what the test adds to a class's check."""

from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import HANDSHIFT, command_cost
from handshift.machine.detector import WEIGHTS
from training.datasets import corpus_path, read_works

STUDENTS, RUNS = 200, 3


def main() -> None:
    with TemporaryDirectory() as name:
        essays = Path(name, "essays")
        essays.mkdir()
        for number, work in enumerate(islice(read_works(corpus_path("use")), STUDENTS)):
            (essays / f"{number}.txt").write_text("\n\n".join(work.paragraphs), encoding="utf-8")
        cost = command_cost(*HANDSHIFT, "machine", essays / "0.txt", runs=RUNS)
        print(f"One essay: {cost.seconds:.2f} s and {cost.megabytes:.0f} MB.")
        check = (*HANDSHIFT, "check", essays, "--jobs", 1, "-o")
        # In turns, so that both meet the same load. A new folder has no cached results.
        costs = [
            [
                command_cost(*check, Path(name, f"{run}-{len(flags)}"), *flags).cpu_seconds
                for flags in ((), ("--no-machine",))
            ]
            for run in range(RUNS)
        ]
    with_it, without = map(min, zip(*costs, strict=True))
    print(
        f"A class of {STUDENTS}: {with_it:.1f} CPU-seconds, against {without:.1f} with "
        f"--no-machine ({with_it / without - 1:+.0%})."
    )
    print(f"The weights: {WEIGHTS.stat().st_size / 1e6:.1f} MB.")
