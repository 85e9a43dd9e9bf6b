"""What the role model sees of each paragraph: its format, its place, and its wording.

Nothing here decides anything. Format is measured against the document's own running text.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import log2

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.readers.layout import cues, notes, references
from handshift.readers.layout.drafts import Draft
from handshift.readers.layout.lists import Marker

#: The model's answers. All but the body are also roles that a file may claim.
ROLES = (
    "body", "title", "heading", "quotation", "reference", "note", "caption", "table", "code",
    "contents",
)  # fmt: skip
CLASSES = 20  # Of characters: capitals, digits, full stops and so on. 0 pads a short text.
HEAD, TAIL, EDGE = 80, 40, 4  # Characters: those that are read, and those known by their place.
LONG = 120  # Characters: more than a line.

_CLAIMS = {role: tuple(role == each for each in ROLES[1:]) for role in (None, *ROLES)}
_STEP = 6  # Points. Indents that differ by less look alike.
_WORD_BYTES = bytes(
    each if each > 127 else ord(chr(each).lower()) if chr(each).isalpha() else 32
    for each in range(256)
)
_QUESTION = re.compile(r"(?:Q|(?i:question|task|exercise|problem|aufgabe|pregunta)) ?\d")
_SPELLING = CLASSES * (CLASSES + 2 * EDGE)
_EDGES = CLASSES * (CLASSES + np.arange(2 * EDGE))


def measures(drafts: Sequence[Draft], markers: Sequence[Marker]) -> Iterator[tuple[float, ...]]:
    """A row for each draft: what is claimed of it, how it is set, and where it stands."""
    long = [draft for draft in drafts if len(draft.text) > LONG]
    free = [draft for draft in long if not draft.role]
    usual = _Usual(free or long or drafts, drafts)
    careful = sum(not each.text[-1].isalnum() for each in long) / len(long) if long else 0.5
    spoken = sum(len(each.text) <= LONG and each.text[-1] in '.!"”’' for each in drafts)
    terse = spoken / len(drafts)
    noted = [notes.opens_note(draft.text) for draft in drafts]
    notes_share = sum(len(d.text) for d, n in zip(drafts, noted, strict=True) if n) / usual.total
    place = before = 0
    under, since = None, 0  # The last heading of a list, and the long paragraphs after it.
    for (indent, _), group in groupby(drafts, lambda d: (round(d.indent / _STEP), d.role)):
        run = list(group)
        inset = max(run[0].indent - usual.margin, 0)
        block = (0.0,) * 8
        if inset >= _STEP:
            block = (
                1, inset >= 16, inset >= 30, inset >= 60, log2(len(run)) / 2,
                min(sum(len(draft.text) > 250 for draft in run), 8) / 4,
                any(draft.bold or draft.size > 1.04 * usual.size for draft in run),
                usual.indents[indent] / usual.total,
            )  # fmt: skip
        for draft in run:
            text, marker = draft.text, markers[place]
            length, heads = len(text), references.list_under(text)
            size = draft.size / usual.size if draft.size and usual.size else 1
            is_long = length > LONG
            yield (
                1, *_CLAIMS[draft.role], usual.roles[draft.role] / usual.total, *block,
                inset >= _STEP and draft.narrowed is True, inset >= _STEP and draft.narrowed is False,
                draft.typed_indent > usual.typed + _STEP, usual.typed > 0, usual.untyped,
                draft.bold, usual.bold, draft.monospace, usual.monospace, draft.centred,
                usual.centred, size > 1.04, size > 1.12, size < 0.97,
                draft.listed, marker.end > 0, marker.is_bullet, marker.counts,
                min(log2(length), 11) / 4, length > 40, length > 80, is_long, length > 250,
                length > 500, place == 0, place == len(drafts) - 1, before == 0, before < 3,
                before + is_long == len(long), careful, terse,
                heads == "reference", heads == "note", under == "reference", under == "note",
                min(since, 8) / 4, noted[place], notes_share,
                bool(cues.CAPTION.match(text)), bool(_QUESTION.match(text)),
                cues.ends_with_source(text), bool(free),
            )  # fmt: skip
            if heads or draft.role == "heading":
                under, since = heads, 0
            place, before, since = place + 1, before + is_long, since + (is_long and bool(under))


class _Usual:
    """How the running text is set, and how many characters have each indent and claimed role."""

    def __init__(self, prose: Sequence[Draft], drafts: Sequence[Draft]) -> None:
        self.indents: Counter[int] = Counter()
        self.roles: Counter[str | None] = Counter()
        for draft in drafts:
            self.indents[round(draft.indent / _STEP)] += len(draft.text)
            self.roles[draft.role] += len(draft.text)
        self.total = self.roles.total()
        count = len(prose)
        self.margin = sorted([draft.indent for draft in prose])[count // 10]
        self.size = sorted([draft.size for draft in prose])[count * 2 // 3]
        typed = sorted([draft.typed_indent for draft in prose])
        self.typed, self.untyped = typed[count // 2], typed.count(0) / count
        self.bold = sum([draft.bold for draft in prose]) / count
        self.monospace = sum([draft.monospace for draft in prose]) / count
        self.centred = sum([draft.centred for draft in prose]) / count


def words_of(text: str) -> list[bytes]:
    """The words at both ends of a text, in lower case, and the first again in capitals."""
    sample = text if len(text) <= HEAD + TAIL else f"{text[:HEAD]} {text[-TAIL:]}"
    words = sample.encode(errors="replace").translate(_WORD_BYTES).split()
    return [*words, words[0].upper()] if words else words


def wording(texts: Sequence[str], classes: Integers, vocabulary: Mapping[bytes, int]) -> Floats:
    """Counts for each text: pairs of classes of characters, the classes at its edges, and words.

    `classes` has the class of each code point, and its last serves for all higher ones.
    """
    width = _SPELLING + len(vocabulary)
    samples, known = [], []
    for row, text in enumerate(texts):
        head, tail, edge = text[:HEAD], text[HEAD:][-TAIL:], text[-EDGE:]
        samples.append(head.ljust(HEAD + 1, "\0") + tail.ljust(TAIL, "\0") + edge.rjust(EDGE, "\0"))
        start = row * width + _SPELLING
        known += [start + vocabulary[word] for word in vocabulary.keys() & words_of(text)]
    points = np.frombuffer("".join(samples).encode("utf-32-le", "replace"), np.uint32)
    kinds = classes.take(points, mode="clip").reshape(len(texts), -1).astype(np.intp)
    pairs = kinds[:, : -EDGE - 1] * CLASSES + kinds[:, 1:-EDGE]
    edges = np.concatenate([kinds[:, :EDGE], kinds[:, -EDGE:]], axis=1) + _EDGES
    columns = np.concatenate([pairs, edges], axis=1) + width * np.arange(len(texts))[:, None]
    counts = np.bincount(columns.ravel(), minlength=len(texts) * width).astype(np.float32)
    counts[known] = 1
    counts[::width] = 0  # Padding beside padding.
    return counts.reshape(len(texts), width)
