"""Where the research data lies. It is not part of the project; archives unpack into a cache."""

import json
import lzma
import os
import tarfile
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from handshift.models.archive import DATA as SHIPPED

DATA = Path(os.environ.get("HANDSHIFT_DATA", Path(__file__).resolve().parents[2] / "shared/data"))
CACHE = Path(os.environ.get("HANDSHIFT_CACHE", Path.home() / ".cache/handshift"))
#: Has a folder of weights for each corpus, which were trained without it.
LEFT_OUT = CACHE / "left-out"
STUDENT_GENRES = ("use", "seeflex", "micusp")
GENRES = ("books", "blogs", "stories", "news", "students")
NOVELS = tuple(f"novels-{language}" for language in ("es", "de", "fr", "pl", "ru"))
#: The corpora that teach the style spaces and their calibrations.
KNOWN_CORPORA = (*STUDENT_GENRES, "news", "books", "plays", "blogs", "cows", *NOVELS)
#: The corpora whose `dev` authors the frozen evaluation verifies.
MEASURED = "use", "seeflex", "micusp", "news", "books", "plays", "cows", "novels-fr", "novels-pl"
#: And those in whose texts it has the essay method find a passage.
ESSAY_CORPORA = "use", "micusp", "seeflex", "news", "blogs", "books"


@dataclass(frozen=True)
class Work:
    genre: str
    author: str
    title: str
    paragraphs: list[str]
    prompt: str | None = None
    #: A teacher's version of the paragraphs.
    corrected: list[str] | None = None


def required(path: Path) -> Path:
    """Ends the program with one line if the data is not there."""
    if not path.exists():
        raise SystemExit(
            f"{path}: not there. Set HANDSHIFT_DATA to the folder of research data that has it."
        )
    return path


def unpacked(name: str) -> Path:
    """The folder that holds the contents of `DATA/<name>.tar.xz`, such as `style/mixed`."""
    folder = CACHE / Path(name).name
    if not folder.exists():
        archive_path = required(DATA / f"{name}.tar.xz")
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=CACHE))
        with tarfile.open(archive_path) as archive:
            archive.extractall(draft, filter="data")
        with suppress(OSError):  # Another process got there first.
            draft.rename(folder)
    return folder


def corpus_path(genre: str) -> Path:
    return DATA / "authors" / f"{genre}.jsonl.xz"


def read_works(path: Path, split: str = "train") -> Iterator[Work]:
    """The works of one split of a corpus in JSON Lines, whose file name gives the genre.

    A line has `author` and `paragraphs`, and may have `work`, `prompt` and `split` (or `train`).
    """
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(required(path), "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            if record.get("split", "train") == split:
                genre = path.name.split(".")[0]
                title, prompt = record.get("work", ""), record.get("prompt") or None
                paragraphs, corrected = record["paragraphs"], record.get("corrected")
                yield Work(genre, record["author"], title, paragraphs, prompt, corrected)


def corpus_arguments(description: str | None, output: str, *genres: str) -> ArgumentParser:
    """The options that every training script takes: what to learn from, and where to write."""
    parser = ArgumentParser(description=description)
    parser.add_argument(
        "corpora",
        nargs="*",
        type=Path,
        default=[corpus_path(genre) for genre in genres or GENRES],
        help="JSON Lines files with `author` and `paragraphs`, one file a genre",
    )
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED / output)
    return parser
