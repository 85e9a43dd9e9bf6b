"""Which sentences were rebuilt, as opposed to reworded (Table 5 of Zarrabi et al.).

A reused sentence has kept its structure if it answers to one source sentence and that one to it,
its words are in the same order, and it has gained or lost no verb, conjunction, preposition or
relative word. So synonyms, modifiers and moving a whole sentence change nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from handshift.languages.english.tagger import tag
from handshift.reuse.compare.edits import Link
from handshift.reuse.compare.excerpt import Excerpt
from handshift.text.words import PAUSE, STOP, Mask

#: Fewer linked words than this from a second sentence are a coincidence, not a split or merge.
LEAST_SHARED_WORDS = 3
#: Without tags, a sentence is rebuilt if its length changes by this share of its words.
UNTAGGED_GROWTH = 0.25
_STRUCTURAL_TAGS = {
    "VB": "verb", "MD": "verb", "CC": "conjunction", "IN": "preposition", "TO": "preposition",
    "WD": "relative", "WP": "relative", "WR": "relative",
}  # fmt: skip


def restructured_share(source: Excerpt, reused: Excerpt, links: Sequence[Link]) -> float:
    if not len(reused):
        return 0.0
    old, new = map(_Sentences, (source, reused), _agreed_starts(source, reused, links))
    shared: defaultdict[tuple[int, int], list[Link]] = defaultdict(list)
    for link in links:
        shared[old.numbers[link.source.start], new.numbers[link.reused.start]].append(link)
    pairs = [
        (before, after)
        for (before, after), common in shared.items()
        if len(common) >= min(LEAST_SHARED_WORDS, max(old.size(before), new.size(after)) / 2)
    ]
    heirs, origins = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    in_order = [
        (before, after)
        for before, after in pairs
        if heirs[before] == origins[after] == 1
        and all(a.source.start < b.source.start for a, b in pairwise(shared[before, after]))
    ]
    old.unlinked[[at for pair in in_order for link in shared[pair] for at in link.source]] = False
    new.unlinked[[at for pair in in_order for link in shared[pair] for at in link.reused]] = False
    patched = [pair for pair in in_order if old.has_gap(pair[0]) or new.has_gap(pair[1])]
    if source.english and reused.english:
        lost = old.unlinked_classes([pair[0] for pair in patched])
        gained = new.unlinked_classes([pair[1] for pair in patched])
        rebuilt = sum(before != after for before, after in zip(lost, gained, strict=True))
    else:
        sizes = [(old.size(before), new.size(after)) for before, after in patched]
        rebuilt = sum(1 - min(pair) / max(pair) > UNTAGGED_GROWTH for pair in sizes)
    return 1 - (len(in_order) - rebuilt) / (new.numbers[-1] + 1)


def _agreed_starts(source: Excerpt, reused: Excerpt, links: Sequence[Link]) -> tuple[Mask, Mask]:
    """Between the same words and marks, a blank line or a capital splits and merges nothing."""
    old, new = source.opens_sentence.copy(), reused.opens_sentence.copy()
    neighbours = [
        (link.source.start, link.reused.start)
        for before, link in pairwise(links)
        if (before.source.stop, before.reused.stop) == (link.source.start, link.reused.start)
    ]
    rows, columns = np.array(neighbours, np.intp).reshape(-1, 2).T
    alike = (source.words.gaps[rows] ^ reused.words.gaps[columns]) & (STOP | PAUSE) == 0
    rows, columns = rows[alike], columns[alike]
    old[rows] = new[columns] = old[rows] | new[columns]
    return old, new


class _Sentences:
    def __init__(self, excerpt: Excerpt, opens: Mask) -> None:
        self.words = excerpt.words
        self.numbers: list[int] = (opens.cumsum() - 1).tolist()
        bounds = [*np.flatnonzero(opens).tolist(), len(excerpt)]
        self.parts = [slice(*pair) for pair in pairwise(bounds)]
        self.unlinked: Mask = np.ones(len(excerpt), bool)

    def size(self, number: int) -> int:
        return int(self.parts[number].stop - self.parts[number].start)

    def has_gap(self, number: int) -> bool:
        return bool(self.unlinked[self.parts[number]].any())

    def unlinked_classes(self, numbers: list[int]) -> list[Counter[str]]:
        """For each of these sentences, the structural word classes among its unlinked words."""
        parts = [self.parts[number] for number in numbers]
        tokens = [token for part in parts for token in (*self.words[part].written(), ".")]
        tags = iter(tag(tokens) if tokens else ())
        return [
            Counter(
                _STRUCTURAL_TAGS[label[:2]]
                for unlinked, label in zip([*self.unlinked[part], False], tags, strict=False)
                if unlinked and label[:2] in _STRUCTURAL_TAGS
            )
            for part in parts
        ]
