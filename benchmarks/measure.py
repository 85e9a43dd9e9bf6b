"""What the benchmarks share: the yardstick for speed, and tables ready for the docs."""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def yardstick_seconds(paths: Sequence[Path]) -> float:
    """CPU time of `re.findall(r"\\w+")` over the files' texts, best of three."""
    texts = [path.read_text(encoding="utf-8") for path in paths]

    def find_words() -> None:
        for text in texts:
            re.findall(r"\w+", text)

    return min(cpu_seconds(find_words) for _ in range(3))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table."""
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
