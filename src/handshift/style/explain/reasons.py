"""The reasons for an essay's groups. Its tags and its choices of word add to what a book has."""

from collections import Counter
from functools import partial
from itertools import compress, pairwise

import numpy as np

from handshift.languages.english.classes import ADJECTIVES, has_tag
from handshift.models.archive import Integers
from handshift.style.explain.choices import choice_findings, choice_of
from handshift.style.explain.differences import differences
from handshift.style.explain.words import display_words, word_starts
from handshift.style.features import IS_NAME
from handshift.style.prose import Prose

# A gap in the quoted share of two groups beyond which a reader should suspect the quoting.
QUOTED_GAP = 0.2

_KINDS = {"adjectives": has_tag(ADJECTIVES) > 0, "past-tense verbs": has_tag("VBD") > 0}
_IS_SMALL_WORD = has_tag("CC DT EX IN MD RB TO WDT WP WRB") > 0


def explain(prose: Prose, authors: Integers) -> dict[int, tuple[str, ...]]:
    """`authors` has a number for each paragraph."""
    if not np.ptp(authors):
        return {int(authors[0]): ()}
    tokens = [
        token if is_name or token.strip() == "I" else token.lower()
        for token, is_name in zip(prose.tokens, IS_NAME[prose.tags], strict=True)
    ]
    spans = [slice(*each) for each in pairwise(prose.bounds)]
    paragraphs = [display_words(tokens[span]) for span in spans]
    # A word has the tag of its first token, so "didn't" is a verb in the past tense.
    tags = [prose.tags[span][word_starts(tokens[span])] for span in spans]
    tagged = list(zip(paragraphs, tags, strict=True))
    kinds = {
        label: [Counter(compress(words, is_kind[its])) for words, its in tagged]
        for label, is_kind in _KINDS.items()
    }
    small = {word for words, its in tagged for word in compress(words, _IS_SMALL_WORD[its])}
    markers = {word for word in small if word.isalpha() and not choice_of(word)}
    choices = partial(choice_findings, paragraphs)
    return differences(paragraphs, authors, markers, "en", kinds, choices)


def quotation_notes(prose: Prose, authors: Integers) -> list[str]:
    """A caution if the groups differ in how much of them is speech or quotation."""
    quoted = np.bincount(authors, prose.totals(prose.is_quoted & prose.is_word))[1:]
    shares = quoted / np.maximum(np.bincount(authors, prose.words)[1:], 1)
    if np.ptp(shares) < QUOTED_GAP:
        return []
    return [
        f"The split coincides with dialogue or quotation: {shares.max():.0%} of author "
        f"{shares.argmax() + 1}'s words are in quotation marks, against {shares.min():.0%} of "
        f"author {shares.argmin() + 1}'s. One writer can sound like two that way."
    ]
