"""The flags of `verify` on the dev students, from the model alone, which takes seconds."""

import random
from collections.abc import Iterator

import numpy as np

from benchmarks.measure import print_table
from handshift.style.known.likeness import Likeness, shipped_model
from handshift.style.known.verification import judge
from training.datasets import corpus_path
from training.known.texts import read_texts
from training.known.trials import cases, is_long

STRANGERS = 2
#: The most known texts, and the size of the population.
SETTINGS = {"use": ((5, 0), (5, 30), (2, 0), (1, 0)), "seeflex": ((5, 0),)}


def rows(genre: str) -> Iterator[list[object]]:
    texts, model = read_texts(corpus_path(genre), "dev"), shipped_model()
    styles = model.space.styles([model.space.habits.columns(text.prose) for text in texts])
    likeness = Likeness.measured(model.placed(styles))
    for most, size in SETTINGS[genre]:
        honest, ghostwritten = [], []
        for own, known, others in cases(texts, random.Random(0)):
            if len(known) < 2 or not is_long(texts[own]):
                continue
            writers = {texts[row].author for row in others[:STRANGERS]}
            rest = [row for row in others if texts[row].author not in writers][:size]
            sides = [own, *others[:STRANGERS]], known[:most], rest
            found = judge(likeness, *(np.array(side, int) for side in sides))
            first, *strangers = found.score < found.threshold(0.05)
            honest.append(first)
            ghostwritten += strangers
        shares = (f"{np.mean(flags):.1%}" for flags in (ghostwritten, honest))
        yield [f"`{genre}`", most, size, len(honest), *shares]


if __name__ == "__main__":
    header = "", "Known", "Population", "Cases", "Ghostwritten, flagged", "Honest, flagged"
    print_table(header, (row for genre in SETTINGS for row in rows(genre)))
