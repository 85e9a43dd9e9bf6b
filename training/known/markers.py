"""The usual rates of the habits that a verification may name as its reasons."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from handshift.languages.english.tagger import TAGS
from handshift.models.archive import Arrays, pack_words
from handshift.style.known.reasons import markers
from training.known.texts import Text, text_shares

MARKERS = 700
_IS_SMALL = np.isin(TAGS, [*"CC DT EX IN MD PDT RB TO WDT WP WRB . , : -LRB- HYPH".split()])  # noqa: SIM905
#: Small words that the tagger files with verbs and pronouns. Other pronouns follow the subject.
_ALSO_SMALL = {
    "it", "one", "is", "are", "be", "get", "got", "very",
    "it's", "that's", "there's", "i'm", "don't", "doesn't", "didn't", "isn't", "can't", "won't",
}  # fmt: skip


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
