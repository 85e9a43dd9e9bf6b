"""How long work tells of its stages without knowing who is watching."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Track(Protocol):
    """Passes items through, counting them towards `total`."""

    def __call__(self, items: Iterable[Item], label: str, total: int) -> Iterable[Item]: ...


def untracked(items: Iterable[Item], label: str, total: int) -> Iterable[Item]:
    return items
