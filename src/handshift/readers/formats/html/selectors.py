"""Selectors matched by cssselect2, with a bound on the work that they may cause."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import cssselect2

from handshift.readers.formats.html.cascade import Block, Rule
from handshift.readers.source import limits
from handshift.readers.source.markup import Element


def match(root: Element, rules: list[Rule]) -> dict[Element, list[Block]]:
    """The blocks that apply to each element, from the weakest to the strongest."""
    steps = 0

    def spend(amount: int) -> None:
        nonlocal steps
        steps += amount
        limits.check(steps, limits.SELECTOR_STEPS, "steps to apply its CSS", limits.SAVE_AS_TEXT)

    class Matcher(cssselect2.Matcher):  # type: ignore[misc]
        @staticmethod
        def add_relevant_selectors(element: Any, selectors: list[Any], found: list[Any]) -> None:
            spend(len(selectors))
            cssselect2.Matcher.add_relevant_selectors(element, selectors, found)

    # A selector such as `div div div p` costs a power of the page's depth.
    class Node(cssselect2.ElementWrapper):  # type: ignore[misc]
        @property
        def ancestors(self) -> Iterator[Any]:
            node = self
            while (node := node.parent) is not None:
                spend(1)
                yield node

        @property
        def previous_siblings(self) -> Iterator[Any]:
            node = self
            while (node := node.previous) is not None:
                spend(1)
                yield node

        @property
        def etree_siblings(self) -> list[Element]:
            spend(len(self._siblings) // 50)
            return self._siblings

        @etree_siblings.setter
        def etree_siblings(self, siblings: list[Element]) -> None:
            self._siblings = siblings

        def iter_children(self) -> Iterator[Any]:
            spend(len(self.etree_children))
            return super().iter_children()  # type: ignore[no-any-return]

    matcher = Matcher()
    for selectors, block in rules:
        for selector in _compiled(selectors):
            matcher.add_selector(selector, block)
    return {
        node.etree_element: blocks
        for node in Node.from_html_root(root).iter_subtree()
        if (blocks := [block for _, _, pseudo, block in matcher.match(node) if pseudo is None])
    }


@lru_cache(maxsize=4096)
def _compiled(selectors: str) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(selectors))
    except (cssselect2.SelectorError, NotImplementedError, SyntaxError, MemoryError):
        return []  # A browser drops the rule too. The last two come from one too long to compile.
