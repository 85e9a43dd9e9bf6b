"""One essay against five from the command line, and a class of 200 with five known essays each."""

from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import HANDSHIFT, command_cost, cpu_seconds
from handshift.api.verify import verify_class
from handshift.classroom.known import Case
from handshift.text.document import Block, Document
from training.datasets import corpus_path, read_works

STUDENTS, KNOWN = 200, 5


def main() -> None:
    essays = [work.paragraphs for work in read_works(corpus_path("use"))]
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.txt") for number in range(1 + KNOWN)]
        for path, paragraphs in zip(paths, essays, strict=False):
            path.write_text("\n\n".join(paragraphs), encoding="utf-8")
        print(command_cost(*HANDSHIFT, "verify", paths[0], "--known", *paths[1:], runs=3))
    # There are too few essays, so some are known texts twice. Each use is measured afresh.
    documents = (Document.from_blocks(map(Block, each)) for each in essays + essays[STUDENTS:])
    asked = list(islice(documents, STUDENTS))
    cases = [Case(each, list(islice(documents, KNOWN))) for each in asked]
    print(f"A class of {STUDENTS}: {cpu_seconds(lambda: verify_class(cases)):.1f} CPU-seconds")


if __name__ == "__main__":
    main()
