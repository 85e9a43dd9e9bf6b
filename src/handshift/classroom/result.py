"""What a check finds in one document, without its text."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from handshift.classroom.attention import Code, attention_of, flags_raised
from handshift.classroom.runs import Runs, length, less
from handshift.facts.result import DraftHistory
from handshift.machine.result import Control
from handshift.reuse.result import Excused, PassageKind
from handshift.reuse.shares import Cover
from handshift.spans import Span
from handshift.submissions.bylines.model import Byline, Standing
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
    #: Only in a collection.
    standing: Standing | None = None

    __repr__ = short_repr

    @property
    def is_between_members(self) -> bool:
        """Whether the other side is another student's, or another document of the collection."""
        return self.relation == "classmate" or bool(self.standing and self.standing.is_member)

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
    #: How many hands the earlier work itself reads as.
    hands: int = 1


class Link(NamedTuple):
    """What ties some students' files together, apart from their text.

    `shared` is the name, the time of creation or the number of editing sessions. All that the same
    files say of themselves has one `id`, and so takes one decision.
    """

    kind: Literal["style", "name", "created", "sessions"]
    files: tuple[str, ...]
    shared: str | None = None
    id: str = ""
    #: Whose each file is.
    students: tuple[str, ...] = ()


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
    #: Each name but the student's that large insertions were tracked under, with their words.
    inserted: tuple[tuple[str, int], ...] = ()
    #: From the student's earlier attempts, if this is the last.
    history: DraftHistory | None = None
    links: tuple[Link, ...] = ()
    dismissed_links: tuple[Link, ...] = ()
    #: Only in a collection, where `students` is the file.
    byline: Byline | None = None

    __repr__ = short_repr

    @property
    def student(self) -> str:
        return AND.join(self.students)

    @property
    def writers(self) -> tuple[str, ...]:
        """The names that it goes under: its students', or in a collection its authors'."""
        return self.byline.authors if self.byline else self.students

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

    @property
    def decidable(self) -> dict[str, str]:
        """The kind of each flag and link by its id, even if it has been dismissed."""
        links = dict.fromkeys((each.id for each in self.links + self.dismissed_links), "links")
        return {name: kind for kind, name in self.flags.items()} | links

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

    @property
    def own_words(self) -> int:
        """Those outside quotations that its author also has elsewhere."""
        return words_in(p for p in self.passages if p.relation == "own" and not p.quoted)

    @property
    def own_share(self) -> float:
        return self.own_words / max(1, self.searched_words)

    def _words_by_file(self, relation: Relation) -> dict[str, int]:
        by_file = defaultdict(list)
        for each in self.passages:
            if each.relation == relation and not each.quoted:
                by_file[each.matched_file].append(each)
        counts = ((file, words_in(each)) for file, each in by_file.items())
        return dict(sorted(counts, key=lambda item: (-item[1], item[0])))


class GivenText(NamedTuple):
    text: str
    documents: int
    #: Whether it was taken for the assignment without being in a template.
    assumed: bool


def words_in(passages: Iterable[CheckedPassage]) -> int:
    """How many words the passages cover together."""
    return length(run for each in passages for run in each.runs)
