"""Files that are stored under one name and known by another, as uploads are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

from handshift.classroom.submissions.naming import name_students
from handshift.errors import HandshiftError

Load = Callable[[], bytes]


@dataclass(frozen=True)
class Named:
    """The file at `path`, treated as if it were called `name`, whose folders end in `/`."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name


def each_once(files: Iterable[tuple[str, Load]]) -> Iterator[str | None]:
    """A unique name for each file, or None for one that came before.

    Late work often arrives as the whole download again, which must not double the class. A file
    came before if its contents and its name are the same, whichever download a student's is in.
    """
    files = list(files)
    students = name_students([name for name, _ in files], {})
    earlier: dict[object, list[Load]] = defaultdict(list)
    taken = set()
    for name, load in files:
        path = PurePosixPath(name)
        namesakes = earlier[(students[name].student, path.name) if name in students else name]
        if any(_contents(load) == _contents(other) for other in namesakes):
            yield None
            continue
        namesakes.append(load)
        numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
        unique = name if name not in taken else next(n for n in numbered if n not in taken)
        taken.add(unique)
        yield unique


def _contents(load: Load) -> bytes | None:
    try:
        return load()
    except HandshiftError:
        return None
