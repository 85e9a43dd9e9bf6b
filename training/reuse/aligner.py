"""Train the aligner's three perceptrons on a corpus in PAN's layout (default: PAN 2013 training).

python -m training.reuse.aligner [--corpus FOLDER] [--hold-back FOLD --output FILE]
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from handshift.models.archive import Arrays, Floats, save_arrays
from handshift.reuse.locate import alignment
from handshift.reuse.locate.breaks import breaks
from handshift.reuse.locate.candidates import Candidate, evidence_for
from handshift.reuse.locate.evidence import REUSED, SOURCE, opposite
from handshift.reuse.locate.seeds import Seeds
from handshift.reuse.locate.verbatim import Copies
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box, overlap
from handshift.spans import Span
from training.perceptron import fit_classifier, fit_perceptron
from training.reuse import data as reuse_data
from training.reuse.data import TextPair

#: A break this many words from the true edge is 1/e as good as the edge itself.
EDGE_TOLERANCE = 1.5


class Example(NamedTuple):
    candidate: Candidate
    features: Floats
    cases: list[Box]
    label: str


def examples(pairs: Sequence[TextPair]) -> Iterator[Example]:
    prepared = cache(Prepared)
    for pair in pairs:
        texts = prepared(pair.source), prepared(pair.suspicious)
        cases = [
            Box(
                *(
                    range(len(text))[text.words.within(span)]
                    for text, span in zip(texts, case, strict=True)
                )
            )
            for case in pair.cases
        ]
        seeds = Seeds(*texts)
        for batch in alignment.proposals({seeds: Copies(seeds)}):
            for candidate, features in zip(*batch, strict=True):
                yield Example(candidate, features, cases, pair.label)


def shared_words(one: Box, other: Box) -> int:
    sides = list(map(overlap, one, other))
    return sum(sides) if min(sides) > 0 else 0


def edge_choices(example: Example) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each edge: the features of its breaks, and how far each is from the truth."""
    candidate = example.candidate
    touched = [case for case in example.cases if shared_words(case, candidate.box)]
    if len(touched) != 1 or candidate.is_summary != (example.label == "summary"):
        return
    evidence, rough = evidence_for([candidate])
    true = [row.stretch([words]) for row, words in zip(evidence.rows, touched[0], strict=True)]
    for side in (REUSED,) if candidate.is_summary else (REUSED, SOURCE):
        # The other side is rough on the first pass, and nearly right on the later ones.
        settled = evidence.rows[opposite(side)].clipped(true[opposite(side)])
        for other in (rough[opposite(side)], settled):
            places, (count, _), features = breaks(
                evidence, side, rough[side], other, is_summary=candidate.is_summary
            )
            yield features[:count], np.abs(places[:count] - true[side][0, 0])
            yield features[count:], np.abs(places[count:] - true[side][0, 1])


def train_edges(found: Sequence[Example]) -> Arrays:
    choices = [choice for example in found for choice in edge_choices(example)]
    sizes = torch.tensor([len(errors) for _, errors in choices])
    firsts = sizes.cumsum(0) - sizes
    errors = torch.from_numpy(np.concatenate([errors for _, errors in choices]))

    def loss(logits: Callable[[torch.Tensor], torch.Tensor], batch: torch.Tensor) -> torch.Tensor:
        slots = torch.arange(int(sizes[batch].max()))
        used = slots < sizes[batch, None]
        rows = (firsts[batch, None] + slots)[used]
        padding = torch.full(used.shape, -1e4)
        scores = padding.masked_scatter(used, logits(rows)[:, 0])
        wanted = padding.masked_scatter(used, -errors[rows] / EDGE_TOLERANCE).softmax(1)
        return torch.nn.functional.cross_entropy(scores, wanted)

    features = np.concatenate([features for features, _ in choices])
    return fit_perceptron(
        "edges",
        features,
        (96, 32, 1),
        loss,
        len(choices),
        epochs=6,
        batch_size=64,
        dropout=0.2,
        decay=0.1,
    )


def is_right(example: Example) -> bool:
    """Whether most of the reused side is in a case; a summary's case must be a summary too."""
    box = example.candidate.box
    touched = [case for case in example.cases if shared_words(case, box)]
    inside = sum(overlap(case.reused, box.reused) for case in touched)
    right_kind = example.label == "summary" or not example.candidate.is_summary
    return right_kind and 2 * inside >= len(box.reused)


def train_verdict(name: str, found: Sequence[Example]) -> Arrays:
    features = np.array([example.features for example in found])
    targets = np.array([[is_right(example)] for example in found])
    return fit_classifier(
        name, features, targets, (64,), epochs=20, batch_size=128, dropout=0.2, decay=0.3
    )


def summary_variants(pairs: Sequence[TextPair]) -> Iterator[TextPair]:
    """PAN's summaries all have 100 words and a line of their own; other people's do not."""
    earlier: dict[str, str] = {}
    for number, pair in enumerate(pair for pair in pairs if pair.label == "summary"):
        whole, span = pair.cases[0]
        summary = span.of(pair.suspicious)
        other = earlier.setdefault(pair.source, summary)
        half = summary[: summary.rfind(". ", 0, len(summary) * 2 // 3) + 1] or summary
        changed = half if other == summary else f"{other} {summary}"
        before, after = pair.suspicious[: span.start].rstrip(), pair.suspicious[span.end :].lstrip()
        before, after = (f"{before} ", f" {after}") if number % 3 else ("", "")
        case = whole, Span(len(before), len(before) + len(changed))
        yield pair._replace(suspicious=before + changed + after, cases=(case,))


def training_pairs(corpus: Path | None) -> list[TextPair]:
    pairs = reuse_data.pan_pairs(corpus or reuse_data.pan_folder("pan13-train"))
    pairs += list(summary_variants(pairs))
    if corpus:
        return pairs
    essays = reuse_data.same_topic_essays("train", neighbours=12)
    return pairs + [pair for pair in essays if not reuse_data.quote_one_reading(pair)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="a corpus in PAN's text alignment layout")
    parser.add_argument("--hold-back", type=int, help="leave out this fifth (0-4) of the sources")
    parser.add_argument("--output", type=Path, default=alignment.WEIGHTS)
    options = parser.parse_args()
    pairs = training_pairs(options.corpus)
    kept = [pair for pair in pairs if reuse_data.fold(pair.source) != options.hold_back]
    found = list(examples(kept))
    arrays = train_edges(found)
    for name, is_summary in (("passage", False), ("summary", True)):
        arrays |= train_verdict(
            name, [each for each in found if each.candidate.is_summary == is_summary]
        )
    save_arrays(options.output, *alignment.FORMAT, arrays)


if __name__ == "__main__":
    main()
