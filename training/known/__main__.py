"""Build each language's style space, and the calibrations that go with them.

Thresholds must come from authors that a space never saw. So it is also fitted without each third
of the authors, and without each corpus, and calibrated on what was left out.
"""

from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from handshift.models.archive import DATA, Arrays, save_arrays
from handshift.style import calibration, space
from handshift.style.features import Tally
from handshift.style.scoring import Evidence
from training.datasets import corpus_path, required
from training.known.calibration import fit_calibration
from training.known.markers import usual_rates
from training.known.passages import Splice, fit_passages, is_new_to_essay_method, splices
from training.known.shelves import shelves
from training.known.space import fit_space
from training.known.texts import POSTS, SAY, Text, choose_features, language_of_corpus, read_texts
from training.known.trials import Trial, trials

CORPORA = (
    "use", "seeflex", "micusp", "news", "books", "plays", "blogs", "cows",
    "novels-es", "novels-de", "novels-fr", "novels-pl", "novels-ru",
)  # fmt: skip
#: Trials a little past the widest gap in kind steady the fit near it.
_WIDEST_GAP = 1.5


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=DATA, help="a folder")
    options = parser.parse_args()
    by_language = defaultdict(list)
    for genre in CORPORA:
        by_language[language_of_corpus(genre)] += read_texts(required(corpus_path(genre)))
    arrays: Arrays = usual_rates(by_language["en"])
    found: list[Trial] = []
    for language, texts in by_language.items():
        features, unseen = choose_features(texts[::2], language == "en"), {}
        for number, shelf in enumerate(shelves(texts, features, language in space.LANGUAGES)):
            found += trials(shelf, Random(number))
            unseen |= dict.fromkeys(shelf.texts if shelf.is_familiar else (), shelf.space)
        if language == "en":
            arrays |= fit_passages(list(_splices(unseen)))
        if language in space.LANGUAGES:
            fitted = fit_space(
                features, texts, [Tally.of(t.prose, features.lexicon) for t in texts]
            )
            save_arrays(options.output / space.weights_of(language).name, *space.FORMAT, fitted)
    arrays |= calibrations(found)
    save_arrays(options.output / calibration.WEIGHTS.name, *calibration.FORMAT, arrays)


def calibrations(found: Sequence[Trial]) -> Arrays:
    """Students' corpora count for most, except without a space, which serves any language."""
    arrays: Arrays = {}
    for name in dict.fromkeys(each.calibration for each in found):
        ours = [t for t in found if t.calibration == name and t.kind_gap <= _WIDEST_GAP]
        sizes = Counter((t.genre, t.is_familiar) for t in found if t.calibration == name)
        power = 0 if name.startswith("untrained") else 2
        say = np.array([SAY.get(t.genre, 1) ** power / sizes[t.genre, t.is_familiar] for t in ours])
        evidence = Evidence(*map(np.concatenate, zip(*(t.evidence for t in ours), strict=True)))
        arrays |= fit_calibration(evidence, np.array([t.is_own for t in ours]), say).arrays(name)
    return arrays


def _splices(unseen: dict[Text, space.StyleSpace]) -> Iterator[Splice]:
    """`unseen` has a space for each text that never saw its writer."""
    by_genre = defaultdict(list)
    for text in filter(is_new_to_essay_method, unseen):
        by_genre[text.genre].append(text)
    for genre in (each for each in by_genre if each not in (POSTS, "plays")):
        yield from splices(by_genre[genre], unseen.__getitem__)


if __name__ == "__main__":
    main()
