"""A corpus's pairs as batches for the aligner, in which few texts are prepared twice."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from weakref import WeakValueDictionary

from handshift.corpora.alignment_layout import AlignmentCorpus, Pair
from handshift.errors import HandshiftError
from handshift.reuse.matching.prepared import Prepared

_WORDS_AT_ONCE = 300_000

Batch = dict[Pair, tuple[Prepared, Prepared]]


def in_order_of_use(pairs: Iterable[Pair]) -> list[Pair]:
    """Pairs that have a text in common stand close together."""
    by_text: dict[tuple[int, str], list[Pair]] = defaultdict(list)
    for pair in (waiting := sorted(pairs, reverse=True)):
        for text in enumerate(pair):
            by_text[text].append(pair)
    ordered: dict[Pair, None] = {}
    while waiting:
        if (pair := waiting.pop()) not in ordered:
            ordered[pair] = None
            waiting += (other for text in enumerate(pair) for other in by_text.pop(text, ()))
    return list(ordered)


def prepared_batches(
    corpus: AlignmentCorpus, pairs: Iterable[Pair], refused: Callable[[HandshiftError], None]
) -> Iterator[Batch]:
    """Each pair with its source and its suspicious text. One that cannot be read is `refused`."""
    # A text lasts only while this batch or the one before holds it, since each may be a book.
    held = WeakValueDictionary[object, Prepared]()

    def prepared(read: Callable[[str], str], name: str) -> Prepared:
        return held.get((read, name)) or held.setdefault((read, name), Prepared(read(name)))

    batch: Batch = {}
    words = 0
    for pair in pairs:
        try:
            source = prepared(corpus.source_text, pair.source)
            batch[pair] = source, prepared(corpus.suspicious_text, pair.suspicious)
        except HandshiftError as error:
            refused(error)
            continue
        words += sum(map(len, batch[pair]))
        if words >= _WORDS_AT_ONCE:
            yield batch
            batch, words = {}, 0
    yield batch
