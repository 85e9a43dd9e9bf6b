"""Where the fingerprints that a search wants lie in other documents, their holders."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from handshift.models.archive import Integers
from handshift.reuse.matching.fingerprints import Fingerprints

#: A fingerprint leads to its first holders only. It is not dropped: a passage that a hundred
#: students share must still be found.
FEWEST_HOLDERS, MOST_HOLDERS, HOLDERS_IN_ALL = 64, 256, 8_000_000
REPEATS_PER_HOLDER = 8
_IGNORED_BITS = 10


class Hits(NamedTuple):
    """The first three have an entry for each hit. `columns` index the wanted fingerprints."""

    columns: Integers
    holders: Integers
    places: Integers
    #: For each wanted fingerprint, how many holders have it, those past the cap included.
    holder_counts: Integers
    #: How many documents were searched.
    searched: int

    @classmethod
    def joined(cls, parts: Sequence["Hits"]) -> "Hits":
        """The hits in several collections, as if in one. Their holders' numbers must differ."""
        return cls(
            np.concatenate([part.columns for part in parts]),
            np.concatenate([part.holders for part in parts]),
            np.concatenate([part.places for part in parts]),
            np.sum([part.holder_counts for part in parts], axis=0),
            sum(part.searched for part in parts),
        )


def holders_allowed(wanted: Fingerprints) -> int:
    """For each fingerprint. Rewording needs common ones too, but a large class has too many."""
    return min(max(HOLDERS_IN_ALL // max(len(wanted), 1), FEWEST_HOLDERS), MOST_HOLDERS)


def scan(wanted: Fingerprints, holders: Iterable[tuple[int, Fingerprints]]) -> Hits:
    """Go through numbered holders one at a time, so that memory hardly grows with their number."""
    holder_counts, allowed = np.zeros(len(wanted), np.int64), holders_allowed(wanted)
    columns, places, numbers = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)], [0]
    # Most fingerprints are not wanted, and a glance at this table rules most of those out.
    may_be_wanted = np.zeros(1 << 32 - _IGNORED_BITS, bool)
    may_be_wanted[wanted >> _IGNORED_BITS] = True
    for number, holder in holders:
        order = may_be_wanted.take(holder >> _IGNORED_BITS).nonzero()[0]
        order = order[holder[order].argsort(kind="stable")]
        ordered = holder[order]
        found = wanted.searchsorted(ordered)
        shared = wanted.take(found, mode="clip") == ordered
        shared[REPEATS_PER_HOLDER:] &= ordered[REPEATS_PER_HOLDER:] != ordered[:-REPEATS_PER_HOLDER]
        order, found = order[shared], found[shared]
        holder_counts[found] += 1  # A repeated index counts once.
        kept = holder_counts[found] <= allowed
        columns.append(found[kept].astype(np.int32))
        places.append(order[kept].astype(np.int32))
        numbers.append(number)
    owners = np.array(numbers, np.int64).repeat([len(each) for each in columns])
    return Hits(
        np.concatenate(columns), owners, np.concatenate(places), holder_counts, len(numbers) - 1
    )
