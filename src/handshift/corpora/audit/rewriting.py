"""Sections 4 and 5 of Zarrabi et al. (2015): how the cases were rewritten."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import kmeans1d

from handshift.corpora.audit.result import Cluster, PassagePair, Rewriting
from handshift.reuse.compare.comparison import compare_texts
from handshift.reuse.matching.rarity import DocumentFrequencies
from handshift.reuse.result import OPERATIONS, Comparison
from handshift.text.disguises import find_disguises
from handshift.text.words import split_words

LEVELS = ("low", "medium", "high")
# Table 9's labels name the obfuscation, so they fall as the similarity rises.
NGRAM_LABELS = ("Non-Relevant", "Medium to High", "Low to Medium")
NGRAMS = ("1", "2", "3", "4", "mean")
EXAMPLE_CHARACTERS = 1000


@dataclass(frozen=True, slots=True)
class Measures:
    """A comparison without its edits, which are too many to keep for a whole corpus."""

    comparison: Comparison
    altered_words: float
    look_alike: bool


Measured = tuple[PassagePair, Measures]


def measure(passages: PassagePair, corpus: DocumentFrequencies) -> Measures:
    source, reused = passages.source_text, passages.suspicious_text
    comparison = compare_texts(source, reused, corpus=corpus)
    inherited = {each.span.of(source) for each in find_disguises(source)}
    return Measures(
        replace(comparison, edits=(), disguises=()),
        (comparison.altered_share or 0) * len(split_words(source)),
        any(
            each.kind == "look-alike" and each.span.of(reused) not in inherited
            for each in comparison.disguises
        ),
    )


def summarise(measured: Sequence[Measured], *, examples: bool) -> Rewriting:
    comparisons = [each.comparison for _, each in measured]
    ngrams = [each.ngram_shares or (0.0,) * 4 for each in comparisons]
    columns = [*zip(*ngrams, strict=True), [fmean(each) for each in ngrams]]
    shown = [passages for passages, _ in measured] if examples else None
    top_words = tuple(each.top_words_share or 0.0 for each in comparisons)
    return Rewriting(
        measured=len(measured),
        look_alike=sum(each.look_alike for _, each in measured),
        restructured=_level_shares(each.restructured_label for each in comparisons),
        keywords=_level_shares(each.keyword_label for each in comparisons),
        altered=_level_shares(each.altered_label for each in comparisons),
        mean_altered_share=fmean(each.altered_share or 0.0 for each in comparisons),
        operations=_operation_shares([each for _, each in measured]),
        ngram_clusters={
            name: three_means(column, NGRAM_LABELS, shown if name == "mean" else None)
            for name, column in zip(NGRAMS, columns, strict=True)
        },
        top_word_clusters=three_means(top_words, LEVELS),
        top_word_shares=top_words,
    )


def three_means(
    values: Sequence[float], labels: Sequence[str], examples: Sequence[PassagePair] | None = None
) -> tuple[Cluster, ...]:
    """The exact clusters, lowest first. With fewer than three distinct values, each is its own."""
    count = min(len(labels), len(set(values)))
    numbers, centroids = kmeans1d.cluster(list(values), count)
    clusters = []
    for number, centroid in enumerate(centroids):
        members = [at for at, each in enumerate(numbers) if each == number]
        example = None
        if examples:
            ranks = (
                (len(examples[at].source_text) > EXAMPLE_CHARACTERS, abs(values[at] - centroid), at)
                for at in members
            )
            example = examples[min(ranks)[-1]]
        label = labels[number] if count == len(labels) else None
        clusters.append(Cluster(label, centroid, len(members), len(members) / len(values), example))
    return tuple(clusters)


def _level_shares(labels: Iterable[str | None]) -> dict[str, float]:
    counts = Counter(filter(None, labels))
    return {level: counts[level] / max(1, counts.total()) for level in LEVELS}


def _operation_shares(measures: Sequence[Measures]) -> dict[str, float]:
    """Pooled over the altered words, so that a barely touched case weighs little."""
    words = {
        kind: sum(
            each.altered_words * (each.comparison.operations or {}).get(kind, 0)
            for each in measures
        )
        for kind in OPERATIONS
    }
    return {kind: count / (sum(words.values()) or 1) for kind, count in words.items()}
