"""Fitting the lenses: each passage must pick out its writer's among strangers'."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp, log
from random import Random

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from torch import Tensor

from handshift.models.archive import Arrays, Floats, Integers, pack_words
from handshift.style.essays.lenses import Lenses
from handshift.style.features import Features, view_of
from handshift.style.space import departures
from training.convolution import fast_arithmetic
from training.style.sources import Source

DIRECTIONS, PAIRS = 24, 64
#: The least and most tokens of the passages that each lens learns from.
SIZES = {"writer": (200, 1000), "work": (60, 400)}
MOST_PASSAGES = 6
GENRE_WEIGHTS = {"use": 4, "micusp": 3, "blogs": 3, "news": 2, "seeflex": 1.5, "books": 1.5}
OTHER_WEIGHT = 0.3
#: How dearly a feature pays for a weight unlike that of its view's features of like frequency.
PENALTY = 1.5
#: How dearly the mean cosine of one genre's strangers pays for being other than 0.
LEVELLING = 20.0


@dataclass(frozen=True)
class Passages:
    """One genre's. `texts` numbers each one's source, and `nearness` is by source, in subject."""

    counts: csr_array
    tokens: Integers
    texts: Integers
    authors: Integers
    nearness: Floats


def fit_lenses(sources: Sequence[Source], features: Features, steps: int) -> Arrays:
    """The arrays of `Lenses.of`."""
    torch.manual_seed(0)
    genres = defaultdict(list)
    for source in sources:
        genres[source.genre].append(source)
    shares = np.array([GENRE_WEIGHTS.get(genre, OTHER_WEIGHT) for genre in genres], np.float32)
    shares /= shares.sum()
    cut = {
        lens: [_passages(each, SIZES[lens]) for each in genres.values()] for lens in Lenses._fields
    }
    long = cut["writer"]
    rates = (shares @ [p.counts.sum(axis=0) / p.tokens.sum() for p in long]).astype(np.float32)
    centre = shares @ [departures(p.counts, p.tokens, rates).mean(axis=0) for p in long]
    bands = 100 * view_of(features.keys) + np.log(rates + 1e-6).astype(int)
    bands = np.unique(bands, return_inverse=True)[1]
    lenses = [
        _fit_lens(_batches(cut[lens], shares, lens, rates, centre, steps), bands, steps)
        for lens in Lenses._fields
    ]
    weights, variation = map(np.stack, zip(*lenses, strict=True))
    return {
        "words": pack_words(features.lexicon.words),
        "keys": features.keys,
        "rates": rates,
        "centre": centre,
        "weights": weights,
        "drift": variation.astype(np.float16),
    }


def _passages(sources: Sequence[Source], sizes: tuple[int, int]) -> Passages:
    """Runs of whole paragraphs, which share no token."""
    chance, counts, tokens, texts = Random(0), [], [], []
    for number, source in enumerate(sources):
        ends = source.tokens.cumsum()
        cuts = np.cumsum([exp(chance.uniform(*map(log, sizes))) for _ in range(ends[-1] // 60)])
        runs = np.searchsorted(cuts[cuts < ends[-1] - sizes[0]], ends - source.tokens / 2)
        kept = chance.sample(sorted(set(runs)), min(MOST_PASSAGES, len(set(runs))))
        members = np.array(kept)[:, None] == runs
        counts.append(csr_array(members.astype(np.float32)) @ source.counts)
        tokens.append(members @ source.tokens)
        texts += [number] * len(kept)
    authors = np.unique([each.author for each in sources], return_inverse=True)[1]
    topics = vstack([each.topic for each in sources])
    nearness = np.log((topics @ topics.T).toarray() + 0.01)
    table = vstack(counts, format="csr")
    return Passages(table, np.concatenate(tokens), np.array(texts), authors[texts], nearness)


def _choices(passages: Passages, lens: str) -> list[list[list[int]]]:
    """Groups within which to draw two lists of passages, and then a passage from each."""
    groups: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, (author, text) in enumerate(zip(passages.authors, passages.texts, strict=True)):
        group, part = (author, text) if lens == "writer" else (text, row)
        groups[group][part].append(row)
    return [list(parts.values()) for parts in groups.values() if len(parts) > 1]


def _batches(
    genres: Sequence[Passages], shares: Floats, lens: str, rates: Floats, centre: Floats, steps: int
) -> Iterator[tuple[Tensor, ...]]:
    """Passages of one genre; which are partners, which strangers, and how near in subject."""
    chance, choices = Random(0), [_choices(each, lens) for each in genres]
    odds = [share * (len(each) > 1) for share, each in zip(shares, choices, strict=True)]
    for number in chance.choices(range(len(genres)), odds, k=steps):
        passages, groups = genres[number], chance.choices(choices[number], k=PAIRS)
        rows = np.array([chance.choice(part) for each in groups for part in chance.sample(each, 2)])
        authors, texts = passages.authors[rows], passages.texts[rows]
        is_own, is_same_text = authors[:, None] == authors, texts[:, None] == texts
        partners = is_own & ~is_same_text if lens == "writer" else is_same_text
        found = departures(passages.counts[rows], passages.tokens[rows], rates) - centre
        nearness = passages.nearness[np.ix_(texts, texts)] * (lens == "writer")
        batch = found, partners & (rows[:, None] != rows), ~is_own, nearness
        yield tuple(map(torch.from_numpy, batch))


def _fit_lens(
    batches: Iterator[tuple[Tensor, ...]], bands: Integers, steps: int
) -> tuple[Floats, Floats]:
    by_band, by_feature = torch.zeros(bands.max() + 1), torch.zeros(len(bands))
    variation, scales = 0.002 * torch.randn(DIRECTIONS, len(bands)), torch.tensor([3.3, 0.0])
    learning_rates = (by_band, 0.03), (scales, 0.03), (by_feature, 0.015), (variation, 8e-4)
    optimizer = torch.optim.Adam(
        [{"params": [each.requires_grad_()], "lr": rate} for each, rate in learning_rates]
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.02, steps)
    for found, partners, strangers, nearness in batches:
        with fast_arithmetic():
            left = found * (by_band[bands] + by_feature).exp()
            left = left - left @ variation.T @ variation
            products = (left @ left.T).float()
        lengths = products.diag().sqrt()
        cosines = products / lengths / lengths[:, None]
        # The subject has a term of its own, so that the features need not stand in for it.
        scores = scales[0].exp() * cosines + 3 * scales[1] * nearness
        rivals = scores.masked_fill(~strangers, -1e4).logsumexp(1, keepdim=True)
        loss = torch.nn.functional.softplus(rivals - scores)[partners].mean()
        # Otherwise a cosine would mean more in some genres than in others.
        loss += LEVELLING * cosines[strangers].mean().abs()
        optimizer.zero_grad()
        (loss + PENALTY * by_feature.square().mean()).backward()
        optimizer.step()
        schedule.step()
    return (by_band[bands] + by_feature).exp().detach().numpy(), variation.detach().numpy()
