import numpy as np

from handshift.style.familiarity import Corpora, is_familiar
from handshift.style.space import unit


def test_texts_are_familiar_only_if_they_are_typical_of_a_narrow_corpus():
    chance = np.random.default_rng(0)
    narrow, broad, unseen = chance.normal(size=(3, 400))

    def texts(kind, count):
        return unit(0.6 * kind + chance.normal(size=(count, 400)))

    cohort = np.vstack([texts(narrow, 60), texts(broad, 60)])
    members, lengths = np.eye(2, dtype=int).repeat(60, axis=0), chance.integers(400, 900, 120)
    corpora = Corpora(cohort @ cohort.T, lengths, members, np.array([0, 1]))

    def passes(kind):
        return is_familiar(corpora.misfit(texts(kind, 6) @ cohort.T, np.full(6, 600)))

    assert sum(passes(narrow) for _ in range(20)) >= 16
    assert not any(passes(kind) for kind in (broad, unseen, (narrow + unseen) / 2**0.5))
