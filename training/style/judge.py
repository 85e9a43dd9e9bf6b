"""Train the judge on generated documents, and calibrate it on documents that it has not seen."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from sklearn.decomposition import PCA
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from torch.nn.functional import cross_entropy, pad

from handshift.models.archive import Arrays, Floats, save_arrays
from handshift.style.essays.judge import BREAKS, HEADS, LAYERS, SUPPOSITIONS, judge
from handshift.style.essays.lenses import Lenses
from handshift.style.essays.measures import Measures
from handshift.style.essays.method import FORMAT, SPACE
from handshift.style.essays.similarity import (
    AXES,
    CHANNELS,
    POSITION_CHANNELS,
    pair_channels,
)
from handshift.style.essays.units import unit_starts
from handshift.style.prose import Prose
from handshift.style.space import unit
from handshift.style.supervised.profiles import Encoder, shipped_encoder
from training.convolution import fast_arithmetic, one_cycle
from training.datasets import GENRES, STUDENT_GENRES, corpus_arguments
from training.style.calibration import calibrate
from training.style.documents import CAUSES, Generated, Mixer
from training.style.lenses import fit_lenses
from training.style.sources import CALIBRATION_FOLD, FOLDS, Source, masked_features, measure_sources
from training.style.texts import Text, load_texts, whole_blogs

WIDTH, HIDDEN = 24, 40
PAIRS_PER_BATCH, LENS_STEPS = 8000, 1500
# How much each kind of document teaches the grouping under each of `SUPPOSITIONS`.
TEACHES = {
    "untouched": (0, 0, 0),
    "own": (0, 0, 0),
    "stranger": (0.6, 0.15, 0.8),
    "turns": (0.6, 1, 0),
    "shuffled": (0.6, 1, 0),
}
# Documents are shifted along the axes, or the judge would learn where its few authors stand.
SHIFT = 0.5


class Budget(NamedTuple):
    """The judge learns from `documents`, and is calibrated on `references`."""

    lens_steps: int
    documents: int
    epochs: int
    references: int


@dataclass(frozen=True)
class Example:
    """A document as the judge sees it. `shares` is each author's part of each unit's tokens."""

    kind: str
    channels: Floats
    shares: Floats


def main_axes(sources: Sequence[Source]) -> Floats:
    vectors = [each.profiles.vectors[each.words >= 50] for each in sources if each.profiles]
    return PCA(AXES, random_state=0).fit(unit(np.concatenate(vectors))).components_.T


def example(document: Generated, space: Lenses, given: Arrays) -> Example:
    profiles = document.measures.profiles
    starts = unit_starts(profiles.vectors, profiles.tokens)
    is_by = np.eye(document.authors.max() + 1)[document.authors]
    shares = np.add.reduceat(is_by * (profiles.tokens[:, None] + 1e-3), starts)
    return Example(
        document.kind,
        pair_channels(document.measures.merged(starts), space, given).astype(np.float16),
        (shares / shares.sum(axis=1, keepdims=True)).astype(np.float32),
    )


def initial_weights(examples: list[Example]) -> dict[str, Tensor]:
    shapes = {"first": (CHANNELS, 64), "second": (64, WIDTH), "same": (WIDTH, len(SUPPOSITIONS))}
    shapes |= {"evidence": (WIDTH, 24), "weigh": (48, 32), "breaks": (32, len(BREAKS))}
    for layer in range(LAYERS):
        shapes |= {
            f"around{layer}": (3 * WIDTH, HIDDEN),
            f"row{layer}": (WIDTH, HIDDEN),
            f"whole{layer}": (WIDTH, HIDDEN),
            f"attend{layer}": (WIDTH, 2 * HEADS),
            f"peers{layer}": (2 * HEADS, HIDDEN),
            f"change{layer}": (HIDDEN, WIDTH),
        }
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        gain = 0.15 if name.startswith("change") else 0.7
        weights[name] = torch.nn.Parameter(gain * torch.randn(inputs, outputs) / inputs**0.5)
        weights[f"{name}_bias"] = torch.nn.Parameter(torch.zeros(outputs))
    sample = np.vstack([each.channels.reshape(-1, CHANNELS) for each in examples[::50]])
    sample = torch.from_numpy(sample).float()
    return weights | {"centre": sample.mean(dim=0), "spread": sample.std(dim=0)}


def batches(examples: Iterable[Example]) -> list[list[Example]]:
    """Documents with equally many units go together, so that nothing needs padding."""
    by_size = defaultdict(list)
    for each in examples:
        by_size[len(each.shares)].append(each)
    return [
        alike[start : start + step]
        for units, alike in by_size.items()
        for step in [min(48, max(8, PAIRS_PER_BATCH // units**2))]
        for start in range(0, len(alike), step)
    ]


def batch_loss(batch: list[Example], weights: dict[str, Tensor], reverse: bool) -> Tensor:
    channels = torch.from_numpy(np.stack([each.channels for each in batch])).float()
    truth = torch.from_numpy(np.stack([each.shares @ each.shares.T for each in batch]))
    if reverse:  # A document read backwards has the same authors.
        channels, truth = channels.flip(1, 2), truth.flip(1, 2)
    shifts = SHIFT * torch.randn(len(batch), 1, 1, AXES) * weights["spread"][POSITION_CHANNELS]
    channels[..., POSITION_CHANNELS] += shifts
    teaches = torch.tensor([TEACHES[each.kind] for each in batch], dtype=torch.float32)
    with fast_arithmetic():
        breaks, same = (each.float() for each in judge(channels, weights, torch))
    off_diagonal = 1 - torch.eye(truth.shape[1])[..., None]
    pair_losses = log_loss(same, truth[..., None].expand_as(same), reduction="none") * off_diagonal
    grouping = (pair_losses.mean(dim=(1, 2)) * teaches).sum()
    causes = torch.tensor([CAUSES[each.kind] for each in batch])
    verdict = cross_entropy(pad(breaks, (1, 0)), causes, reduction="sum")
    return (verdict + 2 * grouping) / 24


def train(examples: list[Example], epochs: int) -> Arrays:
    torch.manual_seed(0)
    chance = Random(0)
    weights = initial_weights(examples)
    learned = [each for each in weights.values() if each.requires_grad]
    optimizer = torch.optim.AdamW(learned, 3e-3, betas=(0.9, 0.99), weight_decay=0.05, fused=True)
    schedule = one_cycle(optimizer, epochs * len(batches(examples)))
    for epoch in range(epochs):
        shuffled = batches(chance.sample(examples, len(examples)))
        chance.shuffle(shuffled)
        total = 0.0
        for batch in shuffled:
            loss = batch_loss(batch, weights, chance.random() < 0.5)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(learned, 2.0)
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {24 * total / len(examples):.4f}", flush=True)
    return {name: each.detach().numpy() for name, each in weights.items()}


def fit_judge(
    texts: Sequence[Text], blogs: Iterable[Prose], encoder: Encoder, budget: Budget
) -> Arrays:
    """The lenses, the judge and its calibration. `blogs` are more untouched references."""
    features = masked_features(texts)
    sources = measure_sources(texts, features, encoder)
    given = {"axes": main_axes(sources), "habit_weights": encoder.weights["habit_weights"]}
    spaces = [
        fit_lenses([each for each in sources if each.fits_space(fold)], features, budget.lens_steps)
        for fold in range(FOLDS)
    ]
    examples = []
    for fold in set(range(FOLDS)) - {CALIBRATION_FOLD}:
        mixer, space = Mixer(sources, fold), Lenses.of(spaces[fold])
        count = budget.documents // (FOLDS - 1)
        examples += [example(mixer.document(), space, given) for _ in range(count)]
    weights, kept = train(examples, budget.epochs), spaces[CALIBRATION_FOLD]
    mixer = Mixer(sources, CALIBRATION_FOLD)
    collections = (Measures.of(prose, features, encoder) for prose in blogs)
    weights |= calibrate(mixer, collections, Lenses.of(kept), weights | given, budget.references)
    return weights | {"axes": given["axes"]} | {SPACE + name: kept[name] for name in kept}


def main() -> None:
    parser = corpus_arguments(__doc__, "style-judge.npz", *STUDENT_GENRES, *GENRES)
    parser.add_argument("--documents", type=int, default=150_000)
    parser.add_argument("--epochs", type=int, default=8)
    options = parser.parse_args()
    budget = Budget(
        LENS_STEPS, options.documents, options.epochs, references=options.documents // 6
    )
    texts, blogs = list(load_texts(options.corpora)), whole_blogs(options.corpora)
    save_arrays(options.output, *FORMAT, fit_judge(texts, blogs, shipped_encoder(), budget))


if __name__ == "__main__":
    main()
