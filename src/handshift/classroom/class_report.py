"""What checking a class finds. It holds no texts, so a review of 500 essays is quick to apply."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from handshift.classroom.attention import Code, priority, quoting_ids
from handshift.classroom.result import CheckedDocument, GivenText, Link
from handshift.classroom.review import Review
from handshift.results import Result, Row, rows
from handshift.summaries import short_repr


class Unchecked(NamedTuple):
    """A file without a result. `error` is one line with its name, the cause and the remedy."""

    file: str
    student: str
    error: str
    late: bool = False
    id: str = ""
    #: Whether it is probably no essay, as a photograph beside one is not.
    is_extra: bool = False

    @property
    def attention(self) -> tuple[Code, ...]:
        return ("unread",)


class StudentResult(NamedTuple):
    name: str
    #: Strongest evidence first.
    documents: tuple[CheckedDocument, ...]
    failures: tuple[Unchecked, ...]

    @property
    def late(self) -> bool:
        return any(each.late for each in self.documents) or any(f.late for f in self.failures)

    @property
    def attention(self) -> tuple[Code, ...]:
        files: tuple[CheckedDocument | Unchecked, ...] = (*self.documents, *self.failures)
        return tuple(dict.fromkeys(code for each in files for code in each.attention))

    @property
    def handout_files(self) -> list[str]:
        """A hand-out never joins files that may be two people's."""
        sure = sorted(each.file for each in self.documents if not each.may_be_anothers)
        return sure or [each.file for each in self.documents[:1]]

    @property
    def not_in_handout(self) -> list[str]:
        return sorted({each.file for each in self.documents}.difference(self.handout_files))


@dataclass(frozen=True)
class ClassReport(Result):
    """The result of `check`. `documents` and `failures` are in the order of their files' names."""

    documents: tuple[CheckedDocument, ...]
    failures: tuple[Unchecked, ...] = ()
    #: Those on the roster who handed in nothing, or None without a roster.
    missing: tuple[str, ...] | None = None
    source_count: int = 0
    #: One line for each source, or piece of earlier work, that could not be read.
    source_errors: tuple[str, ...] = ()
    #: Each file that was not read, and why.
    passed_over: tuple[tuple[str, str], ...] = ()
    given: tuple[GivenText, ...] = ()
    false_alarm_rate: float = 0.05
    #: Whether reworded passages were looked for, and whether earlier work was given.
    reworded: bool = True
    has_known: bool = False
    #: What the teacher should know about the run as a whole.
    warnings: tuple[str, ...] = ()
    review: Review = field(default_factory=Review)
    #: Those on the roster with no file, who are not `missing`, since some files are nobody's on it.
    unaccounted: tuple[str, ...] = ()
    #: The part of `false_alarm_rate` that goes to the comparison with earlier work, if not all.
    known_rate: float | None = None
    #: And to machine writing, if that was looked for.
    machine_rate: float | None = None
    #: Whether it is of a collection of papers, in which each file stands for a student.
    is_collection: bool = False

    __repr__ = short_repr
    _tables = ("documents", "failures", "passages", "links")
    _columns = (
        "source_count",
        "false_alarm_rate",
        "missing",
        "source_errors",
        "passed_over",
        "warnings",
    )

    def _rows(self, table: str) -> list[Row]:
        if table == "passages":
            return [{"file": d.file, **row} for d in self.documents for row in rows(d.passages)]
        return super()._rows(table)

    def document(self, file: str) -> CheckedDocument:
        """Raises KeyError for a file that has no result."""
        return self._by_file[file]

    @cached_property
    def students(self) -> tuple[StudentResult, ...]:
        """Everyone who handed something in, those who most need a look first."""
        documents, failures = defaultdict(list), defaultdict(list)
        for each in sorted(self.documents, key=lambda each: priority(each, self.quoted_by_others)):
            documents[each.student].append(each)
        for failure in self.failures:
            failures[failure.student].append(failure)
        students = (
            StudentResult(name, tuple(documents[name]), tuple(failures[name]))
            for name in dict.fromkeys([*documents, *failures])
        )
        return tuple(sorted(students, key=lambda each: not each.attention))

    @cached_property
    def student_of(self) -> dict[str, str]:
        """For every file, with a result or without."""
        files: tuple[CheckedDocument | Unchecked, ...] = (*self.documents, *self.failures)
        return {each.file: each.student for each in files}

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """Between students, by style and by what their files say of themselves."""
        return tuple(dict.fromkeys(link for each in self.documents for link in each.links))

    @cached_property
    def quoted_by_others(self) -> frozenset[str]:
        """The ids of shared passages that a flagged student seems to have taken from the other."""
        return quoting_ids(self.documents)

    @property
    def flagged(self) -> int:
        """The documents whose style is flagged, of the `judged` ones."""
        return sum(each.is_flagged("style") for each in self.documents)

    @property
    def judged(self) -> int:
        return sum(each.verdict != "undecided" for each in self.documents)

    @property
    def chance_of_style_flag(self) -> float:
        """For an honest document, on average over the `judged` ones."""
        judged = (each for each in self.documents if each.verdict != "undecided")
        rates = [each.style_rate or self.false_alarm_rate for each in judged]
        return round(fmean(rates), 4) if rates else self.false_alarm_rate

    @property
    def chance_of_known_flag(self) -> float:
        return self.known_rate or self.false_alarm_rate

    @property
    def unlike_known(self) -> int:
        """The students whose essay is unlike their earlier work, of the `verified` ones."""
        return sum(each.is_flagged("known") for each in self.documents)

    @property
    def verified(self) -> int:
        return len(self.compared_with_known)

    @property
    def judged_for_machine(self) -> int:
        return sum(bool(d.machine and d.machine.verdict != "undecided") for d in self.documents)

    @cached_property
    def with_known(self) -> frozenset[str]:
        """The students who have earlier work."""
        return frozenset(each.student for each in self.documents if each.known)

    @cached_property
    def compared_with_known(self) -> frozenset[str]:
        """Those of them for whom there was enough text to compare."""
        return frozenset(d.student for d in self.documents if d.known and d.known.judged)

    @cached_property
    def _by_file(self) -> dict[str, CheckedDocument]:
        return {each.file: each for each in self.documents}
