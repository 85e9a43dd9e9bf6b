"""What checking a class finds. It holds no texts, so a review of 500 essays is quick to apply."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Literal, NamedTuple

from handshift.classroom.attention import Code, attention_of, flags_raised, priority, quoting_ids
from handshift.classroom.review import Review
from handshift.classroom.runs import Runs, length, less
from handshift.machine.result import Control
from handshift.reuse.result import Excused, PassageKind
from handshift.reuse.shares import Cover
from handshift.spans import Span
from handshift.submissions.identities import content_id
from handshift.submissions.model import AND, Submission
from handshift.summaries import short_repr

Relation = Literal["source", "classmate", "own"]
#: The last two are guesses: a set reading's sentences, and another file by the same student.
SetAside = Literal["dismissed", "excluded", "short", "given", "common", "draft"]


@dataclass(frozen=True, slots=True)
class CheckedPassage:
    """Where a passage lies. Two classmates' sides of it have one `id`."""

    id: str
    matched_file: str
    #: What a decision knows that file by, and as much of its name as tells it from any other.
    matched_id: str
    matched_name: str
    #: Whose it is, if that is known.
    matched_student: str | None
    relation: Relation
    kind: PassageKind
    quoted: bool
    cited: bool
    reused: Span
    source: Span
    cover: Cover
    altered_share: float = 0.0
    #: Whether the teacher says that the file is published, or it seems to be a past student's.
    published: bool = False
    past: bool = False
    #: Whether another student has these words as their own prose, outside quotation marks.
    own_prose_there: bool = False
    #: Whether the other side has them inside quotation marks.
    quoted_there: bool = False
    at_style_change: bool = False
    #: Why it does not count, if it does not.
    set_aside: SetAside | None = None
    #: Those of its words that do not count, since they are given or an excluded source's.
    left_out: Runs = ()

    __repr__ = short_repr

    @property
    def runs(self) -> Runs:
        whole = ((self.cover.start, self.cover.stop),)
        return less(whole, self.left_out) if self.left_out else whole

    @property
    def words(self) -> int:
        return length(self.runs)


class KnownVerdict(NamedTuple):
    """How an essay compares with its student's earlier work."""

    verdict: str
    #: Whether there was enough text on both sides for a flag to be possible.
    judged: bool
    likelihood_ratio: float | None


class MachineVerdict(NamedTuple):
    """Whether an essay reads like a language model's writing, and how many leftovers it has."""

    verdict: str
    share: float
    leftovers: int
    known: Control | None = None


class Assumed(NamedTuple):
    """Text in an essay that was taken for the assignment or a declaration."""

    text: str
    words: int
    #: How many students have it, and whether that is too few to show that it was given.
    students: int
    doubtful: bool


@dataclass(frozen=True)
class CheckedDocument:
    """One submission. `passages` count, and `set_aside` do not. Shares leave out `own` passages."""

    #: What a decision knows it by, whatever its file is called.
    id: str
    file: str
    #: One name, or those of a group.
    students: tuple[str, ...]
    submission: Submission
    words: int
    #: The words that the shares are of: all but given text, references and other paratext.
    searched_words: int
    characters: int
    verdict: str
    reason: str | None
    probability: float | None
    #: Each paragraph whose style was judged, with its author's number.
    authored: tuple[tuple[Span, int], ...]
    given_share: float
    disguised_words: int
    warnings: tuple[str, ...]
    passages: tuple[CheckedPassage, ...]
    set_aside: tuple[CheckedPassage, ...] = ()
    reused_share: float = 0.0
    quoted_share: float = 0.0
    reworded_share: float = 0.0
    share_before_review: float = 0.0
    #: The long quotations that have no citation, whether or not they match anything.
    uncited: Runs = ()
    assumed: tuple[Assumed, ...] = ()
    #: Identical files that were taken for this submission again, and so were not compared.
    copies: tuple[str, ...] = ()
    has_doubtful_copies: bool = False
    #: Whether it is its student's by a weak guess, and so may be a classmate's.
    may_be_anothers: bool = False
    #: The files that it could not be compared with, since that failed.
    not_compared: tuple[str, ...] = ()
    known: KnownVerdict | None = None
    dismissed_flags: tuple[str, ...] = ()
    #: The false-alarm rate of its `verdict`, which is its share of the student's.
    style_rate: float | None = None
    machine: MachineVerdict | None = None
    #: A sentence for each part of the file that could not be read. They are in `warnings` too.
    missed: tuple[str, ...] = ()
    excused: tuple[Excused, ...] = ()

    __repr__ = short_repr

    @property
    def student(self) -> str:
        return AND.join(self.students)

    @property
    def late(self) -> bool:
        return self.submission.late

    @property
    def digest(self) -> str:
        return self.submission.digest

    @property
    def authors(self) -> int:
        return len({author for _, author in self.authored})

    @property
    def cautions(self) -> list[str]:
        """The reader's warnings, and ours."""
        failed = (f"Comparing it with {file} failed; check again." for file in self.not_compared)
        return [*self.warnings, *failed]

    @cached_property
    def attention(self) -> tuple[Code, ...]:
        """Why it needs a look, the strongest reason first."""
        return attention_of(self)

    @cached_property
    def flags(self) -> dict[str, str]:
        """The id of each flag that was raised, by its kind, even if it has been dismissed."""
        return {kind: content_id(kind, self.id, self.digest) for kind in flags_raised(self)}

    def is_flagged(self, kind: str) -> bool:
        return kind in self.flags and kind not in self.dismissed_flags

    @property
    def coincides(self) -> bool:
        """Whether the style changes just where a source matches."""
        return self.is_flagged("style") and any(each.at_style_change for each in self.passages)

    @cached_property
    def sources(self) -> dict[str, int]:
        """For each source, the words that match it outside quotations, most first."""
        return self._words_by_file("source")

    @cached_property
    def classmates(self) -> dict[str, int]:
        return self._words_by_file("classmate")

    @cached_property
    def own(self) -> dict[str, int]:
        return self._words_by_file("own")

    def _words_by_file(self, relation: Relation) -> dict[str, int]:
        by_file = defaultdict(list)
        for each in self.passages:
            if each.relation == relation and not each.quoted:
                by_file[each.matched_file].append(each)
        counts = ((file, words_in(each)) for file, each in by_file.items())
        return dict(sorted(counts, key=lambda item: (-item[1], item[0])))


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


class GivenText(NamedTuple):
    text: str
    documents: int
    #: Whether it was taken for the assignment without being in a template.
    assumed: bool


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


@dataclass(frozen=True)
class ClassReport:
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

    __repr__ = short_repr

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


def words_in(passages: Iterable[CheckedPassage]) -> int:
    """How many words the passages cover together."""
    return length(run for each in passages for run in each.runs)
