"""The ways of rewriting a passage that a generated corpus offers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from random import Random

import numpy as np

from handshift.reuse.matching.rarity import word_rarity
from handshift.spans import Span
from handshift.text.sentences import sentence_starts
from handshift.text.words import split_words

SUMMARY_SHARE = 1 / 3
LONGEST_RUN = 3
"""The most words that one edit touches."""
_CYRILLIC_VOWELS = str.maketrans("aeioAEIO", "аеіоАЕІО")


def sentence_spans(text: str) -> list[Span]:
    """The sentences, with their opening marks and without the space between them."""
    words = split_words(text)
    starts = [0]
    for word in np.flatnonzero(sentence_starts(words))[1:]:
        gap, start = int(words.ends[word - 1]), int(words.starts[word])
        spaces = [at for at in range(gap, start) if text[at].isspace()]
        starts.append(spaces[-1] + 1 if spaces else start)
    return [Span(a, a + len(text[a:b].rstrip())) for a, b in pairwise([*starts, len(text)])]


def with_look_alikes(passage: str) -> str:
    """Cyrillic letters in place of the Latin vowels that they resemble."""
    return passage.translate(_CYRILLIC_VOWELS)


def summarised(passage: str) -> str:
    """The sentences richest in the passage's recurring rare words, to about a third of it."""
    words, sentences = split_words(passage), sentence_spans(passage)
    _, kinds, counts = np.unique(words.stems, return_inverse=True, return_counts=True)
    weights = np.log(counts[kinds]) * word_rarity(words).nats ** 2
    inside = (weights[words.within(sentence)] for sentence in sentences)
    scores = np.array([each.sum() / np.sqrt(1 + len(each)) for each in inside])
    ranked = np.argsort(-scores, kind="stable")
    lengths = np.cumsum([sentences[number].length for number in ranked])
    best = ranked[: 1 + abs(lengths - SUMMARY_SHARE * len(passage)).argmin()]
    return " ".join(sentences[number].of(passage) for number in sorted(best))


def randomly_edited(
    passage: str, degree: float, mix: Mapping[str, float], vocabulary: Sequence[str], random: Random
) -> str:
    """The passage with `degree` times its number of words altered, shared out by `mix`.

    No word is edited twice. New words come from `vocabulary`; punctuation stays where it was.
    """
    words = split_words(passage)
    edges = [0, *np.column_stack([words.starts, words.ends]).ravel().tolist(), len(passage)]
    pieces = [passage[start:end] for start, end in pairwise(edges)]
    gaps, slots = pieces[::2], [[word] for word in pieces[1::2]]
    present = set(words.forms())
    fresh = [word for word in vocabulary if word not in present] or vocabulary
    quota = _shared_out(round(degree * len(slots)), mix)
    runs = _disjoint_runs(quota, len(slots), random)
    taken = {at for operation, run in runs if operation != "add" for at in run}
    untouched = [at for at in range(len(slots)) if at not in taken]
    for operation, run in runs:
        old = [pieces[2 * at + 1] for at in run]
        if operation == "add":
            slots[run[-1]] += random.choices(fresh, k=len(run))
        elif operation == "replace":
            for at in run:
                slots[at][0] = random.choice(fresh)
        else:
            for at in run:
                del slots[at][0]
            if operation == "reorder":
                slots[_destination(run, untouched, len(slots), random)] += old
    space = " " if sum(" " in gap for gap in gaps) > len(slots) / 2 else ""
    return _joined(gaps, slots, space) if any(slots) else pieces[1]


def _shared_out(total: int, mix: Mapping[str, float]) -> Counter[str]:
    """Whole numbers in the proportions of `mix` that add up to `total`."""
    marks = (round(total * weight / sum(mix.values())) for weight in accumulate(mix.values()))
    return Counter(dict(zip(mix, (b - a for a, b in pairwise([0, *marks])), strict=True)))


def _disjoint_runs(quota: Counter[str], length: int, random: Random) -> list[tuple[str, range]]:
    """Where each edit falls. Edits have an untouched word between them while any is to spare."""
    edits = []
    for operation, left in quota.items():
        while left:
            edits.append((operation, size := random.randint(1, min(left, LONGEST_RUN))))
            left -= size
    random.shuffle(edits)
    spare = length - quota.total()
    between = random.sample(range(1, len(edits)), min(spare, len(edits) - 1)) if edits else []
    skips = Counter([*between, *random.choices(range(len(edits) + 1), k=spare - len(between))])
    runs, at = [], 0
    for number, (operation, size) in enumerate(edits):
        at += skips[number] + size
        runs.append((operation, range(at - size, at)))
    return runs


def _destination(run: range, untouched: Sequence[int], length: int, random: Random) -> int:
    """A word to put a phrase behind. It passes more words than it has, or those would move."""
    passed = len(run) + random.randint(1, 4)
    later = [at for at in untouched if at >= run.stop][passed - 1 : passed]
    earlier = [at for at in reversed(untouched) if at < run.start][passed : passed + 1]
    return random.choice(later + earlier or [random.randrange(length)])


def _joined(gaps: Sequence[str], slots: Sequence[Sequence[str]], space: str) -> str:
    """A word that has gone takes one of the two gaps beside it along: the one without marks."""
    text, gap = "", gaps[0]
    for slot, following in zip(slots, gaps[1:], strict=True):
        if slot:
            text, gap = text + gap + space.join(slot), following
        elif text:
            gap = max(gap, following, key=lambda each: (each != each.strip(), len(each)))
    return (text + gap).strip()
