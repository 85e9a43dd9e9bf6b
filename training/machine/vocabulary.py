"""Which words say little of a subject.

A subject's words are bursty: a text that has one is far likelier than chance to have it again
(Church and Gale 1995). "Crucial" and "moreover" are not, and "car" and "election" are.
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from handshift.machine.features import Vocabulary, levelled
from handshift.style.prose import Prose

#: The commonest words are grammar, however they cluster.
FUNCTION_WORDS = 150
MOST_BURSTINESS = 0.12
_FEWEST_TEXTS, _FEWEST_TOKENS, _MOST_TOKENS = 12, 250, 500


def choose_vocabulary(proses: Iterable[Prose]) -> Vocabulary:
    having, repeating, texts = Counter[str](), Counter[str](), 0
    for prose in (each for each in proses if len(each.tokens) >= _FEWEST_TOKENS):
        counts = Counter(map(levelled, prose.tokens[:_MOST_TOKENS]))
        having.update(counts.keys())
        repeating.update(word for word, count in counts.items() if count > 1)
        texts += 1
    words = sorted((w for w in having if having[w] >= _FEWEST_TEXTS), key=lambda w: (-having[w], w))
    once, twice = (np.array([counts[word] for word in words]) for counts in (having, repeating))
    share = once / (texts + 1)
    by_chance = 1 + np.log1p(-share) * (1 - share) / share  # Of a Poisson count that is not zero.
    is_even = (twice + 0.4) / (once + 2) - by_chance <= MOST_BURSTINESS
    is_even[:FUNCTION_WORDS] = True
    return Vocabulary(
        [w for w, even in zip(words, is_even, strict=True) if even or not w.isalnum()]
    )
