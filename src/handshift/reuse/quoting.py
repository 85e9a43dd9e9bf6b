"""Telling a writer's own quotation marks from those that were copied with the passage."""

import numpy as np

from handshift.reuse.result import Passage
from handshift.text.document import Document, Span
from handshift.text.quotations import quotation_spans
from handshift.text.words import Mask, Words

#: A passage is quoted if this share of the words that it took is; the rest is its lead-in.
QUOTED_SHARE = 0.8
_OPENING_MARKS = ('"', "“", "«")


def quoted_words(document: Document, words: Words) -> Mask:
    """Whether each word is in a block quotation or between quotation marks."""
    quoted = np.zeros(len(words), bool)
    open_since = None
    for paragraph in document.paragraphs:
        spans = quotation_spans(paragraph.text)
        if paragraph.role == "quotation":
            spans = [Span(0, len(paragraph.text))]
        # A quotation of several paragraphs opens each of them, and closes only the last.
        opens = paragraph.text.startswith(_OPENING_MARKS)
        closes = bool(spans) and spans[0].start == 0
        if opens and closes and open_since is not None:
            quoted[words.within(Span(open_since, paragraph.start))] = True
        if not opens or closes:
            open_since = None
        elif open_since is None:
            open_since = paragraph.start
        for span in spans:
            quoted[words.within(Span(paragraph.start + span.start, paragraph.start + span.end))] = 1
    return quoted


def judge_quoting(
    passage: Passage, words: Words, quoted: Mask, source_words: Words, source_quoted: Mask
) -> Mask:
    """Which of the passage's words the writer marked as another's: all, if it is a quotation."""
    part = words.within(passage.reused)
    marked = quoted[part].copy()
    if marked.all() or not marked.any():
        return marked
    taken = np.zeros(len(marked), bool)
    inner = words[part]
    for edit in passage.comparison.edits:
        if edit.source and edit.reused:
            taken[inner.within(edit.reused)] |= edit.kind != "replace"
    speech = [
        inner.within(edit.reused)
        for edit in passage.comparison.edits
        if edit.source and edit.reused and source_quoted[source_words.within(edit.source)].any()
    ]
    if taken.any() and marked[taken].mean() == 1:
        return np.ones_like(marked)
    for run in speech:
        marked[run] = False
    return marked | (taken.any() and marked[taken].mean() >= QUOTED_SHARE)
