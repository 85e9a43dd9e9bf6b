"""Standing in, for the shipped weights of books, those that training wrote without one corpus."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from benchmarks.frozen.left_out import written_without
from handshift.style.books import analysis, spaces, verdict


@contextmanager
def weights_without(corpus: str) -> Iterator[None]:
    """A variety that was learned from that corpus alone has no space, as if training lacked it."""
    weights = written_without(corpus, verdict.WEIGHTS, "training --force books")
    with patch.object(spaces, "DATA", weights.parent), patch.object(verdict, "WEIGHTS", weights):
        kept = {
            key: name for key, name in spaces.VARIETIES.items() if spaces.weights_of(key).exists()
        }
        # Plays are recognised by their own space's weights.
        variety_of = spaces.variety_of if spaces.DRAMA in kept else lambda language, _: language
        with (
            patch.dict(spaces.VARIETIES, kept, clear=True),
            patch.object(analysis, "variety_of", variety_of),
        ):
            yield
