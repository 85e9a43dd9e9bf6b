"""Rebuild the shipped weights in order, skipping those that are up to date.

A step is up to date if its inputs and its outputs have the hashes on record. A change of code is
not noticed, so name the step with --force after one.
"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Mapping
from hashlib import file_digest
from pathlib import Path

from training.datasets import DATA, SHIPPED, required
from training.steps import STEPS, Step

RECORD = "inputs.json"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"of {', '.join(STEPS)}")
    parser.add_argument("--force", action="store_true", help="rebuild even what is up to date")
    parser.add_argument("--dry-run", action="store_true", help="only say what is out of date")
    options = parser.parse_args()
    if unknown := set(options.steps) - STEPS.keys():
        parser.error(f"no such step: {', '.join(sorted(unknown))}")
    named = options.steps or [name for name, step in STEPS.items() if not step.is_pinned]
    chosen = {name: step for name, step in STEPS.items() if name in named}
    build(chosen, DATA, SHIPPED, force=options.force, dry_run=options.dry_run)


def build(
    steps: Mapping[str, Step], data: Path, shipped: Path, force: bool = False, dry_run: bool = False
) -> None:
    for step in steps.values():  # Before an hour's work, and not after it.
        for each in step.data:
            required(data / each)
    path = shipped / RECORD
    record = json.loads(path.read_bytes()) if path.exists() else {}
    stale: set[str] = set()
    for name, step in steps.items():
        inputs = _hashes(data, step.data) | _hashes(shipped, step.needs)
        is_current = record.get(name) == _entry(inputs, shipped, step)
        if is_current and not force and stale.isdisjoint(step.needs):
            print(f"{name}: up to date")
            continue
        print(f"{name}: {'to be built' if dry_run else 'building'}", flush=True)
        if dry_run:
            stale.update(step.outputs)
            continue
        if subprocess.run([sys.executable, "-m", *step.command.split()]).returncode:
            raise SystemExit(f"{name}: failed, so the steps after it were not run.")
        record[name] = _entry(inputs, shipped, step)
        path.write_text(json.dumps(record, indent=1, sort_keys=True) + "\n", encoding="utf-8")


def _entry(inputs: dict[str, str], shipped: Path, step: Step) -> dict[str, dict[str, str]]:
    return {"inputs": inputs, "outputs": _hashes(shipped, step.outputs)}


def _hashes(folder: Path, patterns: Iterable[str]) -> dict[str, str]:
    hashes = {}
    for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
        with path.open("rb") as content:
            hashes[path.relative_to(folder).as_posix()] = file_digest(content, "sha256").hexdigest()
    return hashes


if __name__ == "__main__":
    main()
