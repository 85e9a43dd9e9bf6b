"""What the style analysis answers."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from handshift.summaries import short_repr
from handshift.text.document import Document, OfDocument

MethodName = Literal["learned", "brooke", "rolling"]
Expect = Literal["any", "insertion", "several"]
Verdict = Literal["one-author", "several-authors", "undecided"]


@dataclass(frozen=True, slots=True)
class AttributedParagraph:
    """A paragraph and its group.

    `author` counts from 1 by first appearance, and is None for a paragraph left out or a document
    left undecided. `confidence` is the probability that the paragraph is in the right group.
    `style` places it on the document's main axis of variation, in standard deviations.
    """

    text: str
    start: int
    end: int
    page: int | None
    role: str
    author: int | None
    confidence: float | None
    style: float | None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class AttributedSection:
    """A chapter or scene, and the author who has the most of its words.

    `within` is the title of the act or part that it lies in, if any. `share` is that author's share
    of its words, and `confidence` the probability that those words are in the right group.
    """

    title: str
    within: str
    kind: str
    start: int
    end: int
    words: int
    author: int
    share: float
    confidence: float | None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class Group:
    """The paragraphs given to one author, and how they differ from the rest beyond chance.

    `name` is the candidate that they are nearest to, where candidates were given.
    """

    author: int
    words: int
    reasons: tuple[str, ...]
    name: str | None = None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class Authorship(OfDocument):
    """Who wrote which part.

    `probability` is that of several authors. `false_alarm_rate` is the share of one-author
    documents that get the verdict `several-authors`, or None where no rate applies. `reason` says
    why a document is undecided; `notes` are cautions to read with the verdict. `miss_rate` is how
    often a passage by someone else goes unflagged in a text of this length, where that is known.

    `method` is the one that answered. With `rolling`, `score` is the distance between the best
    hands that the search found, less an allowance, and a flag needs more than `threshold`.
    """

    document: Document
    method: MethodName
    expect: Expect
    signature: str
    verdict: Verdict
    reason: str | None
    probability: float | None
    false_alarm_rate: float | None
    paragraphs: tuple[AttributedParagraph, ...]
    groups: tuple[Group, ...]
    notes: tuple[str, ...]
    miss_rate: float | None = None
    sections: tuple[AttributedSection, ...] = ()
    language: str | None = None
    score: float | None = None
    threshold: float | None = None

    __repr__ = short_repr
    _tables = ("paragraphs", "sections", "groups")

    @property
    def runs(self) -> tuple[tuple[AttributedParagraph, ...], ...]:
        """The analysed paragraphs, in unbroken runs by one author."""
        analysed = (paragraph for paragraph in self.paragraphs if paragraph.author is not None)
        return tuple(tuple(run) for _, run in groupby(analysed, lambda each: each.author))

    @property
    def flagged_doubtful_pages(self) -> tuple[int, ...]:
        """The pages that may have been misread, and hold text that is set apart from the rest."""
        if self.verdict != "several-authors" or not self.document.doubtful_pages:
            return ()
        main = max(self.groups, key=lambda group: group.words).author
        analysed = [each for each in self.paragraphs if each.author is not None]
        # A paragraph has only its first page, and may run on to where the next one starts.
        flagged = {
            page
            for one, two in pairwise([*analysed, self.paragraphs[-1]])
            if one.author != main and one.page
            for page in range(one.page, (two.page or one.page) + 1)
        }
        return tuple(page for page in self.document.doubtful_pages if page in flagged)
