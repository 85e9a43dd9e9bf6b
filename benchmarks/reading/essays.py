"""Essays whose paragraphs and roles are known. A footnote stands in braces at its place."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from handshift.text.document import BODY, Block
from training.datasets import corpus_path, read_works

Essay = list[Block]

FOOTNOTE = re.compile(r"\{(.*?)\}")


def written(name: str) -> Essay:
    """One of the two model-written essays beside this file."""
    lines = Path(__file__).with_name(f"{name}.essay").read_text(encoding="utf-8").splitlines()
    return [Block(text, role) for role, text in (line.split("\t") for line in lines)]


def body_of(essay: Essay) -> list[str]:
    return [FOOTNOTE.sub("", block.text) for block in essay if block.role == BODY]


def from_books(seed: int) -> Iterator[Essay]:
    """The written essays, with each body paragraph replaced by two from a book."""
    chance = random.Random(seed)
    for number, work in enumerate(read_works(corpus_path("books"))):
        usable = [
            text
            for text in work.paragraphs
            if 8 < len(text.split()) < 250 and re.fullmatch(r'"?[A-Z][^{}\[\]_*|]*[.!?]"?', text)
        ]
        if len(usable) < 100 or number % 3:
            continue
        passages = iter(usable[chance.randrange(20, len(usable) - 30) :])
        essay = []
        for block in written(("bees", "ferry")[number % 2]):
            if block.role != BODY:
                essay.append(block)
                continue
            note = FOOTNOTE.search(block.text)
            essay += [Block(next(passages) + (note[0] if note else "")), Block(next(passages))]
        yield essay
