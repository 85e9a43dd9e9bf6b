"""Trials whose answer is known: a writer's own text, and strangers' on the same prompt."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from math import exp, log

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from handshift.languages.english.tagger import TAGS
from handshift.models.archive import Floats, Integers
from handshift.style.known.evidence import FEWEST_OTHERS, Evidence, weigh
from handshift.style.known.likeness import AuthorModel, Likeness
from training.datasets import CACHE
from training.known.texts import Text

#: Where training leaves its trials for the benchmark's cross-validation.
TRIALS_FILE = CACHE / "known-trials.pickle"
CASE_WORDS, SHORTEST_CUT = 250, 150
STRANGERS = 4
VARIED_TRIALS = 2
_IS_NOUN = np.isin(TAGS, ["NN", "NNS", "NNP"])
_NO_ONE = np.zeros(0, int)


@dataclass(frozen=True)
class Trials:
    """A row a questioned text. A standard trial has 2 to 5 known texts, and all texts whole."""

    terms: Floats
    circumstances: Floats
    is_own: NDArray[np.bool_]
    is_standard: NDArray[np.bool_]
    genre: NDArray[np.str_]
    #: Whether the author space was fitted without any text of this genre.
    is_unfamiliar: NDArray[np.bool_]

    @classmethod
    def of(cls, evidence: Evidence, genre: str, standard: bool, unfamiliar: bool) -> "Trials":
        """The first questioned text is the writer's own."""
        count = len(evidence.terms)
        labels = (np.full(count, label) for label in (standard, genre, unfamiliar))
        return cls(evidence.terms, evidence.circumstances, np.arange(count) == 0, *labels)

    @classmethod
    def joined(cls, parts: Sequence["Trials"]) -> "Trials":
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def __getitem__(self, rows: NDArray[np.bool_]) -> "Trials":
        return Trials(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def evidence(self) -> Evidence:
        return Evidence("", self.terms, self.circumstances)


def english_trials(
    texts: Sequence[Text], model: AuthorModel, unfamiliar: bool
) -> Iterator[tuple[str, Trials]]:
    """Each with its setting. The texts are of one genre, by authors that the model never saw."""
    chance = random.Random(0)
    columns = [model.space.habits.columns(text.prose) for text in texts]
    # Row `n + len(texts)` is a shorter stretch of text `n`.
    styles = model.space.styles(columns + [_cut(each, chance) for each in columns])
    likeness = Likeness.measured(model.placed(styles))
    topics = topic_similarity(texts)
    for own, known, others in cases(texts, chance):
        plans = [(5, STRANGERS, 30, 0, 0)] * (len(known) > 1 and is_long(texts[own]))
        standard = len(plans)
        for _ in range(VARIED_TRIALS):
            sizes = chance.choice([1, 1, 2, 3, 5, 12]), 2, chance.choice([4, 8, 15, 30, 60])
            plans.append((*sizes, *(len(texts) * (chance.random() < p) for p in (0.5, 0.3))))
        for number, (works, strangers, size, asked_cut, known_cut) in enumerate(plans):
            chance.shuffle(known)
            chance.shuffle(others)
            if number >= standard and not texts[own].prompt:
                # With no prompt to share, a stranger is one who writes on the same sort of thing.
                others.sort(key=lambda row: -topics[own, row])
            asked = [own, *others[:strangers]]
            writers = {texts[row].author for row in asked}
            rest = np.array([row for row in others if texts[row].author not in writers][:size], int)
            rows = np.array(asked) + asked_cut, np.array(known[:works]) + known_cut
            for population in [_NO_ONE] + [rest] * (len(rest) >= FEWEST_OTHERS):
                evidence = weigh(likeness, *rows, population)
                trials = Trials.of(evidence, texts[own].genre, number < standard, unfamiliar)
                yield evidence.setting, trials


def cases(
    texts: Sequence[Text], chance: random.Random
) -> Iterator[tuple[int, list[int], list[int]]]:
    """Each text, its writer's other texts, and other people's on its prompt, shuffled."""
    by_author, by_prompt = defaultdict(list), defaultdict(list)
    for row, text in enumerate(texts):
        by_author[text.author].append(row)
        if is_long(text):
            by_prompt[text.prompt].append(row)
    for row, text in enumerate(texts):
        known = [other for other in by_author[text.author] if other != row]
        others = [other for other in by_prompt[text.prompt] if texts[other].author != text.author]
        if known and others:
            yield row, chance.sample(known, len(known)), chance.sample(others, len(others))


def topic_similarity(texts: Sequence[Text]) -> Floats:
    """The cosine between each two texts' nouns."""
    nouns = (
        [text.prose.tokens[at].strip().lower() for at in np.flatnonzero(_IS_NOUN[text.prose.tags])]
        for text in texts
    )
    table = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(nouns)
    return (table @ table.T).toarray()


def is_long(text: Text) -> bool:
    return bool(text.prose.is_word.sum() >= CASE_WORDS)


def _cut(columns: Integers, chance: random.Random) -> Integers:
    size = int(exp(chance.uniform(log(SHORTEST_CUT), log(max(len(columns), SHORTEST_CUT)))))
    start = chance.randrange(max(1, len(columns) - size))
    return columns[start : start + size]
