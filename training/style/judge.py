"""Train the judge on generated documents, and calibrate it on documents that it has not seen."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from sklearn.decomposition import PCA
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from handshift.models.archive import Arrays, Floats, Integers, save_arrays
from handshift.style.segment.learned.judge import HEADS, LAYERS, SUPPOSITIONS, judge
from handshift.style.segment.learned.method import FORMAT
from handshift.style.segment.learned.similarity import (
    AXES,
    CHANNELS,
    POSITION_CHANNELS,
    directions,
    pair_channels,
)
from handshift.style.segment.learned.units import unit_starts
from training.convolution import fast_arithmetic, one_cycle
from training.datasets import corpus_arguments
from training.style.calibration import calibrate
from training.style.documents import Generated, Mixer
from training.style.sources import Shelf, load_shelf

WIDTH, HIDDEN = 24, 40
PAIRS_PER_BATCH = 8000
# How much each kind of document teaches the grouping under each of `SUPPOSITIONS`.
TEACHES = {
    "single": (0, 0, 0),
    "insertion": (0.6, 0.15, 0.8),
    "turns": (0.6, 1, 0),
    "shuffled": (0.6, 1, 0),
}
# Documents are shifted along the axes, or the judge would learn where its few authors stand.
SHIFT = 0.5


@dataclass(frozen=True)
class Example:
    """A document as the judge sees it. `shares` is each author's part of each unit's tokens."""

    document: Generated
    starts: Integers
    channels: Floats
    shares: Floats


def main_axes(shelf: Shelf) -> Floats:
    vectors = shelf.profiles.vectors[shelf.words >= 50]
    return PCA(AXES, random_state=0).fit(directions(vectors)).components_.T


def example(shelf: Shelf, document: Generated, axes: Floats) -> Example:
    profiles = shelf.profiles.take(document.rows)
    tokens = profiles.counts[:, 0]
    starts = unit_starts(profiles.vectors, tokens)
    by_author = np.eye(document.authors.max() + 1)[document.authors] * (tokens[:, None] + 1e-3)
    shares = np.add.reduceat(by_author, starts)
    return Example(
        document,
        starts,
        pair_channels(profiles.merged(starts), axes).astype(np.float16),
        (shares / shares.sum(axis=1, keepdims=True)).astype(np.float32),
    )


def initial_weights(examples: list[Example]) -> dict[str, Tensor]:
    shapes = {"first": (CHANNELS, 64), "second": (64, WIDTH), "same": (WIDTH, len(SUPPOSITIONS))}
    shapes |= {"evidence": (WIDTH, 24), "weigh": (48, 32), "several": (32, 1)}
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
    sample = np.vstack([each.channels.reshape(-1, CHANNELS) for each in examples[:2000]])
    sample = torch.from_numpy(sample).float()
    return weights | {"centre": sample.mean(dim=0), "spread": sample.std(dim=0)}


def batches(examples: Iterable[Example]) -> list[list[Example]]:
    """Documents with equally many units go together, so that nothing needs padding."""
    by_size = defaultdict(list)
    for each in examples:
        by_size[len(each.starts)].append(each)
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
    teaches = torch.tensor([TEACHES[each.document.kind] for each in batch], dtype=torch.float32)
    with fast_arithmetic():
        several, same = (each.float() for each in judge(channels, weights, torch))
    off_diagonal = 1 - torch.eye(truth.shape[1])[..., None]
    pair_losses = log_loss(same, truth[..., None].expand_as(same), reduction="none") * off_diagonal
    grouping = (pair_losses.mean(dim=(1, 2)) * teaches).sum()
    return (log_loss(several, teaches.any(dim=1).float(), reduction="sum") + 2 * grouping) / 24


def train(examples: list[Example], epochs: int) -> Arrays:
    torch.manual_seed(0)
    chance = Random(0)
    weights = initial_weights(examples)
    learned = [each for each in weights.values() if each.requires_grad]
    optimizer = torch.optim.AdamW(learned, 4e-3, betas=(0.9, 0.99), weight_decay=0.05, fused=True)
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


def main() -> None:
    parser = corpus_arguments(__doc__, "style-judge.npz")
    parser.add_argument("--documents", type=int, default=80_000)
    parser.add_argument("--epochs", type=int, default=3)
    options = parser.parse_args()
    shelf = load_shelf(options.corpora)
    mixer = Mixer(shelf, for_calibration=False, seed=0)
    axes = main_axes(shelf)
    examples = [example(shelf, mixer.document(), axes) for _ in range(options.documents)]
    weights = train(examples, options.epochs) | {"axes": axes}
    calibration = calibrate(
        Mixer(shelf, for_calibration=True, seed=1), weights, options.documents // 4
    )
    save_arrays(options.output, *FORMAT, weights | calibration)


if __name__ == "__main__":
    main()
