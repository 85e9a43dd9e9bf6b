"""Text that the whole class was given: the assignment, a form, a set passage."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from handshift.spans import Span
from handshift.text.document import BODY, Document
from handshift.text.words import Keys, Words, ngram_keys, split_words

ROLE = "given"
PHRASE_WORDS = 5
#: Anything shorter is a turn of phrase, which stays part of the sentence around it.
SHORTEST_WORDS = 8
#: A student who retypes the assignment may get a word or two wrong.
GAP_WORDS = 3
#: In a small class, three who share a passage can be a majority without being the class.
FEWEST_HOLDERS = 4


def given_phrases(essays: Iterable[str], templates: Iterable[str]) -> Keys:
    """The sorted keys of the phrases that are in a template, or in most of the essays."""
    distinct = [np.unique(_phrases(split_words(text))) for text in essays]
    keys, holders = np.unique(
        np.concatenate([np.zeros(0, np.uint64), *distinct]), return_counts=True
    )
    needed = max(len(distinct) // 2 + 1, 3 if len(distinct) <= 3 else FEWEST_HOLDERS)
    templated = (_phrases(split_words(text)) for text in templates)
    return np.unique(np.concatenate([keys[holders >= needed], *templated]))


def given_spans(words: Words, phrases: Keys) -> tuple[Span, ...]:
    """The stretches of a text that are made of these phrases."""
    if not len(phrases):
        return ()
    own = _phrases(words)
    starts = np.flatnonzero(phrases.take(np.searchsorted(phrases, own), mode="clip") == own)
    runs = np.split(starts, np.flatnonzero(np.diff(starts) > PHRASE_WORDS + GAP_WORDS) + 1)
    return tuple(
        words.span(run[0], run[-1] + PHRASE_WORDS)
        for run in runs
        if len(run) and run[-1] + PHRASE_WORDS - run[0] >= SHORTEST_WORDS
    )


def with_given_roles(document: Document, given: Sequence[Span]) -> Document:
    """Set aside the paragraphs that are mostly given: the teacher is not a second author."""
    covered = np.zeros(len(document.text), bool)
    for span in given:
        covered[span.start : span.end] = True
    paragraphs = tuple(
        replace(each, role=ROLE)
        if each.role == BODY and 2 * covered[each.start : each.end].sum() > len(each.text)
        else each
        for each in document.paragraphs
    )
    return replace(document, paragraphs=paragraphs)


def _phrases(words: Words) -> Keys:
    return ngram_keys(words.keys, PHRASE_WORDS)
