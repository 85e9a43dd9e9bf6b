"""The author's own words in a run of paragraphs, tokenised and tagged once for every method.

Citations and long quotations are someone else's words, and are cut out. Dialogue is the author's
own, so it stays, marked as quoted.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from handshift.languages.english.tagger import TAGS, tag_numbers
from handshift.languages.english.tokens import level, tokenize
from handshift.languages.generic.tokens import SENTENCE_ENDS, fold, is_unspaced
from handshift.models.archive import Floats, Integers
from handshift.spans import Span
from handshift.text.disguises import undo_disguises
from handshift.text.quotations import citation_spans, quotation_spans

LONG_QUOTATION_WORDS = 20
# `"Well," said she` or `'No!' Tom cried`: speech that opens a paragraph and is then attributed.
_ATTRIBUTED_SPEECH = re.compile(
    r"""["'].{1,400}?(?:,["']\ \w|[?!]["']\ (?:[a-z]|\w+\ (?:said|asked|cried|\w+ed\b)))"""
)


@dataclass(frozen=True)
class Prose:
    """Paragraph `i` is `tokens[bounds[i]:bounds[i + 1]]`, and `typed[i]` before any levelling.

    The other arrays have a row a token.
    """

    typed: Sequence[str]
    tokens: list[str]
    bounds: Integers
    tags: Integers
    is_word: NDArray[np.bool_]
    is_quoted: NDArray[np.bool_]

    def totals(self, values: NDArray[np.generic]) -> Floats:
        """Per-token values summed over each paragraph."""
        totals = np.zeros((len(self.bounds) - 1, *values.shape[1:]))
        filled = np.diff(self.bounds) > 0
        if filled.any():
            totals[filled] = np.add.reduceat(values, self.bounds[:-1][filled], dtype=np.float64)
        return totals

    @cached_property
    def words(self) -> Floats:
        """The number of words in each paragraph."""
        return self.totals(self.is_word)

    def emptied(self, is_dropped: NDArray[np.bool_]) -> "Prose":
        """The same paragraphs, with no tokens in those that are dropped."""
        sizes = np.diff(self.bounds)
        is_kept = ~is_dropped.repeat(sizes)
        return Prose(
            self.typed,
            list(compress(self.tokens, is_kept)),
            np.append(0, (sizes * ~is_dropped).cumsum()),
            self.tags[is_kept],
            self.is_word[is_kept],
            self.is_quoted[is_kept],
        )

    def without_empty(self) -> "Prose":
        typed = [text for text, size in zip(self.typed, np.diff(self.bounds), strict=True) if size]
        return replace(self, typed=typed, bounds=np.unique(self.bounds))


def read_prose(
    paragraphs: Sequence[str], *, everything: bool = False, is_english: bool = True
) -> Prose:
    """With `everything`, quotations and citations count as the author's too."""
    levelled = [level(undo_disguises(paragraph)) for paragraph in paragraphs]
    levelled = levelled if is_english else list(map(_spaced, levelled))
    has_dialogue = any(map(_ATTRIBUTED_SPEECH.match, levelled))
    tokens: list[str] = []
    quoted: list[bool] = []
    bounds = [0]
    for paragraph in levelled:
        text = paragraph if everything else _without(paragraph, citation_spans(paragraph))
        is_speech = has_dialogue and text.startswith(('"', "'"))
        for piece, is_quotation in _pieces(text):
            is_long = is_quotation and len(piece.split()) >= LONG_QUOTATION_WORDS
            if everything or is_speech or not is_long:
                found = tokenize(piece)
                tokens += found
                quoted += [is_quotation] * len(found)
        bounds.append(len(tokens))
    is_word = np.array([token.lstrip()[0].isalnum() for token in tokens], bool)
    tags = tag_numbers(tokens) if is_english else rough_tags(tokens)
    return Prose(paragraphs, tokens, np.array(bounds), tags, is_word, np.array(quoted, bool))


def _spaced(text: str) -> str:
    """In a script that is written without spaces, each character is a word."""
    alone = {ord(each): f" {each} " for each in set(text) if is_unspaced(each)}
    return " ".join(text.translate(alone).split()) if alone else text


def rough_tags(tokens: Sequence[str]) -> Integers:
    """What can be told in any language: marks, numbers, and names by their capitals."""
    tags, before = [], "."
    for first in (token.lstrip()[0] for token in tokens):
        if first.isalpha():
            tag = "NNP" if first.isupper() and before not in (".", "SYM") else "FW"
        else:
            mark = fold(first)
            tag = "." if mark in SENTENCE_ENDS else mark if mark == "," else "SYM"
        tags.append(before := "CD" if first.isdigit() else tag)
    numbers = {tag: number for number, tag in enumerate(TAGS)}
    return np.array([numbers[tag] for tag in tags], np.int8)


def _without(text: str, spans: list[Span]) -> str:
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _pieces(paragraph: str) -> list[tuple[str, bool]]:
    """The paragraph cut at its quotations. Each piece keeps the space before it."""
    text = " " + paragraph
    spans = quotation_spans(text)
    if text.startswith(' "') and not spans:
        return [(text, True)]  # Speech that runs on into the next paragraph is left unclosed.
    pieces = []
    done = 0
    for span in spans:
        start = span.start - (text[span.start - 1] == " ")
        # Single and double marks are a house style, so they read alike.
        quotation = f'{text[start : span.start]}"{text[span.start + 1 : span.end - 1]}"'
        pieces += [(text[done:start], False), (quotation, True)]
        done = span.end
    return [*pieces, (text[done:], False)]
