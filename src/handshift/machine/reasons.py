"""The wording that weighs most towards a flag, which a reader can find in the text."""

import numpy as np
from numpy.typing import NDArray

from handshift.machine.detector import Detector
from handshift.machine.features import PAIR, VIEWS, WORD, levelled
from handshift.machine.result import Phrase
from handshift.models.archive import Integers
from handshift.style.prose import Prose

MOST_PHRASES = 8
#: A phrase is named only if models use it this many times as often as people.
LEAST_RATIO = 3


def telling_phrases(
    prose: Prose,
    columns: Integers,
    is_marked: NDArray[np.bool_],
    expert: int,
    detector: Detector,
    numbers: Integers,
) -> tuple[Phrase, ...]:
    """Words and pairs of words, heaviest first. `numbers` has each paragraph's in the document."""
    owners = np.arange(len(is_marked)).repeat(np.diff(prose.bounds))
    is_plain = is_marked[owners] & (detector.vocabulary.rows(prose) >= 0) & ~prose.is_quoted
    is_word = is_plain & prose.is_word
    ends_pair = is_word & np.append(False, is_word[:-1] & (owners[1:] == owners[:-1]))
    found = columns[:, [VIEWS.index(WORD), VIEWS.index(PAIR)]]
    ends, extras = np.nonzero(np.column_stack([is_word, ends_pair]) & (found >= 0))
    features = found[ends, extras]
    phrases: dict[str, Phrase] = {}
    for each in np.argsort(-detector.weights[features, expert], kind="stable"):
        people, machines = detector.usage[features[each]].tolist()
        if len(phrases) == MOST_PHRASES or detector.weights[features[each], expert] <= 0:
            break
        text = " ".join(map(levelled, prose.tokens[ends[each] - extras[each] : ends[each] + 1]))
        is_new = set(text.split()).isdisjoint(" ".join(phrases).split())
        if machines >= LEAST_RATIO * people and is_new and text.replace(" ", "").isalpha():
            number = int(numbers[owners[ends[each]]])
            phrases[text] = Phrase(text, number, float(f"{machines:.2g}"), float(f"{people:.2g}"))
    return tuple(phrases.values())
