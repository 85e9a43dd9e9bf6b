"""What the style analysis answers."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from handshift.summaries import short_repr
from handshift.text.document import Document, OfDocument

MethodName = Literal["learned", "brooke", "rolling"]
Expect = Literal["any", "insertion", "several"]
Verdict = Literal["one-author", "several-authors", "undecided"]

#: How a group's name begins when a candidate is nearest but cannot be named.
NEAREST_TO = "undecided, but nearest to "


@dataclass(frozen=True, slots=True)
class AttributedParagraph:
    """A paragraph and its group.

    Attributes:
        text, start, end, page, role: As in a `Paragraph`.
        author: Counts from 1 by first appearance. It is None for a paragraph that was left out, or
            in an undecided document.
        confidence: The probability that it is in the right group.
        style: Its place on the document's main axis of variation, in standard deviations.

    Example:
        >>> result = handshift.find_authors(Path("examples/two-authors.docx"), author_count=2)
        >>> first = result.runs[0][0]
        >>> first.role, first.author
        ('body', 1)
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

    Attributes:
        title, kind, start, end: As in a `Section`.
        within: The title of the act or part that it lies in, if any.
        words: How many it has.
        author, share: The author who has the most of them, and that author's share.
        confidence: The probability that those words are in the right group.

    Example:
        >>> result = handshift.find_authors(Path("examples/two-authors.docx"), author_count=2)
        >>> by_chapter = {each.title: each.author for each in result.sections}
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
    """The paragraphs that were given to one author.

    Attributes:
        author: Its number, from 1.
        words: How many it has. “Don't” is two here, and one in the reasons.
        reasons: How it differs from the rest, beyond chance.
        name: The candidate that it is nearest to, where candidates were given.

    Example:
        >>> result = handshift.find_authors(Path("examples/two-authors.docx"), author_count=2)
        >>> [group.author for group in result.groups]
        [1, 2]
    """

    author: int
    words: int
    reasons: tuple[str, ...]
    name: str | None = None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class Authorship(OfDocument):
    """Who wrote which part of a document.

    Attributes:
        document: What was analysed.
        method: The one that answered.
        expect: What it was told to expect.
        signature: The method, its settings and its weights, to cite.
        verdict, reason: `one-author`, `several-authors` or `undecided`, and why it is undecided.
        probability: That of several authors. It is None where the method gives none, or where the
            options force a verdict against it.
        false_alarm_rate: The share of one-author documents that get the verdict `several-authors`,
            or None where no rate applies.
        paragraphs, sections: Each paragraph and each chapter, with its author.
        groups: One for each author.
        notes: Cautions to read with the verdict.
        miss_rate: How often a passage by someone else goes unflagged in a text of this length,
            where that is known.
        language: That of the text.
        score, threshold: With `rolling`, the evidence of several hands as log-odds, less an
            allowance for length, and what a flag must exceed.

    Example:
        >>> result = handshift.find_authors(Path("examples/two-authors.docx"), author_count=2)
        >>> result.verdict, result.tables[:3]
        ('several-authors', ('paragraphs', 'sections', 'groups'))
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
