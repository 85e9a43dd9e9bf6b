"""What a comparison with known writing answers."""

from dataclasses import dataclass
from math import log10
from typing import Literal

from handshift.results import Result
from handshift.summaries import short_repr

Verdict = Literal["same-author", "different-author", "undecided"]
MethodName = Literal["author-model", "impostors"]

#: Words for a likelihood ratio below each power of ten, and the last for any other.
_STRENGTHS = ((0.3, None), (1, "weak"), (2, "moderate"), (float("inf"), "strong"))


def strength_of(ratio: float) -> tuple[str | None, str]:
    """A likelihood ratio's strength, and the odds for whichever side it favours."""
    strength = next(words for power, words in _STRENGTHS if abs(log10(ratio)) < power)
    return strength, f"{float(f'{max(ratio, 1 / ratio):.2g}'):,g}"


@dataclass(frozen=True, slots=True)
class Sample:
    """A text that was compared with others.

    Attributes:
        name: Its file, or else its number.
        words: How many counted.
        similarity: To the known writing or, for a known text, to the other known texts.
        author: A known text's group, from 1, if several were long enough to be grouped.

    Example:
        >>> essay, known = Path("examples/essays/kings.txt"), Path("examples/authors/hardy")
        >>> result = handshift.verify(essay, known)
        >>> Path(result.questioned.name).name
        'kings.txt'
    """

    name: str
    words: int
    similarity: float | None = None
    author: int | None = None


@dataclass(frozen=True, slots=True)
class Habit:
    """A feature of style that the two sides share or differ in.

    Attributes:
        name, description: What it is, in brief and in a sentence.
        favours: `same-author` or `different-author`.
        questioned_rate, known_rate, usual_rate: How often each side has it, and other writers do,
            per 1,000 words.
        questioned_example, known_example: A place where each side has it, if it has one.

    Example:
        >>> essay, known = Path("examples/essays/kings.txt"), Path("examples/authors/hardy")
        >>> result = handshift.verify(essay, known)
        >>> unlike = [each.name for each in result.habits if each.favours == "different-author"]
    """

    name: str
    favours: Literal["same-author", "different-author"]
    description: str
    questioned_rate: float
    known_rate: float
    usual_rate: float
    questioned_example: str | None
    known_example: str | None

    __repr__ = short_repr


@dataclass(frozen=True, slots=True)
class Verification(Result):
    """Whether the writer of the known texts wrote the questioned one.

    Attributes:
        verdict, reason: `same-author`, `different-author` or `undecided`. If it is undecided, why,
            and what would be enough.
        method: The one that answered.
        false_alarm_rate: About this share of honest texts are called `different-author`.
        signature: The method, its settings and its weights, to cite.
        questioned, known, population: The texts that were compared, with the words that counted.
        likelihood_ratio: Above 1, it favours the same author.
        score, threshold: The questioned text's similarity to the known writing, and that below
            which the verdict is `different-author`.
        own_range, others_range: Where nine in ten such texts would score, by the writer and by
            someone else.
        others: The scores of other people's real texts.
        habits: What the two sides share or differ in.
        warnings: Cautions to read with the verdict.

    Example:
        >>> essay, known = Path("examples/essays/kings.txt"), Path("examples/authors/hardy")
        >>> result = handshift.verify(essay, known)
        >>> len(result.known), result.false_alarm_rate
        (2, 0.05)
    """

    verdict: Verdict
    reason: str | None
    method: MethodName
    false_alarm_rate: float
    signature: str
    questioned: Sample
    known: tuple[Sample, ...]
    population: tuple[Sample, ...] = ()
    likelihood_ratio: float | None = None
    score: float | None = None
    threshold: float | None = None
    own_range: tuple[float, float] | None = None
    others_range: tuple[float, float] | None = None
    others: tuple[float, ...] = ()
    habits: tuple[Habit, ...] = ()
    warnings: tuple[str, ...] = ()

    __repr__ = short_repr
    _tables = ("known", "population", "habits")

    @property
    def file(self) -> str:
        return self.questioned.name

    @property
    def known_authors(self) -> int:
        """How many hands the known texts read as."""
        return max((each.author or 1 for each in self.known), default=1)

    @property
    def meaning(self) -> str | None:
        """The likelihood ratio in words."""
        if (ratio := self.likelihood_ratio) is None:
            return None
        strength, times = strength_of(ratio)
        if strength is None:
            return "The style is about as likely from this writer as from someone else."
        sides = ("this writer", "someone else")
        likelier, other = sides if ratio > 1 else reversed(sides)
        return (
            f"The style is about {times} times as likely from {likelier} as from {other}, "
            f"which is {strength} evidence."
        )


@dataclass(frozen=True, slots=True)
class Candidate:
    """Someone who may have written a text.

    Attributes:
        name: As it was given.
        probability: That they wrote it.
        words: How many of their known writing counted.

    Example:
        >>> candidates = {name: Path("examples/authors", name) for name in ("hardy", "paine")}
        >>> result = handshift.attribute(Path("examples/essays/kings.txt"), candidates)
        >>> first, second = result.ranking
        >>> first.probability >= second.probability
        True
    """

    name: str
    probability: float
    words: int


@dataclass(frozen=True, slots=True)
class Attribution(Result):
    """Which candidate wrote a text.

    Attributes:
        verdict, reason: `attributed`, `none-of-these` or `undecided`, and why it is undecided.
        method: The one that answered.
        signature: The method, its settings and its weights, to cite.
        questioned: The text, with the words that counted.
        author: The candidate, if the verdict is `attributed`.
        ranking: The candidates and their probabilities, the likeliest first.
        none_probability: That of someone else. With the candidates', it adds up to 1.
        warnings: Cautions to read with the verdict.

    Example:
        >>> candidates = {name: Path("examples/authors", name) for name in ("hardy", "paine")}
        >>> result = handshift.attribute(Path("examples/essays/kings.txt"), candidates)
        >>> total = result.none_probability + sum(each.probability for each in result.ranking)
        >>> round(total, 2)
        1.0
    """

    verdict: Literal["attributed", "none-of-these", "undecided"]
    reason: str | None
    method: MethodName
    signature: str
    questioned: Sample
    author: str | None = None
    ranking: tuple[Candidate, ...] = ()
    none_probability: float | None = None
    warnings: tuple[str, ...] = ()

    __repr__ = short_repr
    _tables = ("ranking",)

    @property
    def file(self) -> str:
        return self.questioned.name
