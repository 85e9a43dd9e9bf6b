"""How many essays give exactly their body paragraphs, in random layouts saved by LibreOffice."""

import argparse
import random
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from benchmarks.measure import print_table
from benchmarks.reading.essays import Essay, body_of, from_books, written
from benchmarks.reading.layouts import random_layout, save
from handshift.readers import read


def score(essays: list[Essay], extension: str, chance: random.Random) -> tuple[str, str, str]:
    documents = {str(number): (essay, random_layout(chance)) for number, essay in enumerate(essays)}
    exact = right = expected = stray = words = 0
    with tempfile.TemporaryDirectory() as folder:
        save(documents, [extension], Path(folder))
        for name, (essay, _) in documents.items():
            truth = body_of(essay)
            found = [paragraph.text for paragraph in read(Path(folder, f"{name}.{extension}")).body]
            exact += found == truth
            right += (Counter(found) & Counter(truth)).total()
            expected += len(truth)
            true_words, found_words = (Counter(" ".join(each).split()) for each in (truth, found))
            stray += (found_words - true_words).total() + (true_words - found_words).total()
            words += true_words.total()
    return f"{exact} of {len(essays)}", f"{right / expected:.1%}", f"{stray / words:.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2026)
    seed = parser.parse_args().seed
    chance = random.Random(seed)
    sets = {
        "written": [written("bees"), written("ferry")] * 30,
        "from books": list(islice(from_books(seed), 60)),
    }
    rows = (
        (extension, name, *score(essays if extension == "pdf" else essays[:20], extension, chance))
        for extension in ("pdf", "docx", "odt", "rtf", "html")
        for name, essays in sets.items()
    )
    print_table(["Format", "Essays", "Exact essays", "Exact paragraphs", "Words wrong"], rows)


if __name__ == "__main__":
    main()
