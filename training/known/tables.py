"""What the author model keeps of the training texts: a cohort's counts, and usual rates."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from handshift.languages.english.tagger import TAGS
from handshift.models.archive import Arrays, pack_words
from handshift.style.known.reasons import markers
from training.datasets import STUDENT_GENRES
from training.known.space import Windows
from training.known.texts import Text, text_shares

COHORT_TEXTS, FEWEST_COHORT_TOKENS = 512, 300
MARKERS = 700
_IS_SMALL = np.isin(TAGS, [*"CC DT EX IN MD PDT RB TO WDT WP WRB . , : -LRB- HYPH".split()])  # noqa: SIM905
#: Small words that the tagger files with verbs and pronouns. Other pronouns follow the subject.
_ALSO_SMALL = {"it", "one", "is", "are", "be", "'s", "'m", "'re", "'ve", "get", "got", "very"}


def choose_cohort(windows: Windows) -> Arrays:
    """Counts of habits alone, from which no running text can be recovered."""
    rows = defaultdict(list)
    for row in np.flatnonzero(windows.tokens >= FEWEST_COHORT_TOKENS).tolist():
        rows[windows.texts[row].genre].append(row)
    shares = {genre: 5 if genre in STUDENT_GENRES else 1 for genre in rows}
    each = COHORT_TEXTS / sum(shares.values())
    chosen = [
        row
        for genre, among in rows.items()
        for row in random.Random(0).sample(among, min(len(among), int(each * shares[genre])))
    ]
    counts = windows.counts[chosen].toarray().clip(max=255).astype(np.uint8)
    corpora = np.array([windows.texts[row].genre for row in chosen])[:, None] == STUDENT_GENRES
    return {
        "cohort_counts": counts,
        "cohort_tokens": windows.tokens[chosen],
        "cohort_corpora": np.column_stack([corpora, ~corpora.any(axis=1)]),
    }


def usual_rates(texts: Sequence[Text]) -> Arrays:
    """Per word, of the small words, marks and pairs of them that the reasons may name."""
    texts = texts[:: max(1, len(texts) // 2000)]
    rates: dict[str, float] = defaultdict(float)
    uses, small_uses = Counter(), Counter()
    for text, share in zip(texts, text_shares(texts).tolist(), strict=True):
        tokens, words = text.prose.tokens, int(text.prose.is_word.sum())
        for marker, count in markers(tokens).items():
            rates[marker] += share * count / words
        plain = [token.lstrip().lower() for token in tokens]
        uses.update(plain)
        small_uses.update(plain[at] for at in np.flatnonzero(_IS_SMALL[text.prose.tags]))
    small = {word for word, count in small_uses.items() if count > 0.8 * uses[word]} | _ALSO_SMALL
    kept = [marker for marker in rates if small.issuperset(marker.split("\t"))]
    kept = sorted(kept, key=lambda marker: -rates[marker])[:MARKERS]
    return {"markers": pack_words(kept), "marker_rates": np.array([rates[m] for m in kept], "f4")}
