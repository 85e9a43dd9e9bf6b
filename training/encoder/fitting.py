"""Fitting the encoder: short windows by one author should point the same way."""

from collections import Counter

import numpy as np
import torch
from torch import Tensor, nn

from handshift.models.archive import Arrays, Floats, pack_words
from handshift.style.features import IS_NAME
from handshift.style.supervised.masking import IS_NOUN, Vocabulary, plain_form
from handshift.style.supervised.profiles import HABIT_BUCKETS, HABIT_KINDS, habit_columns
from training.convolution import ConvolutionStack, fast_arithmetic, half, one_cycle
from training.encoder.batches import PASSAGES, WINDOWS_EACH, Batch, Batches
from training.encoder.corpus import StyleCorpus

# Past "time", "way", "thing" and their like, a noun is a subject.
KEPT_NOUNS, KEPT_OTHERS = 25, 3500
CHANNELS, DETECTORS, DIMENSIONS = 96, 256, 128
# Means over a window vary little; these gains let both paths learn at one rate.
DETECTOR_GAIN, DIRECT_GAIN = 20.0, 30.0


def shared_words(corpus: StyleCorpus) -> tuple[list[str], list[str]]:
    """The nouns and other words that the most authors use, in the most genres."""
    scores: Counter[tuple[str, bool]] = Counter()
    plain = [plain_form(form) for form in corpus.forms]
    for genre in corpus.genres:
        passages = np.random.default_rng(0).permutation(corpus.passages_of(genre, held_back=False))
        users: Counter[tuple[str, bool]] = Counter()
        for start, end, _ in corpus.passages[passages[:4000]]:
            shown = start + np.flatnonzero(~IS_NAME[corpus.tags[start:end]])
            forms = map(plain.__getitem__, corpus.types[shown].tolist())
            users.update(set(zip(forms, IS_NOUN[corpus.tags[shown]].tolist(), strict=True)))
        total = users.total()
        scores.update({word: (used / total) ** 0.4 for word, used in users.items()})
    ranked = [word for word, _ in scores.most_common() if not word[0][0].isdigit()]
    return (
        [word for word, is_noun in ranked if is_noun][:KEPT_NOUNS],
        [word for word, is_noun in ranked if not is_noun][:KEPT_OTHERS],
    )


class Encoder(nn.Module):
    """The mean of pattern detectors over a window, plus the mean of its tokens' own vectors.

    Nothing after the mean is non-linear, so a text's vector is the sum of its parts'.
    """

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.stack = ConvolutionStack(rows, 48, CHANNELS, (1, 2))
        self.widen = nn.Linear(CHANNELS, DETECTORS)
        self.project = nn.Linear(DETECTORS, DIMENSIONS, bias=False)
        self.direct = nn.EmbeddingBag(rows, DIMENSIONS, mode="mean")
        nn.init.normal_(self.direct.weight, std=0.05)
        self.sharpness = nn.Parameter(torch.tensor(2.3))
        self.centre, self.batches_seen = torch.zeros(DETECTORS), 0

    def forward(self, codes: Tensor) -> Tensor:
        with fast_arithmetic():
            pooled = self.widen(self.stack(codes)).relu_().mean(dim=1).float()
        if self.training:
            # A running mean, not the batch's: that would hide the genre in training only.
            self.batches_seen += 1
            self.centre.lerp_(pooled.detach().mean(dim=0), max(1 / self.batches_seen, 0.03))
        detected = DETECTOR_GAIN * self.project(pooled - self.centre)
        return detected + DIRECT_GAIN * self.direct(codes.flatten(1))

    def loss(self, batch: Batch) -> Tensor:
        """Each window must pick out each other window of its passage from all other authors'."""
        codes, passages, authors = map(torch.from_numpy, batch)
        unit = nn.functional.normalize(self(codes))
        scores = unit @ unit.T * self.sharpness.exp()
        rivals = scores.masked_fill(authors[:, None] == authors, -1e4).logsumexp(1, keepdim=True)
        partners = (passages[:, None] == passages).fill_diagonal_(False)
        return nn.functional.softplus(rivals - scores)[partners].mean()

    def arrays(self) -> Arrays:
        return self.stack.arrays() | {
            "widen": half(self.widen.weight.T),
            "widen_bias": half(self.widen.bias),
            "centre": self.centre.numpy(),
            "project": half(DETECTOR_GAIN * self.project.weight.T),
            "direct": half(DIRECT_GAIN / 4 * self.direct.weight),  # A token has four codes.
        }


def train(batches: Batches, rows: int, steps: int) -> Encoder:
    torch.manual_seed(0)
    encoder = Encoder(rows)
    groups = [
        {"params": [each for each in encoder.parameters() if each.ndim > 1], "weight_decay": 0.1},
        {"params": [each for each in encoder.parameters() if each.ndim <= 1], "weight_decay": 0},
    ]
    optimizer = torch.optim.AdamW(groups, 4e-3, betas=(0.9, 0.99), fused=True)
    schedule = one_cycle(optimizer, steps)
    corpus = batches.corpus
    held_back = {
        genre: [batches.draw(corpus.passages_of(genre, held_back=True)) for _ in range(10)]
        for genre in corpus.genres
    }
    for step in range(1, steps + 1):
        optimizer.zero_grad()
        encoder.train().loss(batches.draw(word_dropout=0.08)).backward()
        optimizer.step()
        schedule.step()
        if step % 1000 == 0:
            with torch.no_grad():
                losses = {
                    genre: round(float(np.mean([encoder.eval().loss(each) for each in drawn])), 3)
                    for genre, drawn in held_back.items()
                }
            print(f"step {step}: loss on held-back authors {losses}", flush=True)
    return encoder


def habit_weights(batches: Batches, draws: int) -> Floats:
    """How much likelier each habit is to be shared by one author's windows than by two authors'."""
    size = len(HABIT_KINDS) * HABIT_BUCKETS
    used, same, different = np.zeros((3, size))
    for _ in range(draws):
        codes = batches.draw().codes
        habits = habit_columns(codes)[:, 2:].reshape(len(codes), -1).astype(np.int64)
        habit, window = np.divmod(np.unique(habits * len(codes) + np.c_[: len(codes)]), len(codes))
        by_passage, windows = np.unique(
            habit * PASSAGES + window // WINDOWS_EACH, return_counts=True
        )
        seen, rows = np.unique(by_passage // PASSAGES, return_inverse=True)
        total, within = np.bincount(rows, windows), np.bincount(rows, windows * (windows - 1))
        used[seen] += total
        same[seen] += within
        pairs_within_to_across = (WINDOWS_EACH - 1) / max(1, len(codes) - WINDOWS_EACH)
        different[seen] += (total * (total - 1) - within) * pairs_within_to_across
    # A rare habit borrows the ratio of all those of its kind that are as rare.
    band = np.maximum(2 * np.log2(used + 1), 8).astype(int) + 64 * (
        np.arange(size) // HABIT_BUCKETS
    )
    usual = ((np.bincount(band, same) + 1) / (np.bincount(band, different) + 1))[band]
    return np.log((same + 100) / (different + 100 / usual)).clip(0.01) ** 0.8


def fit_encoder(corpus: StyleCorpus, steps: int) -> Arrays:
    nouns, others = shared_words(corpus)
    vocabulary = Vocabulary.of(nouns, others)
    batches = Batches(corpus, vocabulary)
    return train(batches, vocabulary.rows, steps).arrays() | {
        "habit_weights": habit_weights(batches, steps // 3).astype(np.float16),
        "nouns": pack_words(nouns),
        "others": pack_words(others),
    }
