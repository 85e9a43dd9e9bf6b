"""What the files of a few students have in common, and the rest of their class lacks."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from math import comb, lgamma, log
from typing import NamedTuple

import numpy as np

from handshift.classroom.result import Link
from handshift.facts.revisions import is_another_name, revisers
from handshift.submissions.bylines.names import is_placeholder
from handshift.submissions.names import name_words
from handshift.text.document import Document

#: What more students have than this share, or than the most, came from the course or the school.
_RARE_SHARE, _FEW_STUDENTS, _MOST_STUDENTS = 0.2, 3, 10
#: Word draws a session's id at random from so many.
_SESSION_IDS = 2**24
#: In seconds. Files are begun together in a lesson, on an evening, or near a deadline.
_BUSY_SPELLS, _DAY = (600, 7200, 86_400), 86_400
#: A name with any of these words is a computer's, an account's or a school's.
_SHARED_NAME = re.compile(
    r"\b(?:pc|lab|labs|computer|desktop|laptop|workstation|terminal|room|classroom|lib|library"
    r"|campus|school|college|academy|district|faculty|department|institut\w*|universi\w+|schule"
    r"|schuler|ecole|lycee|escuela|colegio|bibliot\w+|students?|pupil|eleve|etudiant|alumno"
    r"|estudiante|teacher|user|admin|guest|microsoft|libreoffice|openoffice)\b"
)
_LONGEST_INITIALS = 3


class Traces(NamedTuple):
    """What one file says of who worked on it. A name is known by its `_key`."""

    students: tuple[str, ...]
    author: str
    #: The names of its author, its last editor and whoever wrote a part of it, as they are written.
    writers: Mapping[str, str]
    #: Those who only commented or corrected, as a teacher does.
    reviewers: frozenset[str]
    created: str | None
    sessions: frozenset[str]

    @classmethod
    def of(cls, document: Document, students: tuple[str, ...]) -> "Traces | None":
        """None for a file that says nothing of the kind."""
        said, found = document.properties, revisers(document, students)
        author, editor = (said.author, said.last_editor) if said else (None, None)
        wrote = [author, *(each.name for each in found if each.large_insertions)]
        reviewers = frozenset(_key(each.name) for each in found) - set(map(_key, wrote))
        names = {_key(name): name for name in (editor, *wrote) if name}
        writers = {key: name for key, name in names.items() if key not in reviewers}
        created, sessions = (said.created, said.rsids) if said else (None, ())
        if not (writers or created or sessions):
            return None
        return cls(students, _key(author), writers, reviewers, created, frozenset(sessions))


Files = tuple[str, ...]


def shared_traces(
    traces: Mapping[str, Traces], templates: Iterable[Traces | None], rate: float
) -> Iterator[Link]:
    """`traces` are by file. At about `rate`, a time or a session is shared by coincidence."""
    given = [each for each in templates if each]
    students = len({each.students for each in traces.values()})
    most = min(max(_FEW_STUDENTS, _RARE_SHARE * students), _MOST_STUDENTS, students / 2)

    def rare(values: Callable[[Traces], Iterable[str]]) -> Iterator[tuple[str, Files]]:
        holders, in_templates = defaultdict(list), {v for each in given for v in values(each)}
        for file, each in traces.items():
            for value in values(each):
                holders[value].append(file)
        for value, files in holders.items():
            if len(files) > 1 and value not in in_templates:
                own = {traces[file].students for file in files}
                # A student's own file and their group's are no two students'.
                if len(own) <= most and not set.intersection(*map(set, own)):
                    yield value, tuple(files)

    reviewed = Counter(name for each in traces.values() for name in each.reviewers)

    def is_nobodys(key: str) -> bool:
        return _is_default(key) or reviewed[key] > 1

    def is_from_one_computer(files: Files) -> bool:
        first, *others = {traces[file].author for file in files}
        return bool(first) and not others and is_nobodys(first)

    for key, files in rare(lambda each: each.writers):
        name = traces[files[0]].writers[key]
        if not is_nobodys(key) and any(is_another_name(name, traces[f].students) for f in files):
            yield Link("name", files, name)
    times = np.array([_seconds(each.created) for each in traces.values() if each.created])
    for created, files in rare(lambda each: filter(None, [each.created])):
        count = len({traces[file].students for file in files})
        if _chance_of_time(created, times, count) < rate / 2 and not is_from_one_computer(files):
            yield Link("created", files, created)
    for files, count in sorted(Counter(f for _, f in rare(lambda each: each.sessions)).items()):
        sizes = list({traces[f].students: len(traces[f].sessions) for f in files}.values())
        # A computer's own template hands a few sessions to every file that is begun on it.
        is_inherited = is_from_one_computer(files) and 2 * count < min(sizes)
        if _log_chance_of_sessions(count, sizes, students) < log(rate / 2) and not is_inherited:
            yield Link("sessions", files, str(count))


def _key(name: str | None) -> str:
    """The same however the name is ordered, capitalised or accented."""
    return " ".join(sorted(name_words(name or "")))


def _is_default(key: str) -> bool:
    """Whether many strangers' files would have this name."""
    are_initials = key.isascii() and len(key.replace(" ", "")) <= _LONGEST_INITIALS
    return are_initials or is_placeholder(key) or bool(_SHARED_NAME.search(key))


def _seconds(moment: str) -> float:
    found = datetime.fromisoformat(moment)
    return found.replace(tzinfo=found.tzinfo or UTC).timestamp()


def _chance_of_time(created: str, times: np.ndarray, count: int) -> float:
    """That some time is shared by so many, in a class that began files as busily as around it."""
    moment = _seconds(created)
    # Word keeps only the minute, and some programs only the day.
    step = next((each for each in (_DAY, 60) if moment % each == 0), 1)
    gaps = np.abs(times - moment)
    others = max(np.sum((gaps > 0) & (2 * gaps <= spell)) / spell for spell in _BUSY_SPELLS)
    return len(times) / count * float(step * max(others, 1 / _DAY)) ** (count - 1)


def _log_chance_of_sessions(count: int, sizes: Sequence[int], students: int) -> float:
    """That any few of the students share so many, with so many each: a Poisson tail's bound."""
    log_expected = sum(map(log, sizes)) - (len(sizes) - 1) * log(_SESSION_IDS)
    return log(comb(students, len(sizes))) + count * log_expected - lgamma(count + 1)
