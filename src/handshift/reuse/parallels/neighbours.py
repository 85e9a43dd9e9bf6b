"""Each unit's nearest units in the other text, at a cost that no length of that text raises."""

import numpy as np
from scipy.sparse import csr_array

from handshift.models.archive import Floats
from handshift.text.words import Indices

#: A unit is looked up by its rarest features, until they have named this many units.
MOST_POSTINGS = 1000
NEIGHBOURS = 15
_UNITS_AT_A_TIME, _PAIRS_AT_A_TIME = 256, 20_000


def nearest(queries: csr_array, others: csr_array) -> tuple[Indices, Indices]:
    """Pairs of a row of `queries` and one of the rows of `others` that are likely its nearest."""
    postings = others.T.tocsr()
    sizes = np.diff(postings.indptr)
    found = []
    for first in range(0, queries.shape[0], _UNITS_AT_A_TIME):
        products = _rarest(queries[first : first + _UNITS_AT_A_TIME], sizes) @ postings
        rows, columns = _largest(products)
        found.append((first + rows, columns))
    rows, columns = map(np.concatenate, zip(*found, strict=True))
    return rows, columns


def similarities(one: csr_array, other: csr_array, rows: Indices, columns: Indices) -> Floats:
    """The product of each of these rows of `one` with its row of `other`."""
    found = np.zeros(len(rows), np.float32)
    for first in range(0, len(rows), _PAIRS_AT_A_TIME):
        part = slice(first, first + _PAIRS_AT_A_TIME)
        found[part] = (one[rows[part]] * other[columns[part]]).sum(axis=1)
    return found


def _rarest(queries: csr_array, sizes: Indices) -> csr_array:
    """Each row with only its rarest features. `sizes` says how many units have each feature."""
    costs = sizes[queries.indices]
    rows = np.arange(queries.shape[0]).repeat(np.diff(queries.indptr))
    order = (rows << 32 | costs).argsort(kind="stable")
    spent = np.append(0, costs[order].cumsum())
    kept = order[spent[1:] - spent[queries.indptr[rows]] <= MOST_POSTINGS]
    return csr_array(
        (queries.data[kept], (rows[kept].astype(np.int32), queries.indices[kept])), queries.shape
    )


def _largest(products: csr_array) -> tuple[Indices, Indices]:
    """The rows and columns of each row's `NEIGHBOURS` largest entries."""
    counts = np.diff(products.indptr)
    padded = np.zeros((len(counts), max(NEIGHBOURS, counts.max())), np.float32)
    padded[np.arange(padded.shape[1]) < counts[:, None]] = products.data
    places = padded.argpartition(-NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
    rows, ranks = np.nonzero(places < counts[:, None])
    return rows, products.indices[products.indptr[rows] + places[rows, ranks]].astype(np.intp)
