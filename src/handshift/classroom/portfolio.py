"""What comparing one person's works with each other finds."""

from dataclasses import dataclass

from handshift.machine.result import MachineWriting
from handshift.results import Result
from handshift.style.known.portfolio import Verdict
from handshift.summaries import short_repr
from handshift.text.document import Document, Properties, Revision


@dataclass(frozen=True, slots=True)
class Work:
    """One work of a portfolio, of which `words` counted.

    `author` is its group, numbered from 1 by first appearance. It is None if the verdict is
    undecided, or if the work was `left_out`, which then says why. `similarities` are to each work
    in turn, where the two were compared. Above 0, two works are more alike than strangers' tend
    to be, which their subject or kind may explain.
    """

    name: str
    author: int | None
    words: int
    supervised: bool
    left_out: str | None
    similarities: tuple[float | None, ...]
    machine: MachineWriting
    document: Document

    __repr__ = short_repr
    _columns = ("name", "file", "author", "words", "supervised", "left_out", "similarities")

    @property
    def file(self) -> str | None:
        return self.document.file

    @property
    def properties(self) -> Properties | None:
        return self.document.properties

    @property
    def revisions(self) -> tuple[Revision, ...]:
        return self.document.revisions

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.document.warnings

    @property
    def is_compared(self) -> bool:
        return any(each is not None for each in self.similarities)


@dataclass(frozen=True, slots=True)
class Portfolio(Result):
    """Whether one hand wrote all of a person's works.

    About `false_alarm_rate` of honest portfolios are called `several-authors`, which is just when
    `probability` is over one half. `one-author` means that no second hand was found. `reason` says
    why the verdict is undecided, and what would help. `supervised_author` is the group that has the
    supervised work. `population` counts the other people's texts that were used.
    """

    verdict: Verdict
    reason: str | None
    works: tuple[Work, ...]
    supervised_author: int | None
    probability: float | None
    false_alarm_rate: float
    population: int
    warnings: tuple[str, ...]
    signature: str

    __repr__ = short_repr
    _tables = ("works",)
