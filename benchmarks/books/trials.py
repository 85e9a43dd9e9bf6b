"""One text through Handshift and through Cosine Delta, and a table of many."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import squareform

import handshift
from benchmarks.books.texts import Made
from benchmarks.measure import print_table
from handshift.languages.generic.tokens import Tokens
from handshift.metrics.bcubed import bcubed
from handshift.readers import read_text
from handshift.style.book_text import read_book
from handshift.style.books import analyse_book
from handshift.style.handover import SHORTEST_BOOK
from handshift.style.maps.deltas import cosine_distances, z_scores
from handshift.style.settings import DEFAULT_RATE, Settings

DELTA_WORDS, DELTA_WINDOW, FEWEST_WINDOWS = 300, 2500, 8
WELL_PLACED, WELL_GROUPED = 0.85, 0.8


@dataclass(frozen=True)
class Trial:
    """`is_right` is 85% of the words in the right group, or BCubed F of 0.8 over the chapters."""

    is_flagged: bool
    is_right: bool
    delta_gap: float
    delta_is_right: bool
    #: Each analysed paragraph's confidence, its words, and whether it is in the right group.
    placements: np.ndarray


def cosine_delta(tokens: Tokens, bounds: np.ndarray, hands: int) -> tuple[np.ndarray, float]:
    """The stretches in so many groups, by Ward's method, and how far apart the best two lie."""
    words = np.argsort(-tokens.frequencies * tokens.is_word, kind="stable")[:DELTA_WORDS]
    counts = np.stack(
        [
            np.bincount(ids, minlength=len(tokens.forms))
            for ids in np.split(tokens.ids, bounds[1:-1])
        ]
    )
    distances = cosine_distances(z_scores(counts[:, words] / np.diff(bounds).clip(1)[:, None]))
    tree = linkage(np.sqrt(squareform(distances, checks=False)), "ward")
    halves = fcluster(tree, 2, "maxclust")
    is_apart = halves[:, None] != halves
    gap = distances[is_apart].mean() - distances[np.triu(~is_apart, 1)].mean()
    return fcluster(tree, hands, "maxclust"), float(gap)


def matched(truth: np.ndarray, found: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Whether each item is in the right group, when groups are paired with hands one to one."""
    table = np.zeros((truth.max() + 1, found.max() + 1))
    np.add.at(table, (truth, found), words)
    is_pair = np.zeros(table.shape, bool)
    is_pair[linear_sum_assignment(-table)] = True
    return is_pair[truth, found]


def try_text(made: Made, *, untrained: bool = False) -> Trial:
    """With `untrained`, the text is read as if its language had no space."""
    blocks = made.blocks
    document = read_text("\n\n".join(blocks))
    book = read_book(document)
    if untrained:
        result = analyse_book(document, replace(book, language="unknown"), Settings())
    elif book.words >= SHORTEST_BOOK:  # What `find_authors` does, without reading the words again.
        result = analyse_book(document, book, Settings())
    else:
        result = handshift.find_authors(document)
    # Reading keeps the letters of a text, though not always its spaces.
    edges = np.cumsum([len("".join(block.split())) for block in blocks])
    ends = np.cumsum([len("".join(each.text.split())) for each in document.paragraphs])
    parts = np.searchsorted(edges, ends[book.places] * edges[-1] / ends[-1] - 0.5)
    analysed = [result.paragraphs[place] for place in book.places]
    hands, words = np.array(made.hands), book.tokens.words
    found = np.array([each.author or 1 for each in analysed])
    is_placed = matched(hands[parts], found, words)
    confidence = [each.confidence or 0 for each in analysed]

    starts = book.tokens.bounds[np.searchsorted(parts, np.arange(len(hands) + 1))]
    if made.has_chapters:
        voted = [np.bincount(found, words * (parts == part)).argmax() for part in range(len(hands))]
        labels, gap = cosine_delta(book.tokens, starts, len(set(made.hands)))
        is_right, delta_is_right = (
            bcubed(made.hands, list(each)).f >= WELL_GROUPED for each in (voted, labels)
        )
    else:
        windows = max(FEWEST_WINDOWS, round(words.sum() / DELTA_WINDOW))
        bounds = np.linspace(0, starts[-1], windows + 1).astype(int)
        labels, gap = cosine_delta(book.tokens, bounds, 2)
        by_paragraph = labels[np.searchsorted(bounds[1:-1], book.tokens.bounds[:-1], "right")]
        is_right, delta_is_right = (
            np.average(each, weights=words) >= WELL_PLACED
            for each in (is_placed, matched(hands[parts], by_paragraph, words))
        )
    placements = np.column_stack([confidence, words, is_placed])
    return Trial(len(result.groups) > 1, is_right, gap, delta_is_right, placements)


def delta_threshold(singles: Sequence[Trial]) -> float:
    """Delta has no verdict of its own, so it gets the best bar for these very texts."""
    return float(np.quantile([each.delta_gap for each in singles], 1 - DEFAULT_RATE))


def rates(trials: Sequence[Trial], bar: float) -> list[float]:
    """Flagged, and flagged and right; then the same for Delta."""
    rows = [
        (
            t.is_flagged,
            t.is_flagged and t.is_right,
            t.delta_gap > bar,
            t.delta_gap > bar and t.delta_is_right,
        )
        for t in trials
    ]
    return list(np.mean(rows, axis=0))


def print_trials(rows: Mapping[str, Sequence[Trial]], bar: float, mixed: Sequence[str]) -> None:
    """Only the `mixed` rows have a right grouping to find."""

    def cells(name: str) -> list[str]:
        shares = enumerate(rates(rows[name], bar))
        return [f"{share:.0%}" if name in mixed or not place % 2 else "" for place, share in shares]

    print_table(
        ["Text", "Texts", "Flagged", "and rightly divided", "Delta flags", "and divides rightly"],
        ([name, len(trials), *cells(name)] for name, trials in rows.items()),
    )
