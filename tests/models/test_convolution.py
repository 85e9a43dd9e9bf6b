import numpy as np
import pytest
from scipy.ndimage import correlate1d

from handshift.models.convolution import hidden_states


@pytest.mark.parametrize("count", [1, 2, 512, 513, 1100])
def test_pieces_leave_no_seam(count):
    random = np.random.default_rng(count)
    codes, table = random.integers(0, 9, (count, 2)), random.normal(size=(9, 1))
    taps = np.array([[1.0, 2.0, -1.0], [0.5, -1.0, 3.0]])
    weights = {"embedding": table, "dilations": np.array([1, 2])}
    for layer, kernel in enumerate(taps):
        weights |= {f"kernel{layer}": kernel.reshape(3, 1, 1), f"bias{layer}": np.array([0.25])}
    first = (correlate1d(table[codes, 0].sum(axis=1), taps[0], mode="constant") + 0.25).clip(0)
    second = (correlate1d(first, [0.5, 0, -1, 0, 3], mode="constant") + 0.25).clip(0)
    found = np.concatenate([states[:, 0] for _, states in hidden_states(codes, weights)])
    assert found == pytest.approx(first + second)
