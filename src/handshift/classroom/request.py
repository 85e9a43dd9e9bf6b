"""What a teacher asks of a check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from handshift.classroom.review import Review
from handshift.classroom.submissions import Named
from handshift.style.settings import Settings

Input = Path | Named


@dataclass(frozen=True)
class Request:
    """The arguments of `check`."""

    essays: Sequence[Input]
    output: Path
    sources: Sequence[Input] = ()
    templates: Sequence[Input] = ()
    known: Sequence[Input] = ()
    roster: Input | None = None
    students: Mapping[str, str] = field(default_factory=dict)
    style: Settings = field(default_factory=Settings)
    review: Review = field(default_factory=Review)
    assume_given: bool = True
    reworded: bool = True
    encoding: str | None = None
    handouts: bool = False
    pages: bool = True

    @property
    def inputs(self) -> list[Input]:
        named = [*self.essays, *self.sources, *self.templates, *self.known, self.roster]
        return list(filter(None, named))
