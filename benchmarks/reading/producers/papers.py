"""Random papers: real prose, with everything that stands in its way on a page."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from benchmarks.reading.essays import Essay, written
from handshift.text.document import BODY, Block
from training.datasets import corpus_path, read_works

# Stands for a tall formula inside a sentence. Whatever is read between its two words is right.
FORMULA = "amounts to FORMULA altogether"
_GENRES = ("micusp", "micusp", "use", "news", "students")
_PLAIN = re.compile(r"""[A-Z][a-z]* (?:[A-Za-z0-9 ,.;:?!'"()%]|(?<=\w)-(?=\w))*[a-z)][.?]"?""")
_ACCENTED = "A naïve señor from Zürich ordered crème brûlée in the café behind the façade."
_LISTINGS = (
    "def waiting(queue, deck):\n    # count the trips that clear the lane\n    trips = 0\n"
    "    while queue > 0:\n        queue = queue - deck\n        trips += 1\n    return trips",
    "for (int i = 0; i < n; i++) {\n    total += weight[i];\n}\nprint(total);",
    "SELECT name, total\nFROM orders\nWHERE total > 100\nORDER BY name;",
)
EQUATIONS = (
    r"\text{mean wait} = \frac{\text{length of queue}}{\text{cars per sailing}} \times t",
    r"E = \sum_{i=1}^{n} \frac{(x_i - \mu)^2}{2\sigma^2} + \log Z",
    r"\text{profit} = \text{price of a ticket} \times \text{tickets sold} - \text{wages}",
    r"y = \alpha + \beta x",
)


@cache
def _works(genre: str, split: str) -> list[list[str]]:
    works = (
        [_curled(text) for text in work.paragraphs if _is_usable(text)]
        for work in islice(read_works(corpus_path(genre), split), 400)
    )
    return [paragraphs for paragraphs in works if len(paragraphs) >= 4]


def _is_usable(text: str) -> bool:
    return 25 < len(text.split()) < 220 and "  " not in text and bool(_PLAIN.fullmatch(text))


def _curled(text: str) -> str:
    text = re.sub(r"(?<![^\s(])'", "‘", re.sub(r'(?<![^\s(])"', "“", text))
    return text.replace('"', "”").replace("'", "’")


def _prose(chance: random.Random, split: str) -> Iterator[str]:
    works = _works(chance.choice(_GENRES), split)
    for work in chance.sample(works, len(works)):
        yield from work


def random_paper(chance: random.Random, split: str) -> Essay:
    """Besides the reader's roles there are `abstract`, `picture` and `wrapped` (a picture)."""
    prose = _prose(chance, split)
    spare = " ".join(islice(prose, 12)).split()

    def phrase(least: int, most: int) -> str:
        start = chance.randrange(len(spare) - most)
        words = " ".join(spare[start : start + chance.randint(least, most)])
        return " ".join(re.sub(r"[^A-Za-z ]", "", words).split()).capitalize() or "Other"

    def paragraph() -> str:
        text = next(prose)
        if "note" in has and chance.random() < 0.25:
            text = text.replace(". ", f".{{{phrase(5, 45)}.}} ", 1)
        if "inline" in has and chance.random() < 0.2:
            text = f"The cost of it {FORMULA}. {text}" if chance.random() < 0.3 else text
            text = text.replace(" the ", f" what {FORMULA} in the ", 1)
        return f"{text} {_ACCENTED}" if chance.random() < 0.03 else text

    def insert(kind: str, number: int) -> Essay:
        caption = phrase(4, 30) + chance.choice([".", ""])
        if kind == "table":
            columns, longest = chance.randint(2, 4), chance.choice([1, 3, 14])
            rows = [[phrase(1, 2) for _ in range(columns)]] + [
                [
                    str(chance.randrange(999)) if longest == 1 and at else phrase(1, longest)
                    for at in range(columns)
                ]
                for _ in range(chance.randint(2, 5))
            ]
            table = [Block(" | ".join(row), "table") for row in rows]
            return [Block(f"Table {number}: {caption}", "caption"), *table]
        if kind == "picture":
            return [Block(phrase(2, 4), kind), Block(f"Figure {number}: {caption}", "caption")]
        if kind == "wrapped":
            return [Block("", kind), Block(f"{paragraph()} {next(prose)}")]
        if kind == "quotation":
            return [Block(f"{paragraph()} One writer puts it thus:"), Block(next(prose), kind)]
        if kind == "item":
            return [Block(f"{phrase(13, 30)}.", kind) for _ in range(3)]
        return [Block(chance.choice(_LISTINGS if kind == "code" else EQUATIONS), kind)]

    kinds = ["table", "picture", "wrapped", "quotation", "item", "code", "formula"]
    inserts = chance.sample(kinds, chance.randint(1, 4))
    has = {each for each in ("note", "inline", "heading", "abstract") if chance.random() < 0.5}
    paper = [Block(phrase(4, 10).title(), "title"), Block("Candidate 5871", "title")]
    paper += [Block(next(prose), "abstract")] * ("abstract" in has)
    for number in range(1, chance.randint(9, 14)):
        if "heading" in has and number % 4 == 1:
            paper.append(Block(phrase(2, 5).title(), "heading"))
        elif number > 1 and chance.random() < 0.45:
            paper += insert(chance.choice(inserts), number)
        paper.append(Block(paragraph()))
    if chance.random() < 0.7:
        paper.append(Block("References", "heading"))
        paper += [block for block in written("bees") if block.role == "reference"]
    return paper


def plain(paper: Essay) -> Essay:
    """The paper with the roles that a reader should find."""
    return [
        block._replace(role=BODY) if block.role in ("abstract", "item") else block
        for block in paper
    ]


def runs(paper: Essay) -> Iterator[tuple[str, list[str]]]:
    """Each block's role and text, with a table, a list or a figure and its caption as one."""
    start = 0
    for end, block in enumerate(paper, 1):
        following = paper[end].role if end < len(paper) else None
        joined = (block.role, following) in (("caption", "table"), ("picture", "caption")) or (
            block.role == following and following in ("table", "item", "reference", "title")
        )
        if not joined:
            role = "table" if block.role == "table" else paper[start].role
            yield role, [each.text for each in paper[start:end]]
            start = end
