"""Build what the word linker knows of English words: vectors, lemmas and synonyms.

python -m training.reuse.word_vectors [--words FILE]

The vectors are all-MiniLM-L6-v2's for each word alone, cut down by principal components. The
synonyms are WordNet's, as listed in SentiWordNet.
"""

import argparse
from collections.abc import Mapping
from itertools import permutations
from pathlib import Path

import numpy as np
import simplemma
import wordfreq
from sentence_transformers import SentenceTransformer

from handshift.models.archive import Floats, Integers, pack_words, save_arrays
from handshift.reuse.compare import relations
from handshift.reuse.matching.vectors import VECTORS, VECTORS_FORMAT
from training.datasets import unpacked

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORD_COUNT, DIMENSIONS = 30_000, 96


def small_vectors(words: list[str]) -> Integers:
    vectors: Floats = SentenceTransformer(ENCODER).encode(words, batch_size=512)
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, ::-1][:, :DIMENSIONS]
    return np.rint(vectors / np.abs(vectors).max(axis=1, keepdims=True) * 31).astype(np.int8)


def synonym_pairs(rows: Mapping[str, int]) -> Integers:
    """Pairs of rows in one synset, as `relations.pair_keys`, sorted."""
    pairs = set()
    listing = unpacked("words") / "words/SentiWordNet_3.0.0.txt"
    for line in listing.read_text(encoding="utf-8").splitlines():
        if line[:2] in ("a\t", "n\t", "r\t", "v\t"):
            members = (term.rpartition("#")[0] for term in line.split("\t")[4].split())
            pairs.update(permutations([rows[word] for word in members if word in rows], 2))
    return np.sort(relations.pair_keys(*np.array(sorted(pairs)).T))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=Path, help="your own vocabulary, one word a line")
    parser.add_argument("--output", type=Path, default=VECTORS)
    options = parser.parse_args()
    listed = (
        options.words.read_text("utf-8").lower().split()
        if options.words
        else wordfreq.iter_wordlist("en")
    )
    words = list(dict.fromkeys(word for word in listed if word.isascii() and word.isalnum()))[
        :WORD_COUNT
    ]
    rows = {word: row for row, word in enumerate(words, 1)}
    lemmas = [rows.get(simplemma.lemmatize(word, "en").lower(), rows[word]) for word in words]
    arrays = {
        "words": pack_words(words),
        "vectors": np.vstack([np.zeros(DIMENSIONS, np.int8), small_vectors(words)]),
        "lemmas": np.array([0, *lemmas], np.int32),
        "synonyms": synonym_pairs(rows),
    }
    save_arrays(options.output, *VECTORS_FORMAT, arrays)


if __name__ == "__main__":
    main()
