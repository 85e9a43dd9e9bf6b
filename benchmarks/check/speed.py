"""Time and memory of `handshift check` on a large class. It needs Linux and two quiet cores.

Essays are 1,500-word stretches of different books under one assignment, and the sources are those
of PAN 2013's training set. One essay in five borrows from a source and one in twenty from a
classmate, with a tenth of the words dropped.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.measure import HANDSHIFT, cpu_seconds, print_table
from handshift import HandshiftError, read
from handshift.api.reports import Review, open_report
from training.datasets import corpus_path, read_works, unpacked

ESSAY_WORDS, BORROWED_WORDS = 1500, 150
ASSIGNMENT = (Path(__file__).parents[2] / "examples/assignment.txt").read_text(encoding="utf-8")


class ClassCost(NamedTuple):
    wall: float
    cpu: float
    peak_bytes: int


def stretches() -> Iterator[list[str]]:
    for work in read_works(corpus_path("books")):
        stretch, words = [], 0
        for paragraph in work.paragraphs:
            stretch.append(paragraph)
            words += len(paragraph.split())
            if words >= ESSAY_WORDS:
                yield stretch
                stretch, words = [], 0


def write_class(folder: Path, count: int, sources: list[Path]) -> set[tuple[str, str]]:
    """Write the essays, and return each borrower's name with that of the file it borrowed from."""
    chance = random.Random(0)
    essays = list(islice(stretches(), count))
    long_sources = [path for path in sources if path.stat().st_size > 10 * BORROWED_WORDS]
    planted = set()
    folder.mkdir()
    for number, paragraphs in enumerate(essays):
        name, lender = f"{number:05}.txt", None
        if number % 5 == 0:
            lender = chance.choice(long_sources)
        elif number % 20 == 1:
            lender = folder / f"{chance.randrange(number):05}.txt"
        if lender:
            words = lender.read_text(encoding="utf-8-sig").split()[-BORROWED_WORDS:]
            borrowed = " ".join(word for word in words if chance.random() > 0.1)
            paragraphs.insert(len(paragraphs) // 2, borrowed)
            planted.add((name, lender.name))
        (folder / name).write_text("\n\n".join([ASSIGNMENT, *paragraphs]), encoding="utf-8")
    return planted


def is_readable(path: Path) -> bool:
    """A few of PAN's sources are mostly control characters."""
    with suppress(HandshiftError):
        return bool(read(path))
    return False


def run(*arguments: object, cores: int = 2) -> ClassCost:
    """Memory is the peak sum over the command and its workers, sampled five times a second."""
    me, started, peak = psutil.Process(), time.monotonic(), 0
    before = me.cpu_times()
    command = [*HANDSHIFT, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        os.sched_setaffinity(process.pid, sorted(os.sched_getaffinity(0))[:cores])
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(child.memory_info().rss for child in me.children(True)))
            time.sleep(0.2)
    if process.returncode:
        sys.exit(f"handshift exited with status {process.returncode}")
    after = me.cpu_times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return ClassCost(time.monotonic() - started, cpu, peak)


def matched_pairs(report: Path) -> set[tuple[str, str]]:
    with (report / "results.jsonl").open(encoding="utf-8") as lines:
        return {
            (Path(record["file"]).name, Path(passage["matched_file"]).name)
            for record in map(json.loads, lines)
            for passage in record["passages"]
        }


def review_costs(folder: Path) -> list[tuple[str, str]]:
    stored = open_report(folder)
    report = stored.reviewed()
    first = report.students[0].documents[0]
    given = first.passages[0].reused.of(stored.evidence(report, first.file).document.text)
    ids = frozenset(each.id for document in report.documents[::2] for each in document.passages)
    stored.page(report, first.file)  # Loads the templates.
    steps = {
        "Opening it": lambda: open_report(folder),
        "Dismissing half of the passages": lambda: stored.reviewed(Review(ids)).students,
        "Marking a text as given": lambda: stored.reviewed(Review(given=(given,))).students,
        "Making one essay's page": lambda: stored.page(report, first.file),
    }
    return [(label, f"{1000 * cpu_seconds(step):.0f} ms") for label, step in steps.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-machine", action="store_true", help="pass this to `check`")
    parser.add_argument("--sources", type=int, default=3000)
    parser.add_argument(
        "runs", nargs="*", default=["500:2", "500:2:zip"], metavar="ESSAYS:CORES[:zip]"
    )
    options = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "library")
        library.mkdir()
        originals = sorted((unpacked("reuse/pan13-train") / "pan13-train/src").iterdir())
        sources = [
            Path(shutil.copy(path, library))
            for path in islice(filter(is_readable, originals), options.sources)
        ]
        for number, (count, cores, *zipped) in enumerate(each.split(":") for each in options.runs):
            essays, report = Path(scratch, f"essays{number}"), Path(scratch, f"report{number}")
            planted = write_class(essays, int(count), sources)
            if zipped:
                essays = Path(shutil.make_archive(str(essays), "zip", essays))
            command = "check", essays, "--sources", library, "-o", report, "--jobs", cores
            command += ("--no-machine",) * options.no_machine
            cost, again = run(*command, cores=int(cores)), run(*command, cores=int(cores))
            rows.append((
                count + ", from a zip" * bool(zipped), cores, f"{cost.wall:.1f} s",
                f"{cost.cpu:.1f} s", f"{cost.peak_bytes / 1e6:.0f} MB", f"{again.cpu:.1f} s",
                f"{len(planted & matched_pairs(report))} of {len(planted)}",
            ))  # fmt: skip
        reviewing = review_costs(report)
    header = "Essays", "Cores", "Time", "CPU time", "Memory", "Second run", "Borrowings found"
    print_table(header, rows)
    print_table(("In the last report", "CPU time"), reviewing)


if __name__ == "__main__":
    main()
