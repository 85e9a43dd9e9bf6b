"""The manners of machine writing, each of which gets a linear model of its own.

One model for all of them has to put a paraphraser's plain English on the same side as a chatbot's
ornate English, and so flags whoever writes neatly.
"""

from collections.abc import Callable
from typing import NamedTuple

from training.machine.examples import PARAPHRASED, Example

#: Never tuned to converse. Their essays are plain and free of mistakes, like a corrected one.
_EARLY_MODELS = ("bloomz-7b", "flan-t5-11b", "flan_t5_xxl", "gpt2-xl", "text-curie-001")
_SCHOOL_ESSAYS = ("students", "herbold", "argugpt", "reworded")
_BEFORE_2025 = (*_SCHOOL_ESSAYS, "l2r", "revisions", "biscope")
#: An expert that has seen only models write a genre, such as a debate's opening, scores people's
#: writing in that genre far above any known kind's. People are -1 on this scale, and models 1.
_SPECIALIST = -0.15


class Expert(NamedTuple):
    is_target: Callable[[Example], bool]
    #: Machine texts that count as negatives, beside people's. They share the targets' prompts and
    #: clean spelling, so that neither is learned.
    is_contrast: Callable[[Example], bool]
    #: The mean score that is allowed for in a kind of people's writing that training lacks.
    unseen_mean: float = -1

    def sign(self, example: Example) -> int:
        """1 for a positive example, -1 for a negative one, and 0 for one that is left out."""
        if self.is_target(example):
            return 1
        return -1 if not example.is_machine or self.is_contrast(example) else 0


def _by_other(example: Example) -> bool:
    return example.origin == PARAPHRASED or example.model in _EARLY_MODELS


def _by_chatbot(example: Example) -> bool:
    return example.is_machine and not _by_other(example)


def _by_recent_model(example: Example) -> bool:
    """A user's further examples come here too."""
    return _by_chatbot(example) and not example.corpus.startswith(_BEFORE_2025)


EXPERTS = {
    "chatbot": Expert(_by_chatbot, _by_other),
    "recent model": Expert(_by_recent_model, _by_other, _SPECIALIST),
    "paraphraser": Expert(
        lambda each: each.origin == PARAPHRASED,
        lambda each: each.corpus in _SCHOOL_ESSAYS,
        _SPECIALIST,
    ),
}
