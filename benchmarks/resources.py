"""Check the tagger on the GUM test set, and the formality lexicon on near-synonym pairs."""

from pathlib import Path

import numpy as np

from benchmarks.measure import print_table
from handshift.languages.english.lexicon import column, web_counts, word_rows
from handshift.languages.english.tagger import tag
from training.datasets import unpacked


def tagger_accuracy(folder: Path) -> float:
    """The share of GUM's tokens, punctuation included, that get their Penn tag."""
    lines = (folder / "en_gum-ud-test.conllu").read_text(encoding="utf-8").splitlines()
    rows = [fields for fields in (line.split("\t") for line in lines) if fields[0].isdigit()]
    tags = tag([fields[1] for fields in rows])
    return float(np.mean([found == fields[4] for found, fields in zip(tags, rows, strict=True)]))


def near_synonyms(folder: Path) -> tuple[list[str], list[str]]:
    """The informal and the formal word of each pair."""
    lines = (folder / "ctrw-pairs.txt").read_text(encoding="utf-8").lower().splitlines()
    pairs = [line.strip().split("/") for line in lines if line.strip()]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def formality_accuracy(folder: Path) -> float:
    """The share of pairs in the right order. A tie counts as wrong."""
    informal, formal = (column("formality")[word_rows(side)] for side in near_synonyms(folder))
    return float(np.mean(formal > informal))


def main() -> None:
    folder = unpacked("words") / "words"
    informal, formal = map(web_counts, near_synonyms(folder))
    print_table(
        ["Check", "Right"],
        [
            ["Penn tags on the GUM test set", f"{tagger_accuracy(folder):.1%}"],
            ["Formality order of 399 near-synonym pairs", f"{formality_accuracy(folder):.1%}"],
            ["The same, by calling the rarer word formal", f"{np.mean(formal < informal):.1%}"],
        ],
    )


if __name__ == "__main__":
    main()
