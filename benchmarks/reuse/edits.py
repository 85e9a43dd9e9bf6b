"""Edit scripts against people's word links, and the rewriting measures against people's labels.

python -m training.word_linker --hold-back 0 --output held.npz
python -m benchmarks.reuse.edits --linker held.npz
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import product
from operator import itemgetter
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.stats import spearmanr

from benchmarks.measure import print_table
from handshift import align, compare
from handshift.corpora.alignment_layout import AlignmentCorpus
from handshift.reuse.compare import link_model
from handshift.spans import Span
from training.reuse import data as reuse_data
from training.reuse.data import LinkedPair

Links = set[tuple[int, int]]


def words_in(span: Span, tokens: Sequence[str]) -> list[int]:
    found, start = [], 0
    for number, token in enumerate(tokens):
        if is_word(token) and span.overlap(Span(start, start + len(token))):
            found.append(number)
        start += len(token) + 1
    return found


def is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def script_links(pair: LinkedPair) -> Links:
    """In order where an edit's sides are equally long, and all to all otherwise."""
    links: Links = set()
    for edit in compare(" ".join(pair.source), " ".join(pair.reused)).edits:
        if edit.source and edit.reused:
            old, new = words_in(edit.source, pair.source), words_in(edit.reused, pair.reused)
            links.update(zip(old, new, strict=True) if len(old) == len(new) else product(old, new))
    return links


def difflib_links(pair: LinkedPair) -> Links:
    sides = ([token.lower() for token in tokens] for tokens in pair[:2])
    blocks = SequenceMatcher(None, *sides, autojunk=False).get_matching_blocks()
    return {(a + at, b + at) for a, b, size in blocks for at in range(size)}


def link_scores(pairs: Iterable[LinkedPair], found: Iterable[Links]) -> tuple[float, float, float]:
    """Precision, recall and F1 over all the pairs' sure links, without punctuation."""
    right = proposed = wanted = 0
    for pair, links in zip(pairs, found, strict=True):
        ours, sure = (
            {(i, j) for i, j in each if is_word(pair.source[i]) and is_word(pair.reused[j])}
            for each in (links, pair.sure)
        )
        right, proposed, wanted = right + len(ours & sure), proposed + len(ours), wanted + len(sure)
    return right / proposed, right / wanted, 2 * right / (proposed + wanted)


def answers_altered() -> Iterable[tuple[str, float]]:
    """Each reused answer's altered share, over its aligned passages, weighted by their length."""
    for pair in reuse_data.short_answers():
        if pair.label != "non" and (passages := align(pair.source, pair.suspicious)):
            shares = [passage.comparison.altered_share for passage in passages]
            yield pair.label, fmean(shares, [passage.reused.length for passage in passages])


def random_cases_altered() -> Iterable[tuple[float, float]]:
    corpus = AlignmentCorpus(reuse_data.pan_folder("pan13-test-half"))
    for case in corpus.cases():
        if case.degree is not None:
            source = case.link.source.of(corpus.source_text(case.link.source_file))
            reused = case.link.suspicious.of(corpus.suspicious_text(case.link.suspicious_file))
            yield case.degree, compare(source, reused).altered_share


def ordered_row(name: str, labels: Sequence[str], found: Iterable[tuple[str, float]]) -> list[str]:
    by_label = defaultdict(list)
    for label, share in found:
        by_label[label].append(share)
    ranked = [(rank, share) for rank, label in enumerate(labels) for share in by_label[label]]
    means = ", ".join(f"{label} {fmean(by_label[label]):.2f}" for label in labels)
    return [name, str(len(ranked)), means, f"{spearmanr(ranked).statistic:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--linker", type=Path, required=True, help="trained with --hold-back")
    parser.add_argument("--held-back", type=int, default=0)
    options = parser.parse_args()
    counter = [(pair.label, compare(*pair[:2])) for pair in reuse_data.counter_pairs()]
    degrees = list(random_cases_altered())
    thirds = np.array_split(sorted(degrees, key=itemgetter(0)), 3)
    measures = {
        "altered share": lambda found: found.altered_share,
        "keyword share": lambda found: found.keyword_share,
        "4-gram share": lambda found: found.ngram_shares[-1],
    }
    rows = [
        ordered_row("altered share, short answers", ("cut", "light", "heavy"), answers_altered()),
        [
            "altered share, PAN random cases",
            len(degrees),
            ", ".join(
                f"{name} third {fmean(share for _, share in part):.2f}"
                for name, part in zip(("lowest", "middle", "highest"), thirds, strict=True)
            ),
            f"{spearmanr(degrees).statistic:.2f}",
        ],
    ]
    for name, measure in measures.items():
        shares = ((label, measure(found)) for label, found in counter)
        rows.append(ordered_row(f"{name}, COUNTER", ("WD", "PD", "ND"), shares))
    print_table(["Measure", "Pairs", "Means", "Spearman"], rows)
    link_model.WEIGHTS = options.linker
    link_model.shipped_link_model.cache_clear()
    pairs = [
        p for p in reuse_data.edinburgh_pairs() if reuse_data.pair_fold(p) == options.held_back
    ]
    print_table(
        [f"Links, {len(pairs)} held-back pairs", "Precision", "Recall", "F1"],
        [
            [name, *(f"{score:.3f}" for score in link_scores(pairs, map(linker, pairs)))]
            for name, linker in (("difflib", difflib_links), ("Handshift", script_links))
        ],
    )


if __name__ == "__main__":
    main()
