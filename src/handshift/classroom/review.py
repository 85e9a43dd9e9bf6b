"""What a teacher decided about the findings, whether on the command line or one by one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from handshift.summaries import short_repr


@dataclass(frozen=True)
class Review:
    """Ids are those of submissions, sources, passages and flags. One that none has is ignored."""

    dismissed: frozenset[str] = frozenset()
    #: Patterns for `is_excluded`.
    excluded: tuple[str, ...] = ()
    #: Texts that the class was given.
    given: tuple[str, ...] = ()
    min_words: int = 0
    confirmed: frozenset[str] = frozenset()
    #: By the id of a finding or a submission.
    notes: Mapping[str, str] = field(default_factory=dict, hash=False)
    #: Sources that are excluded one by one.
    excluded_ids: frozenset[str] = frozenset()

    __repr__ = short_repr

    def __or__(self, later: "Review") -> "Review":
        return Review(
            self.dismissed | later.dismissed,
            tuple(dict.fromkeys((*self.excluded, *later.excluded))),
            tuple(dict.fromkeys((*self.given, *later.given))),
            max(self.min_words, later.min_words),
            self.confirmed | later.confirmed,
            {**self.notes, **later.notes},
            self.excluded_ids | later.excluded_ids,
        )
