"""Bringing a stored index up to date with the folders that it was made from."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from handshift.errors import HandshiftError
from handshift.outputs import check_outputs
from handshift.parallel.executor import Executor
from handshift.progress import Track
from handshift.readers.source.folders import PassedOver, find_files
from handshift.store.index import FORMAT, open_index
from handshift.store.sources import require_paths


class Indexed(NamedTuple):
    total: int
    #: How many documents were `added`, `changed`, `unchanged` and `removed`.
    counts: Counter[str]
    errors: dict[str, str]
    passed_over: list[PassedOver]


def index_library(paths: Sequence[Path], output: Path, executor: Executor, track: Track) -> Indexed:
    """Documents that came from other paths stay, so an index can be built up folder by folder."""
    check_outputs([(output, FORMAT.output_kind)], paths)
    require_paths(paths)
    files, passed_over = find_files(paths)
    if not files:  # An unmounted drive looks like an empty folder, and must not empty the index.
        raise HandshiftError(f"{paths[0]}: no documents there. Check the path.")
    with open_index(output, create=True) as index:
        counts, errors = index.update(track(files, "Reading", len(files)), executor)
        entries, present = index.entries(), set(map(os.path.realpath, files))
        roots = tuple(os.path.realpath(path).rstrip(os.sep) + os.sep for path in paths)
        names = set(map(str, files))
        digests = {entry.digest for entry in entries if entry.path in present}
        gone = [
            entry.path
            for entry in entries
            if entry.path not in present
            and not os.path.exists(entry.path)  # noqa: PTH110
            # Deleted from these folders, or moved into them.
            and (entry.path.startswith(roots) or entry.name in names or entry.digest in digests)
        ]
        index.remove(gone)
    counts["removed"] = len(gone)
    itself = os.path.realpath(output)
    others = [each for each in passed_over if os.path.realpath(each.path) != itself]
    return Indexed(len(entries) - len(gone), counts, errors, others)
