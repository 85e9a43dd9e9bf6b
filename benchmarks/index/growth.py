"""Building, size and search as one index grows from 1,000 sources to 100,000.

The sources are stretches of real prose. At each size, the essays that a paraphrasing model reworded
are added last, which is the worst place for them, and are taken out again afterwards.
"""

import argparse
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import median
from zlib import crc32

from benchmarks.measure import HANDSHIFT, command_cost, cpu_seconds, print_table
from handshift import find_reuse, read
from handshift.api.index import list_index, remove_from_index
from handshift.api.sources import SourcesOf
from handshift.reuse.matching.fingerprints import fingerprint
from handshift.store.library import Library, open_indexes
from handshift.text.words import split_words
from training.datasets import corpus_path, read_works
from training.reuse.reworded_cases import model_essays, reworded_cases

SOURCE_WORDS, ESSAY_WORDS, BORROWED_WORDS = 400, 1500, 150
ESSAYS, REWORDED_ESSAYS = 7, 150
GENRES = ("argugpt", "use", "micusp", "news", "stories", "books", "blogs", "novels-en")
PAGE_BYTES = 4096
# A few stretches of blogs are refused as not being text, which makes the exit status 1.
WHATEVER_THE_STATUS = "sh", "-c", '"$@" || true', "sh"


def stretches(genres: Iterable[str], split: str, length: int) -> Iterator[str]:
    """Each ends with the paragraph that brings it to so many words."""
    for genre in genres:
        paragraphs, words = [], 0
        for work in read_works(corpus_path(genre), split):
            for paragraph in work.paragraphs:
                paragraphs.append(paragraph)
                words += len(paragraph.split())
                if words >= length:
                    yield "\n\n".join(paragraphs)
                    paragraphs, words = [], 0


def write_texts(folder: Path, texts: Iterable[str]) -> list[Path]:
    folder.mkdir()
    paths = []
    for number, text in enumerate(texts):
        paths.append(folder / f"{number:06}.txt")
        paths[-1].write_text(text, encoding="utf-8")
    return paths


def search_seconds(essay: Path, lender: Path, index: Path) -> float:
    """From the essay's file to its passages, in a process that has started."""
    found = set()

    def search() -> None:
        document = read(essay)
        passages = find_reuse(document, SourcesOf(document, [index])).passages
        found.update(passage.matched_file for passage in passages)

    seconds = cpu_seconds(search)
    if str(lender) not in found:
        print(f"{essay}: its passage from {lender} was not found")
    return seconds


def reworded_share_kept(index: Path, originals: dict[str, Path]) -> float:
    cases = reworded_cases("dev")[:REWORDED_ESSAYS]
    kept = 0
    with open_indexes([index]) as (indexes, _):
        for case in cases:
            (chosen,) = Library(indexes).search([fingerprint(split_words(case.suspicious))])
            kept += str(originals[case.source]) in {entry.name for entry in chosen}
    return kept / len(cases)


def page_sums(index: Path) -> set[tuple[int, int]]:
    with index.open("rb") as file:
        return set(enumerate(map(crc32, iter(lambda: file.read(PAGE_BYTES), b""))))


def measure(folder: Path, sizes: list[int]) -> None:
    index = folder / "library.idx"
    texts = chain(
        stretches(GENRES, "train", SOURCE_WORDS), stretches(GENRES[3:], "dev", SOURCE_WORDS)
    )
    models = [essay.original for essay in model_essays("dev")]
    originals = dict(zip(models, write_texts(folder / "originals", models), strict=True))
    hosts = list(islice(stretches(["micusp"], "dev", ESSAY_WORDS), ESSAYS))
    building, searching, cpu, count = [], [], 0.0, 0
    for size in sizes:
        added = write_texts(folder / f"to-{size}", islice(texts, size - count))
        cost = command_cost(
            *WHATEVER_THE_STATUS, *HANDSHIFT, "index", added[0].parent, "-o", index, "--jobs", 2
        )
        cpu, count, entries = cpu + cost.cpu_seconds, size, list_index(index)
        megabytes, before = index.stat().st_size / 1e6, page_sums(index)
        command_cost(*HANDSHIFT, "index", originals[models[0]], "-o", index)
        building.append((
            f"{len(entries):,}", f"{sum(entry.words or 0 for entry in entries) / 1e6:.1f} M",
            f"{cpu:.0f} s", f"{cost.megabytes:.0f} MB", f"{megabytes:.0f} MB",
            f"{len(page_sums(index) - before) * PAGE_BYTES / 1e3:.0f} kB",
        ))  # fmt: skip
        lenders = added[-ESSAYS:]
        borrowed = (" ".join(p.read_text("utf-8").split()[:BORROWED_WORDS]) for p in lenders)
        essays = write_texts(folder / f"essays-{size}", map("{}\n\n{}".format, hosts, borrowed))
        search_seconds(essays[0], lenders[0], index)  # Loads the models.
        times = [search_seconds(*pair, index) for pair in zip(essays, lenders, strict=True)]
        whole = command_cost(*HANDSHIFT, "reuse", essays[0], "--sources", index)
        command_cost(*HANDSHIFT, "index", folder / "originals", "-o", index)
        searching.append((
            f"{len(entries):,}", f"{median(times):.2f} s", f"{max(times):.2f} s",
            f"{whole.cpu_seconds:.1f} s", f"{whole.megabytes:.0f} MB",
            f"{reworded_share_kept(index, originals):.1%}",
        ))  # fmt: skip
        remove_from_index(index, [str(folder / "originals")])
        print_table(
            ("Sources", "Words", "Building", "Memory", "File", "One more rewrites"), building
        )
        print_table(
            ("Sources", "Median", "Slowest", "Command", "Memory", "Reworded kept"), searching
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[1000, 10_000, 100_000])
    parser.add_argument("--folder", type=Path, help="an empty folder in which to leave the files")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.folder or Path(scratch), options.sizes)


if __name__ == "__main__":
    main()
