"""People's texts and models', from the research data and from a user's own files."""

import json
import lzma
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any
from zlib import crc32

from handshift.machine.features import without_markup
from handshift.style.prose import Prose, read_prose
from training.datasets import DATA, corpus_path, read_works, required, unpacked

HUMAN, CORRECTED = "human", "corrected"
REWRITTEN, PARAPHRASED = "rewritten", "paraphrased"
_BY_MACHINE = ("written", REWRITTEN, PARAPHRASED)
ORIGINS = (HUMAN, CORRECTED, *_BY_MACHINE)
#: The corpora of `authors/` with a text to a work, and the most passages taken of a long work.
_ESSAYS = ("use", "seeflex", "micusp", "news")
_LONG_WORKS = {"stories": 2, "books": 3}
_PASSAGE_WORDS = 700


@dataclass(frozen=True, eq=False)
class Example:
    """Texts of one `group` share a prompt, an original or a writer."""

    corpus: str
    group: str
    origin: str
    paragraphs: list[str]
    model: str | None = None
    proficiency: float | None = None

    @property
    def is_machine(self) -> bool:
        return self.origin in _BY_MACHINE

    @cached_property
    def prose(self) -> Prose:
        return without_markup(read_prose(self.paragraphs))


def read_examples(split: str = "train") -> Iterator[Example]:
    yield from read_file(DATA / "machine/texts.jsonl.xz", split)
    for work in read_works(corpus_path("students"), split):
        origin, model = ("written", "gpt-3.5-turbo") if work.author == "chatgpt" else (HUMAN, None)
        yield Example("students", work.title, origin, work.paragraphs, model)
    for work in read_works(corpus_path("argugpt"), split):
        yield Example("argugpt", work.title, "written", work.paragraphs, work.author)
    for record in _records(DATA / "reuse/reworded.jsonl.xz", split):
        for origin, field in (("written", "original"), (PARAPHRASED, "reworded")):
            paragraphs = record[field].splitlines()
            yield Example("reworded", str(record["prompt"]), origin, paragraphs, record["writer"])
    for corpus in _ESSAYS:
        for work in read_works(corpus_path(corpus), split):
            yield Example(corpus, work.author, HUMAN, work.paragraphs)
    for corpus, most in _LONG_WORKS.items():
        for work in read_works(corpus_path(corpus), split):
            for passage in islice(_passages(work.paragraphs), most):
                yield Example(corpus, work.author, HUMAN, passage)
    for work in read_works(corpus_path("blogs"), split):
        yield from (Example("blogs", work.author, HUMAN, [post]) for post in work.paragraphs)
    # Edited prose and explanations are the people's writing that is most like a chatbot's.
    pages = sorted((unpacked("reuse/pan13-train") / "pan13-train/src").iterdir())
    yield from _texts("web", (page for page in pages if _is_dev(page) == (split == "dev")))
    answers = unpacked("style/pan22") / "pan22/dataset1"
    folder = answers / ("train" if split == "train" else "validation")
    yield from _texts("exchange", sorted(folder.glob("problem-*.txt")))


def read_file(path: Path, split: str = "train") -> Iterator[Example]:
    """JSON Lines with `origin` and `paragraphs`. The other fields of an `Example` are optional."""
    for number, record in enumerate(_records(path, split), 1):
        paragraphs = record.get("paragraphs")
        is_text = isinstance(paragraphs, list) and all(isinstance(p, str) for p in paragraphs)
        if record.get("origin") not in ORIGINS or not is_text:
            raise SystemExit(
                f"{path}: text {number} needs `paragraphs`, a list of strings, and an `origin` "
                f"that is one of {', '.join(ORIGINS)}."
            )
        corpus, group = record.get("corpus", path.name.split(".")[0]), record.get("group", number)
        extras = record.get("model"), record.get("proficiency")
        yield Example(corpus, str(group), record["origin"], paragraphs, *extras)


def _is_dev(page: Path) -> bool:
    return crc32(page.name.encode()) % 5 == 0


def _records(path: Path, split: str) -> Iterator[dict[str, Any]]:
    opener = lzma.open if path.suffix == ".xz" else open
    try:
        with opener(required(path), "rt", encoding="utf-8-sig") as lines:
            records = map(json.loads, filter(str.strip, lines))
            yield from (each for each in records if each.get("split", "train") == split)
    except (ValueError, AttributeError, OSError, lzma.LZMAError) as error:
        raise SystemExit(f"{path}: not JSON Lines with an object a line ({error}).") from error


def _texts(corpus: str, files: Iterable[Path]) -> Iterator[Example]:
    for file in files:
        yield Example(corpus, file.name, HUMAN, file.read_text("utf-8-sig").splitlines())


def _passages(paragraphs: list[str]) -> Iterator[list[str]]:
    passage, words = [], 0
    for paragraph in paragraphs:
        passage.append(paragraph)
        if (words := words + len(paragraph.split())) >= _PASSAGE_WORDS:
            yield passage
            passage, words = [], 0
