"""Fitting a language's book space: what is usual, how a writer drifts, and what sets one apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from handshift.models.archive import Arrays, Floats, Integers, pack_words, unpack_words
from handshift.style.represent.blocks import NO_HABIT, habit_keys, view_of
from handshift.style.represent.book_space import COMMON_WORDS, main_drift, word_rates
from handshift.style.segment.rolling.units import pooled
from training.books.works import Book

#: How many of each view's most widely shared habits are kept, from a large corpus.
HABITS = (2500, 2500, 1500, 1500, 500, 400, 25)
_STRETCH_BLOCKS, _MOST_STRETCHES = 20, 5
_FICTION_WEIGHT = 2
_FREQUENCY_POWER = 0.25
#: A habit's weight is believed in full when it comes from many more authors than this.
_FEW_AUTHORS = 12


def choose_habits(books: Sequence[Book]) -> Arrays:
    """The common words, the usual names, and the habits that the most books have."""
    uses: dict[str, float] = defaultdict(float)
    named: dict[str, set[str]] = defaultdict(set)
    for book in books:
        tokens = book.tokens.sample(20_000)
        counts = tokens.frequencies
        for place in np.flatnonzero(counts).tolist():
            if tokens.is_name[place]:
                named[tokens.forms[place]].add(book.author)
            else:
                uses[tokens.forms[place]] += float(np.log1p(counts[place]))
    common = sorted(uses, key=lambda form: (-uses[form], form))[:COMMON_WORDS]
    authors = len({book.author for book in books})
    usual = sorted(name for name, users in named.items() if len(users) > 0.6 * authors)
    size = 5_000 if len(books) > 100 else 12_000
    found = [np.unique(habit_keys(book.tokens.sample(size), set(common))) for book in books]
    keys, spread = np.unique(np.concatenate(found), return_counts=True)
    ranked = keys[np.argsort(-spread, kind="stable")]
    ranked = ranked[ranked != NO_HABIT]
    share = 1 if len(books) > 100 else 0.6
    kept = [ranked[view_of(ranked) == view][: int(share * n)] for view, n in enumerate(HABITS)]
    keys = np.sort(np.concatenate(kept))
    return {"common": pack_words(common), "usual": pack_words(usual), "keys": keys}


def fit_space(books: Sequence[Book], counts: Sequence[csr_array], habits: Arrays) -> Arrays:
    """The arrays of `BookSpace.of`, from each book's `count_blocks`."""
    means = np.stack([each.mean(axis=0) for each in counts])
    noise = np.mean([each.power(2).mean(axis=0) for each in counts] - means**2, axis=0) + 1e-4
    says = np.array([_FICTION_WEIGHT if book.is_fiction else 1 for book in books], np.float32)
    authors = np.array([book.author for book in books])
    works = Counter(authors)
    writers = {author: means[authors == author].mean(axis=0) for author in works}
    rows = []
    for author, mean, blocks, say in zip(authors, means, counts, says, strict=True):
        stretches = _stretches(blocks) - mean
        rows += [np.sqrt(say / len(stretches)) * stretches]
        rows += [np.sqrt(say) * (mean - writers[author])[None]] * (works[author] > 1)
    deviations = np.concatenate(rows).astype(np.float32)
    # Few books understate a habit's drift as often as not, so chance alone sets a floor.
    variance = (deviations**2).sum(axis=0) + _FEW_AUTHORS * noise / _STRETCH_BLOCKS
    spread = np.sqrt(variance / len(books)).astype(np.float32)
    drift, shrinkage = main_drift(deviations / spread, min(250, len(books)))

    centre = np.average(means, axis=0, weights=says**2 / [works[author] for author in authors])
    apart = (np.stack(list(writers.values())) - centre) / spread
    apart -= (apart @ drift.T * shrinkage) @ drift
    telling = (apart**2).mean(axis=0) / (apart**2).mean()
    telling = (len(apart) * telling + _FEW_AUTHORS) / (len(apart) + _FEW_AUTHORS)
    step = np.abs(drift).max(axis=0, keepdims=True).clip(1e-9) / 31
    return habits | {
        "centre": centre.astype(np.float32),
        "spread": spread,
        "drift": np.round(drift / step).astype(np.int8),
        "drift_step": step.astype(np.float32),
        "shrinkage": (1 - (1 - shrinkage) ** 1.5).astype(np.float32),
        "weights": (telling / (1 + telling / 3) * noise**_FREQUENCY_POWER).astype(np.float32),
    }


def fit_recogniser(plays: Sequence[Book], others: Sequence[Book], habits: Arrays) -> Floats:
    """The weights of `word_rates` that tell the plays from the other books."""
    words = unpack_words(habits["common"])
    rates = [word_rates(book.tokens, words) for book in (*plays, *others)]
    model = LogisticRegression(fit_intercept=False).fit(rates, np.arange(len(rates)) < len(plays))
    weights: Floats = model.coef_[0]
    return weights


def _stretches(blocks: csr_array) -> Floats:
    count = max(2, blocks.shape[0] // _STRETCH_BLOCKS)
    bounds: Integers = blocks.shape[0] * np.arange(count + 1) // count
    chosen = np.unique(np.linspace(0, count - 1, _MOST_STRETCHES, dtype=int))
    return pooled(blocks, bounds)[chosen].toarray() / np.diff(bounds)[chosen, None]
