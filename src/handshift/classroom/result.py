"""What checking a class finds. It holds no texts, so a review of 500 essays is quick to apply."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Literal, NamedTuple

from handshift.classroom.review import Review
from handshift.reuse.result import PassageKind
from handshift.reuse.shares import Cover
from handshift.spans import Span
from handshift.summaries import short_repr

Relation = Literal["source", "classmate", "own"]
SetAside = Literal["dismissed", "excluded", "short", "given", "common"]


def content_id(*parts: object) -> str:
    """A name for a finding that does not depend on its place in any list."""
    return sha256(ascii(parts).encode()).hexdigest()[:20]


@dataclass(frozen=True, slots=True)
class CheckedPassage:
    """Where a passage lies. Two classmates' sides of it have one `id`."""

    id: str
    matched_file: str
    #: Whose the matched file is, if that is known.
    matched_student: str | None
    relation: Relation
    kind: PassageKind
    quoted: bool
    cited: bool
    reused: Span
    source: Span
    cover: Cover
    #: Whether the matched file may be another student's work, which a hand-out must not show.
    private: bool = False
    at_style_change: bool = False
    #: Why it does not count, if it does not.
    set_aside: SetAside | None = None

    __repr__ = short_repr

    @property
    def words(self) -> int:
        return self.cover.words


class KnownVerdict(NamedTuple):
    """How an essay compares with its student's earlier work."""

    verdict: str
    words: str
    #: Whether there was enough text on both sides for a flag to be possible.
    judged: bool


@dataclass(frozen=True)
class CheckedDocument:
    """One file. `passages` count, and `set_aside` do not. The shares leave out `own` passages."""

    file: str
    student: str
    late: bool
    digest: str
    words: int
    #: The words that were searched: all but references and given text.
    searched_words: int
    characters: int
    verdict: str
    verdict_words: str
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
    #: The files that it could not be compared with, since that failed.
    not_compared: tuple[str, ...] = ()
    known: KnownVerdict | None = None
    dismissed_flags: tuple[str, ...] = ()

    __repr__ = short_repr

    @property
    def authors(self) -> int:
        return len({author for _, author in self.authored})

    @property
    def cautions(self) -> list[str]:
        """The reader's warnings, and ours."""
        failed = (f"Comparing it with {file} failed; run again." for file in self.not_compared)
        return [*self.warnings, *failed]

    @cached_property
    def flags(self) -> dict[str, str]:
        """The id of each flag that was raised, by its kind, even if it has been dismissed."""
        raised = {
            "style": self.verdict == "several-authors",
            "known": self.known and self.known.verdict == "different-author",
            "disguises": self.disguised_words,
        }
        return {kind: content_id(kind, self.file, self.digest) for kind in raised if raised[kind]}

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
    def strength(self) -> tuple[float, ...]:
        """Sorts stronger evidence higher."""
        flags = (self.is_flagged(kind) for kind in ("known", "disguises", "style"))
        return self.coincides, self.reused_share, *flags, bool(self.own)

    def _words_by_file(self, relation: Relation) -> dict[str, int]:
        covers = defaultdict(list)
        for each in self.passages:
            if each.relation == relation and not each.quoted:
                covers[each.matched_file].append(each.cover)
        counts = ((file, _words_in(each)) for file, each in covers.items())
        return dict(sorted(counts, key=lambda item: (-item[1], item[0])))


class Unchecked(NamedTuple):
    """A file without a result. `error` is one line with its name, the cause and the remedy."""

    file: str
    student: str
    error: str
    late: bool = False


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

    __repr__ = short_repr

    def document(self, file: str) -> CheckedDocument:
        """Raises KeyError for a file that has no result."""
        return self._by_file[file]

    @cached_property
    def students(self) -> tuple[StudentResult, ...]:
        """Everyone who handed something in, strongest evidence first."""
        documents, failures = defaultdict(list), defaultdict(list)
        for each in sorted(self.documents, key=lambda each: each.strength, reverse=True):
            documents[each.student].append(each)
        for failure in self.failures:
            failures[failure.student].append(failure)
        return tuple(
            StudentResult(name, tuple(documents[name]), tuple(failures[name]))
            for name in dict.fromkeys([*documents, *failures])
        )

    @property
    def flagged(self) -> int:
        """The documents whose style is flagged, of the `judged` ones."""
        return sum(each.is_flagged("style") for each in self.documents)

    @property
    def judged(self) -> int:
        return sum(each.verdict != "undecided" for each in self.documents)

    @property
    def unlike_known(self) -> int:
        """The students whose essay is unlike their earlier work, of the `verified` ones."""
        return sum(each.is_flagged("known") for each in self.documents)

    @property
    def verified(self) -> int:
        return sum(bool(each.known and each.known.judged) for each in self.documents)

    @cached_property
    def _by_file(self) -> dict[str, CheckedDocument]:
        return {each.file: each for each in self.documents}


def _words_in(covers: Iterable[Cover]) -> int:
    total = done = 0
    for start, stop, _ in sorted(covers):
        total += max(0, stop - max(start, done))
        done = max(done, stop)
    return total
