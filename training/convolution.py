"""The trainable twin of `handshift.models.convolution`."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from handshift.models.archive import Arrays


class ConvolutionStack(nn.Module):
    def __init__(self, rows: int, width: int, channels: int, dilations: Sequence[int]) -> None:
        super().__init__()
        self.dilations = dilations
        self.embedding = nn.EmbeddingBag(rows, width, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.layers = nn.ModuleList(
            nn.Linear(3 * (channels if layer else width), channels)
            for layer in range(len(dilations))
        )

    def forward(self, codes: Tensor) -> Tensor:
        """(texts, tokens, codes) to (texts, tokens, channels)."""
        states = self.embedding(codes.flatten(0, 1)).unflatten(0, codes.shape[:2])
        for number, (layer, step) in enumerate(zip(self.layers, self.dilations, strict=True)):
            padded = nn.functional.pad(states, (0, 0, step, step))
            around = torch.cat([padded[:, : -2 * step], states, padded[:, 2 * step :]], dim=2)
            mixed = layer(around).relu()
            states = states + mixed if number else mixed
        return states

    def arrays(self) -> Arrays:
        arrays = {"embedding": half(self.embedding.weight), "dilations": np.array(self.dilations)}
        for number, layer in enumerate(self.layers):
            arrays[f"kernel{number}"] = half(layer.weight.T.unflatten(0, (3, -1)))
            arrays[f"bias{number}"] = half(layer.bias)
        return arrays


def fast_arithmetic() -> torch.autocast:
    """Sixteen-bit products, which halve the time on a processor that has them."""
    return torch.autocast("cpu", enabled=torch.cpu.get_capabilities().get("avx512_bf16", False))


def half(weights: Tensor) -> np.ndarray:
    return np.ascontiguousarray(weights.detach().numpy(), dtype=np.float16)


def one_cycle(optimizer: torch.optim.Optimizer, steps: int) -> torch.optim.lr_scheduler.LRScheduler:
    """A short warm-up, then a straight line down to nothing."""
    return torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.03 * steps), 1 - step / steps)
    )
