"""What a file shows. Spans are in `Document.text`, and paragraphs are numbered from 1."""

from dataclasses import dataclass
from typing import Literal

from handshift.facts.revisions import Reviser
from handshift.summaries import short_repr
from handshift.text.document import Document, OfDocument, Properties, Revision

CitationStyle = Literal["author-date", "mla", "numeric", "notes"]
CitationKind = Literal[
    "no-entry", "other-year", "never-cited", "future-year", "backward-pages", "bad-isbn"
]
#: Why a comparison was not made. The last two leave out only the search for uncited entries.
Gap = Literal["no-list", "unknown-style", "few-match", "bibliography", "few-cited"]
#: By a platform's attempts, by the numbers in their names, by when they were saved, or as given.
Order = Literal["attempts", "names", "saved", "given"]


@dataclass(frozen=True, slots=True)
class CitationFact:
    """A citation with no entry, an entry that is never cited, or a part that cannot be right.

    `entry` is the entry or note that the part is in, or for `other-year` an entry by that author.
    """

    kind: CitationKind
    text: str
    start: int
    end: int
    paragraph: int
    entry: str | None = None


@dataclass(frozen=True, slots=True)
class CitationCheck:
    """So many `citations` were compared with so many `entries`. No work was looked up."""

    style: CitationStyle | None
    citations: int
    entries: int
    facts: tuple[CitationFact, ...]
    not_checked: tuple[Gap, ...]


@dataclass(frozen=True, slots=True)
class Draft:
    """`share` of the final text was in it, perhaps revised, and `verbatim_share` word for word.

    `saved` is when the file says that it was last saved.
    """

    file: str | None
    words: int
    share: float
    verbatim_share: float
    saved: str | None = None


@dataclass(frozen=True, slots=True)
class Arrival:
    """A passage of the final text of which no earlier draft had a sentence.

    `draft` counts from 1, and is the first that has the passage. It is None for the final text.
    """

    draft: int | None
    words: int
    start: int
    end: int
    first_paragraph: int
    last_paragraph: int


@dataclass(frozen=True, slots=True)
class DraftHistory:
    """The drafts from first to last, and the passages that arrived whole, largest first."""

    order: Order
    drafts: tuple[Draft, ...]
    arrivals: tuple[Arrival, ...]


@dataclass(frozen=True, slots=True)
class Facts(OfDocument):
    """What a file shows: facts with their places, for a person to check and to weigh.

    Attributes:
        document: What was examined.
        revisers: Its tracked changes and comments, summed by name.
        citations: How its citations meet its references.
        history: How much of it each draft held, or None without drafts.
    """

    document: Document
    revisers: tuple[Reviser, ...]
    citations: CitationCheck
    history: DraftHistory | None = None

    __repr__ = short_repr
    _tables = ("revisions", "revisers", "citation_facts", "drafts", "arrivals")

    @property
    def properties(self) -> Properties | None:
        return self.document.properties

    @property
    def revisions(self) -> tuple[Revision, ...]:
        return self.document.revisions

    @property
    def citation_facts(self) -> tuple[CitationFact, ...]:
        return self.citations.facts

    @property
    def drafts(self) -> tuple[Draft, ...]:
        return self.history.drafts if self.history else ()

    @property
    def arrivals(self) -> tuple[Arrival, ...]:
        return self.history.arrivals if self.history else ()
