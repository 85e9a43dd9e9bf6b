"""How often `handshift check` links school essays that were written independently.

The essays answer a few common prompts, and for some the students had the same reading to quote.
Neither prompts nor readings are given as templates, so this is the worst case.
"""

import json
import tempfile
from pathlib import Path

from benchmarks.check.speed import run
from benchmarks.measure import print_table
from training.datasets import corpus_path, read_works


def main() -> None:
    works = [w for w in read_works(corpus_path("students"), "dev") if w.author != "chatgpt"]
    with tempfile.TemporaryDirectory() as scratch:
        for work in works:
            text = "\n\n".join(work.paragraphs)
            Path(scratch, f"{work.author}.txt").write_text(text, encoding="utf-8")
        run("check", scratch, "-o", Path(scratch, "report"))
        lines = Path(scratch, "report/results.jsonl").read_text(encoding="utf-8").splitlines()
    records = list(map(json.loads, lines))
    counts = {
        "share a passage with another, outside quotations": sum(
            any(not passage["quoted"] for passage in record["passages"]) for record in records
        ),
        "have over 15% of their words in such passages": sum(
            record["reused_share"] > 0.15 for record in records
        ),
        "are flagged as several authors": sum(
            record["verdict"] == "several-authors" for record in records
        ),
    }
    print_table(
        (f"Of {len(records)} essays, those that", "Count", "Share"),
        ((label, count, f"{count / len(records):.0%}") for label, count in counts.items()),
    )


if __name__ == "__main__":
    main()
