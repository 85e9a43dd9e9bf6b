"""Build author-space.npz and author-model.npz.

Thresholds must come from authors that the space never saw. So it is also fitted without each third
of the authors, and without each corpus of students, and calibrated on what was left out.
"""

import pickle
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from zlib import crc32

from handshift.models.archive import DATA, Arrays, save_arrays
from handshift.style.known import likeness
from handshift.style.represent import author_space
from training.datasets import CACHE, GENRES, STUDENT_GENRES, corpus_path
from training.known.calibration import fit_calibration
from training.known.impostors import NOVEL_GENRES, Shelf, impostor_trials
from training.known.lineups import Lineup, fit_lineups, lineups
from training.known.passages import Splice, fit_passages, is_new_to_essay_method, splices
from training.known.space import Windows, fit_space
from training.known.tables import choose_cohort, usual_rates
from training.known.texts import POSTS, Text, choose_habits, read_texts
from training.known.trials import TRIALS_FILE, Trials, english_trials

FOLDS, MOST_POSTS = 3, 300
#: Too few of these corpora's authors have a second work, or it is a language model's.
NO_TRIALS = ("stories", "students")
IMPOSTOR_TRIALS = {"use": 350, "seeflex": 300, "micusp": 100} | dict.fromkeys(NOVEL_GENRES, 130)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    everything = [corpus_path(genre) for genre in (*STUDENT_GENRES, *GENRES, *NOVEL_GENRES)]
    parser.add_argument("corpora", nargs="*", type=Path, default=everything, help="JSON Lines")
    parser.add_argument("-o", "--output", type=Path, default=DATA, help="a folder")
    options = parser.parse_args()
    corpora = {path.name.split(".")[0]: path for path in options.corpora}
    texts = [
        t for genre in corpora if genre not in NOVEL_GENRES for t in read_texts(corpora[genre])
    ]
    windows = Windows.of(texts, choose_habits(texts))
    parts, examples, choices = _cross_fit(texts, windows)
    counts = {g: n for g, n in IMPOSTOR_TRIALS.items() if g in corpora} or dict.fromkeys(
        corpora, 130
    )
    for genre, count in counts.items():
        parts["impostors"] += impostor_trials(Shelf(corpora[genre]), count)
    trials = {setting: Trials.joined(each) for setting, each in parts.items()}
    arrays: Arrays = choose_cohort(windows) | usual_rates(texts) | fit_passages(examples)
    arrays |= fit_lineups(choices)
    for setting, each in trials.items():
        arrays |= fit_calibration(each).arrays(setting)
    save_arrays(options.output / likeness.WEIGHTS.name, *likeness.FORMAT, arrays)
    save_arrays(
        options.output / author_space.WEIGHTS.name, *author_space.FORMAT, fit_space(windows)
    )
    if options.output == DATA:
        CACHE.mkdir(parents=True, exist_ok=True)
        TRIALS_FILE.write_bytes(pickle.dumps(trials))


def _cross_fit(
    texts: Sequence[Text], windows: Windows
) -> tuple[dict[str, list[Trials]], list[Splice], list[Lineup]]:
    trials, examples, choices = defaultdict(list), [], []
    genres = [genre for genre in dict.fromkeys(t.genre for t in texts) if genre not in NO_TRIALS]
    models: dict[Text, likeness.AuthorModel] = {}
    for left_out, unfamiliar in _left_out(texts):
        seen = windows.only(set(texts).difference(left_out))
        space = author_space.AuthorSpace.of(fit_space(seen))
        model = likeness.AuthorModel(space, choose_cohort(seen))
        for genre in genres:
            held = [t for t in left_out if t.genre == genre][
                : MOST_POSTS if genre == POSTS else None
            ]
            for setting, each in english_trials(held, model, unfamiliar) if held else ():
                trials[setting].append(each)
            if held and not unfamiliar:
                styles = space.styles([space.habits.columns(text.prose) for text in held])
                choices += lineups(held, model.placed(styles))
        if not unfamiliar:
            models |= dict.fromkeys(left_out, model)
    for genre in genres:
        new = [text for text in texts if text.genre == genre and is_new_to_essay_method(text)]
        if new and genre != POSTS:
            examples += splices(new, models.__getitem__)
    return trials, examples, choices


def _left_out(texts: Sequence[Text]) -> Iterator[tuple[list[Text], bool]]:
    """Texts to fit without, and whether they are the whole of their kind."""
    for fold in range(FOLDS):
        yield [text for text in texts if crc32(text.author.encode()) % FOLDS == fold], False
    for genre in STUDENT_GENRES:
        if 0 < len(whole := [text for text in texts if text.genre == genre]) < len(texts):
            yield whole, True


if __name__ == "__main__":
    main()
