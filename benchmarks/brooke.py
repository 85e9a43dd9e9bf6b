"""Brooke and Hirst's Table 1, on texts mixed by their recipes from the same four authors."""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from benchmarks.measure import print_table
from handshift.corpora.recipes import MixedText, Recipe, mixed_texts
from handshift.corpora.style_layout import read_labelled
from handshift.metrics.bcubed import BCubed, bcubed, mean_bcubed
from handshift.style.prose import read_prose
from handshift.style.represent.features import feature_sums
from handshift.style.segment import brooke
from training.datasets import corpus_path, read_works, unpacked

RECIPES: tuple[Recipe, ...] = ("multi", "insertion")
RANDOM_TRIALS = 50
DISTANCES = {
    "Individual paragraph": "paragraphs",
    "Combined span": "combined",
    "Combined span with expected adjustment": "corrected",
}
PAPER = {
    "Random baseline": ((0.411, 0.378, 0.386), (0.754, 0.694, 0.704)),
    "Individual paragraph": ((0.589, 0.620, 0.582), (0.818, 0.969, 0.879)),
    "Combined span": ((0.426, 0.794, 0.543), (0.749, 0.923, 0.818)),
    "Combined span with expected adjustment": ((0.533, 0.871, 0.645), (0.905, 0.866, 0.879)),
}


def random_guess(recipe: Recipe, length: int, chance: Random) -> list[int]:
    """Any of four authors for each paragraph, or any one passage."""
    if recipe == "multi":
        return chance.choices(range(brooke.MAX_AUTHORS), k=length)
    start, end = sorted(chance.sample(range(length), 2))
    return [int(start < place <= end) for place in range(length)]


def score_texts(
    texts: Sequence[MixedText[str]], recipe: Recipe
) -> tuple[dict[str, list[BCubed]], float]:
    """Each row's score on each text, and the share of texts given more than two authors."""
    chance, scores, many = Random(0), defaultdict(list), []
    search: Callable[..., np.ndarray] = (
        brooke.find_groups if recipe == "multi" else brooke.find_insertion
    )
    for text in texts:
        truth, length = text.authors, len(text.authors)
        guesses = (random_guess(recipe, length, chance) for _ in range(RANDOM_TRIALS))
        scores["Random baseline"].append(mean_bcubed(bcubed(truth, guess) for guess in guesses))
        scores["Everything is one author"].append(bcubed(truth, [0] * length))
        prose = read_prose(text.paragraphs, everything=True)
        sums = feature_sums(prose).standardised()
        for row, distance in DISTANCES.items():
            labels = search(sums, np.diff(prose.bounds), distance).tolist()
            scores[row].append(bcubed(truth, labels))
        many.append(len(set(labels)) > 2)
    return scores, float(np.mean(many))


def cell(values: Sequence[float]) -> str:
    """The mean, with the half-width of its 95% confidence interval."""
    return f"{np.mean(values):.3f} ± {1.96 * np.std(values, ddof=1) / np.sqrt(len(values)):.3f}"


def report(title: str, texts: Sequence[MixedText[str]], recipe: Recipe) -> None:
    scores, many = score_texts(texts, recipe)
    print(f"{title}, {recipe}: {len(texts)} texts, {many:.0%} given over two authors\n")
    rows = []
    for row, found in scores.items():
        printed = PAPER[row][RECIPES.index(recipe)] if row in PAPER else ()
        columns = zip(*found, strict=True)
        rows.append([row, *map(cell, columns), " / ".join(f"{value:.3f}" for value in printed)])
    print_table(["Method", "Precision", "Recall", "F", "Paper's P / R / F"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=300)
    parser.add_argument("--fewest-words", type=int, default=30, help="in a paragraph")
    options = parser.parse_args()
    library = defaultdict(list)
    for work in read_works(corpus_path("four-authors"), "test"):
        kept = [text for text in work.paragraphs if len(text.split()) >= options.fewest_words]
        library[work.author].append(kept)
    for recipe in RECIPES:
        report("four-authors", list(mixed_texts(library, recipe, options.texts)), recipe)
    for recipe in RECIPES:
        labelled, _ = read_labelled(unpacked("style/mixed") / f"mixed/paper-{recipe}")
        texts = [MixedText(problem.units, truth.paragraph_authors) for problem, truth in labelled]
        report("mixed/paper", texts, recipe)


if __name__ == "__main__":
    main()
