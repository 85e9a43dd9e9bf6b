"""Fitting the perceptrons that `handshift.models.perceptron` runs."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from handshift.models.archive import Arrays, Floats

#: The loss of a batch of examples, given a function from rows of the features to their logits.
Loss = Callable[[Callable[[torch.Tensor], torch.Tensor], torch.Tensor], torch.Tensor]


def fit_perceptron(
    name: str,
    features: Floats,
    widths: Sequence[int],
    loss: Loss,
    example_count: int,
    *,
    epochs: int,
    batch_size: int,
    dropout: float = 0.1,
    decay: float = 0.05,
) -> Arrays:
    """`widths` are the hidden layers' and the output's. Scaling is folded into the weights."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    mean, scale = features.mean(axis=0, dtype=float), features.std(axis=0, dtype=float) + 0.05
    inputs = torch.from_numpy((features - mean.astype("f4")) / scale.astype("f4"))
    sizes = [features.shape[1], *widths]
    layers = torch.nn.ModuleList(map(torch.nn.Linear, sizes[:-1], sizes[1:]))

    def logits(rows: torch.Tensor) -> torch.Tensor:
        values = layers[0](inputs[rows])
        for layer in layers[1:]:
            values = layer(torch.dropout(values.relu(), dropout, train=True))
        return values

    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=decay, fused=True)
    steps = epochs * -(-example_count // batch_size)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps)
    for _ in range(epochs):
        for batch in torch.randperm(example_count).split(batch_size):
            optimiser.zero_grad()
            loss(logits, batch).backward()
            optimiser.step()
            schedule.step()
    arrays = {}
    for number, layer in enumerate(layers):
        weight, bias = layer.weight.detach().numpy().T, layer.bias.detach().numpy()
        if number == 0:
            weight = weight / scale[:, None]
            bias = bias - mean @ weight
        arrays[f"{name}.weight{number}"] = np.ascontiguousarray(weight, np.float32)
        arrays[f"{name}.bias{number}"] = bias.astype(np.float32)
    return arrays


def fit_classifier(
    name: str, features: Floats, targets: Floats, hidden: Sequence[int], **options: float
) -> Arrays:
    """One logit for each column of `targets`, which run from 0 to 1."""
    wanted = torch.from_numpy(targets.astype(np.float32))

    def loss(logits: Callable[[torch.Tensor], torch.Tensor], batch: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.binary_cross_entropy_with_logits(logits(batch), wanted[batch])

    return fit_perceptron(name, features, [*hidden, wanted.shape[1]], loss, len(wanted), **options)
