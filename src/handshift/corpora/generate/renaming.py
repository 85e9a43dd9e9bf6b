"""One cast of proper names for all the authors of a corpus.

Each paragraph's names are drawn afresh from the cast. Renaming author by author would not do: an
author's commonest name would still recur from one paragraph to the next, and mark the changes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from handshift.corpora.cues import names_in, proper_names
from handshift.corpora.recipes import Library, MixedText

_PRONOUN = re.compile(r"\b(?:(she|her)|he|his|him)\b", re.IGNORECASE)
_PRONOUN_REACH = 80
_BEFORE_PLACES = (" in ", " at ", " near ", " into ", " through ")


class Renamer:
    """Swaps a name only for one that is used alike, so that the sentences stay grammatical."""

    def __init__(self, library: Library[str]) -> None:
        self._kinds = {
            author: _kinds([paragraph for work in works for paragraph in work])
            for author, works in sorted(library.items())
        }
        self._names = {author: frozenset(kinds) for author, kinds in self._kinds.items()}
        self._cast: dict[str, list[str]] = defaultdict(list)
        for name, kind in sorted(
            {each for kinds in self._kinds.values() for each in kinds.items()}
        ):
            self._cast[kind].append(name)

    def renamed(self, text: MixedText[str], random: Random) -> MixedText[str]:
        lines = zip(text.paragraphs, text.authors, strict=True)
        paragraphs = (self._rename(paragraph, author, random) for paragraph, author in lines)
        return MixedText(tuple(paragraphs), text.authors, text.works)

    def _rename(self, paragraph: str, author: str, random: Random) -> str:
        roles: dict[str, str] = {}
        pieces, done = [], 0
        for match in names_in(paragraph, self._names[author]):
            if (name := match.group()) not in roles:
                alike = self._cast[self._kinds[author][name]]
                roles[name] = random.choice([n for n in alike if n not in roles.values()] or alike)
            pieces += [paragraph[done : match.start()], roles[name]]
            done = match.end()
        return "".join([*pieces, paragraph[done:]])


def _kinds(paragraphs: Sequence[str]) -> dict[str, str]:
    """Whether each name mostly follows "the", follows "in", or is followed by "she" or by "he"."""
    names = proper_names(paragraphs)
    clues: dict[str, Counter[str]] = defaultdict(Counter)
    for paragraph in paragraphs:
        for match in names_in(paragraph, names):
            lead = " " + paragraph[max(0, match.start() - 9) : match.start()].lower()
            pronoun = _PRONOUN.search(paragraph, match.end(), match.end() + _PRONOUN_REACH)
            seen = clues[match.group()]
            seen["all"] += 1
            seen["thing"] += lead.endswith((" the ", " a ", " an "))
            seen["place"] += lead.endswith(_BEFORE_PLACES)
            if pronoun:
                seen["woman" if pronoun[1] else "man"] += 1
    return {name: _kind(seen) for name, seen in clues.items()}


def _kind(seen: Counter[str]) -> str:
    if seen["thing"] > 0.3 * seen["all"]:
        return "thing"
    if seen["place"] > 0.15 * seen["all"]:
        return "place"
    return "woman" if seen["woman"] > seen["man"] else "man"
