"""Build each language's style space, and the calibrations that go with them.

Thresholds must come from authors that a space never saw. So it is also fitted without each third
of the authors, and without each corpus, and calibrated on what was left out.

Weights that lack each corpus are written to the cache, for the frozen evaluation to measure.
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from handshift.models.archive import DATA, Arrays, save_arrays
from handshift.style import calibration, cohort, space
from handshift.style.features import Tally
from training.datasets import KNOWN_CORPORA, LEFT_OUT, MEASURED, corpus_path
from training.known.calibration import fit_calibrations
from training.known.markers import usual_rates
from training.known.passages import Splice, fit_passages, is_new_to_essay_method, splices
from training.known.shelves import trained_shelves, untrained_shelves
from training.known.space import fit_space
from training.known.texts import (
    POSTS,
    Text,
    choose_features,
    language_of_corpus,
    read_texts,
)
from training.known.trials import Trial, trials


class Lessons(NamedTuple):
    """`spaces` has the arrays of each language's space, and of one without each of its corpora."""

    spaces: dict[str, Arrays]
    trials: list[Trial]
    splices: list[Splice]
    usual_rates: Arrays


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=DATA, help="a folder")
    output, lessons = parser.parse_args().output, gather()
    write(lessons, output)
    for corpus in MEASURED:
        write(lessons, LEFT_OUT / corpus, without=corpus)


def gather() -> Lessons:
    by_language = defaultdict(list)
    for corpus in KNOWN_CORPORA:
        by_language[language_of_corpus(corpus)] += read_texts(corpus_path(corpus))
    found = Lessons({}, [], [], usual_rates(by_language["en"]))
    for language, texts in by_language.items():
        for shelf in untrained_shelves(texts):
            found.trials.extend(trials(shelf, Random(len(found.trials))))
        _gather_in_spaces(language, texts, found)
    return found


def _gather_in_spaces(language: str, texts: Sequence[Text], found: Lessons) -> None:
    features, unseen = choose_features(texts[::2], language == "en"), {}
    tallies = {text: Tally.of(text.prose, features.lexicon) for text in texts}
    found.spaces[language] = fit_space(features, texts, list(tallies.values()))
    for shelf, arrays in trained_shelves(texts, features, tallies):
        found.trials.extend(trials(shelf, Random(len(found.trials))))
        if shelf.is_seen:
            unseen |= dict.fromkeys(shelf.texts, shelf.space)
        else:
            found.spaces[shelf.genre] = arrays
    if language == "en":
        found.splices.extend(_splices(unseen))


def write(lessons: Lessons, folder: Path, without: str | None = None) -> None:
    """`without` is a corpus that neither the space nor any calibration is to be fitted to.

    It has still helped to choose the features, and supplied rivals in other corpora's trials.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for language in cohort.LANGUAGES:
        is_lacking = without and language == language_of_corpus(without)
        # A language has no space without its only corpus.
        if arrays := lessons.spaces.get(str(without) if is_lacking else language):
            save_arrays(folder / cohort.weights_of(language).name, *space.FORMAT, arrays)
    arrays = lessons.usual_rates | fit_calibrations(
        [t for t in lessons.trials if t.corpus != without]
    )
    arrays |= fit_passages([each for each in lessons.splices if each.genre != without])
    save_arrays(folder / calibration.WEIGHTS.name, *calibration.FORMAT, arrays)


def _splices(unseen: dict[Text, cohort.Cohort]) -> Iterator[Splice]:
    """`unseen` has a space for each text that never saw its writer."""
    by_genre = defaultdict(list)
    for text in filter(is_new_to_essay_method, unseen):
        by_genre[text.genre].append(text)
    for genre in (each for each in by_genre if each not in (POSTS, "plays")):
        yield from splices(by_genre[genre], unseen.__getitem__)


if __name__ == "__main__":
    main()
