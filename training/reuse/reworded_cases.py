"""Students' essays with a few sentences put in: reworded from a source, or written apart from it.

Each prompt has an essay by a student, and essays by two language models with their rewordings by
DIPPER. One model's essay is the source. The other model never saw it, so that its sentences show
what a shared subject alone can do.
"""

import json
import lzma
import random
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from handshift.spans import Span
from training.datasets import DATA, corpus_path, read_works

SENTENCES, LEAST_WORDS = 5, 60
#: Training can hold back the prompts that leave one remainder by this.
FOLDS = 4
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+")


class Essay(NamedTuple):
    prompt: int
    writer: str
    original: str
    reworded: str


class Case(NamedTuple):
    prompt: int
    source: str
    suspicious: str
    #: The sentences that were put into the student's essay.
    inserted: Span


def model_essays(split: str) -> list[Essay]:
    with lzma.open(DATA / "reuse/reworded.jsonl.xz", "rt", encoding="utf-8") as lines:
        records = [record for record in map(json.loads, lines) if record["split"] == split]
    return [Essay(*(record[field] for field in Essay._fields)) for record in records]


def student_essays() -> dict[int, str]:
    return _by_prompt(by_chatgpt=False)


def chatgpt_essays() -> dict[int, str]:
    return _by_prompt(by_chatgpt=True)


@cache
def _by_prompt(*, by_chatgpt: bool) -> dict[int, str]:
    return {
        int(work.title.removeprefix("prompt-")): "\n\n".join(work.paragraphs)
        for split in ("train", "dev")
        for work in read_works(corpus_path("students"), split)
        if (work.author == "chatgpt") == by_chatgpt
    }


def reworded_cases(split: str, draws: int = 1) -> list[Case]:
    """Five sentences of the source's rewording."""
    essays = model_essays(split)
    return list(planted([(e.prompt, e.original, e.reworded) for e in essays], draws))


def independent_cases(split: str, draws: int = 1, *, reworded: bool = True) -> list[Case]:
    """Five sentences of the other model's essay on the prompt, reworded or as it wrote them."""
    essays = model_essays(split)
    triples = [
        (essay.prompt, essay.original, other.reworded if reworded else other.original)
        for essay in essays
        for other in essays
        if other.prompt == essay.prompt and other.writer != essay.writer
    ]
    return list(planted(triples, draws))


def planted(
    triples: list[tuple[int, str, str]], draws: int = 1, sentences: int = SENTENCES
) -> Iterator[Case]:
    """For each prompt, source and donor: the donor's sentences in that prompt's student essay."""
    hosts, chance = student_essays(), random.Random(sentences)
    for prompt, source, donor in triples:
        runs = sentence_runs(donor, sentences)
        for passage in chance.sample(runs, min(draws, len(runs))):
            yield Case(prompt, source, *inserted(passage, hosts[prompt], chance))


def split_sentences(text: str) -> list[str]:
    return _BETWEEN_SENTENCES.split(text.strip())


def sentence_runs(text: str, count: int = SENTENCES) -> list[str]:
    """Every run of so many sentences that has enough words."""
    sentences = split_sentences(text)
    runs = (" ".join(sentences[at : at + count]) for at in range(len(sentences) - count + 1))
    return [run for run in runs if len(run.split()) * SENTENCES >= LEAST_WORDS * count]


def inserted(passage: str, host: str, chance: random.Random) -> tuple[str, Span]:
    """Between any two sentences, so that a paragraph break does not give its edges away."""
    at = chance.choice([0, *(gap.end() for gap in _BETWEEN_SENTENCES.finditer(host))])
    return f"{host[:at]}{passage} {host[at:]}", Span(at, at + len(passage))
