"""What tells paragraphs apart without being style: names, topic and dialogue.

Brooke and Hirst (section 5) name these three as confounds. The audit measures them, and the
generator removes them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

from handshift.text.quotations import quotation_spans

TITLES = frozenset(["Mr", "Mrs", "Ms", "Dr", "Miss", "Sir", "St", "Prof"])
_WORD = re.compile(r"[^\W\d_]{2,}")
_MID_SENTENCE = re.compile(
    rf"(?:(?<=[\w,;] )|{'|'.join(rf'(?<={title}[.] )' for title in sorted(TITLES))})"
    r"[^\W\d_a-z][^\W\d_]+"
)


def proper_names(paragraphs: Iterable[str]) -> frozenset[str]:
    """The words that are capitalised inside a sentence more often than written in lower case."""
    text = "\n".join(paragraphs)
    counts = Counter(_WORD.findall(text))
    return frozenset(
        word
        for word, count in Counter(_MID_SENTENCE.findall(text)).items()
        if word[0].isupper() and count > counts[word.lower()] and word not in TITLES
    )


def names_in(paragraph: str, names: frozenset[str]) -> Iterator[re.Match[str]]:
    return (match for match in _WORD.finditer(paragraph) if match.group() in names)


def name_vectors(paragraphs: Sequence[str], names: frozenset[str]) -> sparse.csr_matrix:
    """Tf-idf of the proper names alone: (paragraphs, names), rows of length 1 or 0."""
    return _tf_idf([[word for word in _WORD.findall(each) if word in names] for each in paragraphs])


def content_vectors(paragraphs: Sequence[str], names: frozenset[str]) -> sparse.csr_matrix:
    """Tf-idf of the words that are neither names nor English function words."""
    lowered = (
        (word.lower() for word in _WORD.findall(each) if word not in names) for each in paragraphs
    )
    return _tf_idf(
        [[word for word in words if word not in ENGLISH_STOP_WORDS] for words in lowered]
    )


def dialogue_share(paragraph: str) -> float:
    """The share of a paragraph's characters that stand in quotation marks."""
    quoted = sum(span.length for span in quotation_spans(paragraph))
    if not quoted and paragraph.startswith(('"', "“")):
        return 1.0  # Speech that runs on into the next paragraph is left unclosed.
    return quoted / max(1, len(paragraph))


def _tf_idf(bags: list[list[str]]) -> sparse.csr_matrix:
    if not any(bags):
        return sparse.csr_matrix((len(bags), 1))
    vectorizer = TfidfVectorizer(analyzer=list, sublinear_tf=True, dtype=np.float32)
    return vectorizer.fit_transform(bags)
