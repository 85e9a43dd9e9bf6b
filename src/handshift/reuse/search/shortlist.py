"""Which pairs of documents are worth aligning.

A pair is shortlisted when a window of one shares enough rare fingerprints with a window of the
other. Whole documents would not do, since any two books share thousands by chance.

The caps below, and those on hits, keep the work linear in the number of documents.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from handshift.models.archive import Integers
from handshift.reuse.matching.fingerprints import Fingerprints
from handshift.reuse.search.hits import Hits, scan

#: Windows of twice this many fingerprints start this far apart.
STEP = 32
#: A score counts shared fingerprints, each worth 1 if one holder has it and less if many do.
WEAK_SCORE, STRONG_SCORE = 2.5, 10.0
#: A reworded passage may keep only two fingerprints, so the best few sources need no more.
FAINT_SCORE, FAINT_PER_DOCUMENT = 1.5, 4
HOLDERS_PER_WINDOW = 20
WEAK_PER_DOCUMENT, WINDOWS_PER_FURTHER_WEAK = 8, 6
#: A handful of documents cannot tell what is rare.
SMALLEST_COLLECTION = 1000
WINDOWS_AT_ONCE = 512
_STEP_BITS = 20


def shortlists(
    queries: Sequence[Fingerprints], holders: Iterable[Fingerprints] | None = None
) -> list[list[int]]:
    """For each query, the holders to align it with, by position. By default, the other queries."""
    numbered = enumerate(queries if holders is None else holders)
    return choose(queries, lambda wanted: scan(wanted, numbered), among_queries=holders is None)


def choose(
    queries: Sequence[Fingerprints],
    find: Callable[[Fingerprints], Hits],
    *,
    among_queries: bool = False,
) -> list[list[int]]:
    """For each query, the holders to align it with. `find` gets their fingerprints, sorted."""
    if not any(len(query) for query in queries):
        return [[] for _ in queries]
    vocabulary, columns = np.unique(np.concatenate(queries), return_inverse=True)
    hits = find(vocabulary)
    postings, owners = _holders_windows(hits, len(vocabulary))
    size = max(hits.searched, SMALLEST_COLLECTION)
    weights = 1 - np.log(hits.holder_counts.clip(min=1)) / np.log(size)
    counts = [_window_count(len(query)) for query in queries]
    firsts = np.cumsum([0, *counts])
    steps = np.concatenate(
        [
            first + np.arange(len(query)) // STEP
            for first, query in zip(firsts, queries, strict=False)
        ]
    )
    windows = _windows(steps, columns, (int(firsts[-1]), len(vocabulary)))
    windows.data = weights.astype(np.float32)[windows.indices]
    askers = np.repeat(np.arange(len(queries)), counts)
    best: list[dict[int, float]] = [{} for _ in queries]
    for first in range(0, len(askers), WINDOWS_AT_ONCE):
        part = slice(first, first + WINDOWS_AT_ONCE)
        scores = (windows[part] @ postings).tocoo()
        found = _best_per_window(scores, askers[part], owners, among_queries=among_queries)
        for query, holder, score in found:
            best[query][holder] = max(score, best[query].get(holder, 0))
    return list(map(_affordable, best, counts))


def _holders_windows(hits: Hits, fingerprints: int) -> tuple[sparse.csr_array, Integers]:
    """Fingerprints by those of the holders' windows that have any, and each window's holder."""
    steps = hits.holders << _STEP_BITS | hits.places // STEP
    occupied = np.unique(steps)
    windows = np.union1d(occupied, occupied + 1)
    matrix = _windows(windows.searchsorted(steps), hits.columns, (len(windows), fingerprints))
    return matrix.T.tocsr(), windows >> _STEP_BITS


def _window_count(fingerprints: int) -> int:
    return -(-fingerprints // STEP) + 1


def _windows(steps: Integers, columns: Integers, shape: tuple[int, int]) -> sparse.csr_array:
    """Which fingerprints each window has. Each lies in the window of its step and in the next."""
    places = np.append(steps, steps + 1).astype(np.int32), np.tile(columns, 2).astype(np.int32)
    matrix = sparse.csr_array((np.ones(2 * len(steps), np.float32), places), shape=shape)
    matrix.data[:] = 1
    return matrix


def _best_per_window(
    scores: sparse.coo_array, askers: Integers, owners: Integers, *, among_queries: bool
) -> Iterator[tuple[int, int, float]]:
    """A query, a holder and their score, for the best holders of each query window."""
    kept = scores.data >= FAINT_SCORE
    if among_queries:  # Any two classmates share that much, since they have one subject.
        kept = (scores.data >= WEAK_SCORE) & (askers[scores.row] != owners[scores.col])
    rows, holders, values = scores.row[kept], owners[scores.col[kept]], scores.data[kept]
    order = np.lexsort((holders, -values, rows))
    pairs = rows[order].astype(np.int64) << 43 | holders[order]
    order = order[np.sort(np.unique(pairs, return_index=True)[1])]  # Each holder's best window.
    ranks = np.arange(len(order)) - np.searchsorted(rows[order], rows[order])
    order = order[ranks < HOLDERS_PER_WINDOW]
    return zip(
        askers[rows[order]].tolist(), holders[order].tolist(), values[order].tolist(), strict=True
    )


def _affordable(scores: dict[int, float], windows: int) -> list[int]:
    """Every strong holder, and as many of the best weak ones as a text of this length may have."""
    strong = sum(score >= STRONG_SCORE for score in scores.values())
    weak = sum(score >= WEAK_SCORE for score in scores.values()) - strong
    weak = min(weak, WEAK_PER_DOCUMENT + windows // WINDOWS_PER_FURTHER_WEAK)
    allowed = max(strong + weak, FAINT_PER_DOCUMENT)
    return sorted(sorted(scores, key=lambda holder: (-scores[holder], holder))[:allowed])
