"""What the rewording model learns from.

The rewordings are DIPPER's, from the `train` prompts alone. Against them stands whatever else looks
like rewording: independent writing on the same prompt, another part of the same book, and a
writer's own sentences beside a copied passage.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from handshift.reuse.locate.alignment import locate
from handshift.reuse.matching.prepared import Prepared
from handshift.spans import Span
from training.datasets import corpus_path, read_works
from training.reuse import data as reuse_data
from training.reuse import reworded_cases as cases

#: For each length of passage, in sentences: how many are drawn from each essay.
DRAWS = {3: 1, 5: 3, 8: 1}
STRETCH_PARAGRAPHS, STRETCHES_A_BOOK = 10, 2

prepared = lru_cache(64)(Prepared)


class Lesson(NamedTuple):
    """The spans are of the suspicious text. `copied` ones were found before rewording is sought."""

    prompt: int | None
    source: str
    suspicious: str
    reworded: tuple[Span, ...] = ()
    copied: tuple[Span, ...] = ()

    def aligned(self) -> "Lesson":
        matches = locate(prepared(self.source), prepared(self.suspicious), reworded=False)
        return self._replace(copied=tuple(match.reused for match in matches))


def all_lessons() -> Iterator[Lesson]:
    for lessons in (rewordings, independent_essays, copies, books, pan_pairs):
        yield from lessons()


def rewordings() -> Iterator[Lesson]:
    """Each as the aligner leaves it, and as if the aligner had found nothing."""
    triples = [(e.prompt, e.original, e.reworded) for e in cases.model_essays("train")]
    planted = [
        case for size, draws in DRAWS.items() for case in cases.planted(triples, draws, size)
    ]
    planted += [cases.Case(*triple, Span(0, len(triple[2]))) for triple in triples[::3]]
    for prompt, source, suspicious, inserted in planted:
        lesson = Lesson(prompt, source, suspicious, (inserted,))
        yield from dict.fromkeys([lesson, lesson.aligned()])


def independent_essays() -> Iterator[Lesson]:
    for prompt, source, suspicious, _ in cases.independent_cases("train", draws=2):
        yield Lesson(prompt, source, suspicious)
    for prompt, essays in _essays_by_prompt().items():
        for (source, _), (_, suspicious) in permutations(essays, 2):
            yield Lesson(prompt, source, suspicious)
    pairs = reuse_data.same_topic_essays("train", neighbours=4)
    for pair in pairs + reuse_data.same_assignment_essays("train"):
        if not reuse_data.quote_one_reading(pair):
            yield Lesson(None, pair.source, pair.suspicious)


def copies() -> Iterator[Lesson]:
    """A few of the source's very sentences, in an essay that owes it nothing else."""
    chance = random.Random(0)
    for prompt, essays in _essays_by_prompt().items():
        for (source, _), (_, other) in permutations(essays, 2):
            if runs := cases.sentence_runs(source, chance.choice([1, 2, 4])):
                host = chance.choice([other, other, cases.student_essays()[prompt]])
                suspicious, span = cases.inserted(chance.choice(runs), host, chance)
                yield Lesson(prompt, source, suspicious, copied=(span,))


def books() -> Iterator[Lesson]:
    """Neighbouring stretches of one book, half of them with a paragraph in common."""
    chance, size = random.Random(0), STRETCH_PARAGRAPHS
    for work in read_works(corpus_path("books")):
        starts = range(len(work.paragraphs) - 2 * size)
        for start in chance.sample(starts, min(len(starts), STRETCHES_A_BOOK)):
            one, other = (work.paragraphs[at : at + size] for at in (start, start + size))
            if chance.random() < 0.5:
                other.insert(chance.randrange(size), chance.choice(one))
            yield Lesson(None, "\n\n".join(one), "\n\n".join(other)).aligned()


def pan_pairs() -> Iterator[Lesson]:
    """Long web pages on one topic, and what the aligner leaves of their obfuscated passages."""
    for pair in reuse_data.pan_pairs(reuse_data.pan_folder("pan13-train"))[::3]:
        if pair.label != "summary":
            reused = tuple(span for _, span in pair.cases)
            yield Lesson(None, pair.source, pair.suspicious, reused).aligned()


def _essays_by_prompt() -> dict[int, list[tuple[str, str]]]:
    """Three models' essays, each with its rewording if it has one."""
    by_prompt = defaultdict(list)
    for essay in cases.model_essays("train"):
        by_prompt[essay.prompt].append((essay.original, essay.reworded))
    for prompt, essays in by_prompt.items():
        essays.append((cases.chatgpt_essays()[prompt],) * 2)
    return by_prompt
