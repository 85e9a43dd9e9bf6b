"""An index that grows by uploads, in which each document keeps one name of its own.

A review knows a source by its name. So a file that is added again must not be renamed, and a later
file must not take an earlier one's name.
"""

from collections.abc import Sequence
from itertools import count
from pathlib import Path, PurePosixPath

from handshift.api.index import Indexed, index_library, list_index
from handshift.classroom.submissions import Named
from handshift.parallel.executor import Executor
from handshift.progress import Track
from handshift.store.index import Origin, open_index


def add_to_collection(
    files: Sequence[Named],
    output: Path,
    executor: Executor,
    track: Track,
    *,
    label: str,
    is_students_work: bool,
    roster: Named | None = None,
) -> Indexed:
    """A hand-out withholds students' work, which is whatever an index was told to `keep`."""
    names = {each.id: each.name for each in list_index(output)} if output.exists() else {}
    try:
        return index_library(
            files, output, executor, track, keep=is_students_work, roster=roster, label=label
        )
    finally:
        if output.exists():
            _settle(output, names)


def _settle(output: Path, earlier_names: dict[int, str]) -> None:
    with open_index(output) as index:
        contents, taken, repeats = set(), set(), []
        for entry in sorted(index.entries(), key=lambda each: each.id):
            if (entry.digest, entry.student) in contents:
                repeats.append(entry)
                continue
            contents.add((entry.digest, entry.student))
            name = earlier_names.get(entry.id, entry.name)
            path = PurePosixPath(name)
            numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
            name = name if name not in taken else next(n for n in numbered if n not in taken)
            taken.add(name)
            index.move(entry, Origin(entry.path, name, entry.student))
        index.remove(repeats)
