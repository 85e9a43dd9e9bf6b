"""Small multilayer perceptrons, which score the candidates of the aligner and the word linker."""

import numpy as np

from handshift.models.archive import Arrays, Floats


class Perceptron:
    """Layers `<name>.weight<n>` and `<name>.bias<n>`, with rectifiers between them."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        depth = sum(key.startswith(f"{name}.weight") for key in arrays)
        self._layers = [
            (arrays[f"{name}.weight{number}"], arrays[f"{name}.bias{number}"])
            for number in range(depth)
        ]

    def __call__(self, features: Floats) -> Floats:
        """Logits of shape (..., outputs) for features of shape (..., inputs)."""
        values = features.astype(np.float32, copy=False)
        for number, (weight, bias) in enumerate(self._layers):
            values = (values.clip(0, np.inf, out=values) if number else values) @ weight
            values += bias
        return values


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
