"""Which pairs of documents are worth aligning.

A pair is shortlisted when a window of one shares enough rare fingerprints with a window of the
other. Whole documents would not do, since any two books share thousands by chance.

The inverted index is built over the queries, and the holders stream past it. So memory hardly
grows with the library, and the caps below keep the work linear in the number of documents.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from handshift.models.archive import Floats, Integers
from handshift.reuse.fingerprints import Fingerprints

#: Windows of twice this many fingerprints start this far apart.
STEP = 32
#: A score counts shared fingerprints, each worth 1 if one holder has it and less if many do.
WEAK_SCORE, STRONG_SCORE = 2.5, 10.0
HOLDERS_PER_WINDOW = 20
WEAK_PER_DOCUMENT, WINDOWS_PER_FURTHER_WEAK = 8, 6
#: A fingerprint leads to its first holders only. It is not dropped: a passage that a hundred
#: students share must still be found.
HOLDERS_PER_FINGERPRINT = 64
REPEATS_PER_HOLDER = 8
#: A handful of documents cannot tell what is rare.
SMALLEST_COLLECTION = 1000
WINDOWS_AT_ONCE = 512


def shortlists(
    queries: Sequence[Fingerprints], holders: Iterable[Fingerprints] | None = None
) -> list[list[int]]:
    """For each query, the holders to align it with, by position. Without holders, its fellows."""
    if not any(len(query) for query in queries):
        return [[] for _ in queries]
    vocabulary, columns = np.unique(np.concatenate(queries), return_inverse=True)
    postings, owners, weights = _postings(vocabulary, queries if holders is None else holders)
    ends = np.cumsum([len(query) for query in queries])
    return [
        _best_holders(own, postings, owners, weights, place if holders is None else -1)
        for place, own in enumerate(np.split(columns, ends[:-1]))
    ]


def _postings(
    vocabulary: Fingerprints, holders: Iterable[Fingerprints]
) -> tuple[sparse.csr_array, Integers, Floats]:
    """Fingerprints by holders' windows, each window's holder, and each fingerprint's weight."""
    holder_counts = np.zeros(len(vocabulary), np.int32)
    columns, steps = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    window_counts: list[int] = []
    first_window = 0
    for holder in holders:
        places = np.argsort(holder, kind="stable")
        ordered = holder[places]
        found = np.searchsorted(vocabulary, ordered).clip(max=len(vocabulary) - 1)
        shared = vocabulary[found] == ordered
        shared[REPEATS_PER_HOLDER:] &= ordered[REPEATS_PER_HOLDER:] != ordered[:-REPEATS_PER_HOLDER]
        places, found = places[shared], found[shared]
        holder_counts[found] += 1  # A repeated index counts once.
        kept = holder_counts[found] <= HOLDERS_PER_FINGERPRINT
        columns.append(found[kept].astype(np.int32))
        steps.append((first_window + places[kept] // STEP).astype(np.int32))
        window_counts.append(_window_count(len(holder)))
        first_window += window_counts[-1]
    shape = first_window, len(vocabulary)
    windows = _windows(np.concatenate(steps), np.concatenate(columns), shape)
    size = max(len(window_counts), SMALLEST_COLLECTION)
    weights = 1 - np.log(holder_counts.clip(min=1)) / np.log(size)
    return windows.T.tocsr(), np.repeat(np.arange(len(window_counts)), window_counts), weights


def _window_count(fingerprints: int) -> int:
    return -(-fingerprints // STEP) + 1


def _windows(steps: Integers, columns: Integers, shape: tuple[int, int]) -> sparse.csr_array:
    """Which fingerprints each window has. Each lies in the window of its step and in the next."""
    places = np.append(steps, steps + 1).astype(np.int32), np.tile(columns, 2).astype(np.int32)
    matrix = sparse.csr_array((np.ones(2 * len(steps), np.float32), places), shape=shape)
    matrix.data[:] = 1
    return matrix


def _best_holders(
    columns: Integers, postings: sparse.csr_array, owners: Integers, weights: Floats, itself: int
) -> list[int]:
    count = _window_count(len(columns))
    windows = _windows(np.arange(len(columns)) // STEP, columns, (count, postings.shape[0]))
    windows.data = weights[windows.indices].astype(np.float32)
    best: dict[int, float] = {}
    for ranked in _ranked_holders(windows, postings, owners, itself):
        for holder, score in ranked.items():
            best[holder] = max(score, best.get(holder, 0))
    strong = sum(score >= STRONG_SCORE for score in best.values())
    allowed = strong + WEAK_PER_DOCUMENT + count // WINDOWS_PER_FURTHER_WEAK
    return sorted(sorted(best, key=lambda holder: (-best[holder], holder))[:allowed])


def _ranked_holders(
    windows: sparse.csr_array, postings: sparse.csr_array, owners: Integers, itself: int
) -> Iterator[dict[int, float]]:
    """For each window, its best holders and their scores."""
    for first in range(0, windows.shape[0], WINDOWS_AT_ONCE):
        scores = (windows[first : first + WINDOWS_AT_ONCE] @ postings).tocoo()
        kept = (scores.data >= WEAK_SCORE) & (owners[scores.col] != itself)
        rows, holders, values = scores.row[kept], owners[scores.col[kept]], scores.data[kept]
        order = np.lexsort((holders, -values, rows))
        for part in np.split(order, np.flatnonzero(np.diff(rows[order])) + 1):
            ranked: dict[int, float] = {}
            for holder, score in zip(holders[part].tolist(), values[part].tolist(), strict=True):
                ranked.setdefault(holder, score)
                if len(ranked) == HOLDERS_PER_WINDOW:
                    break
            yield ranked
