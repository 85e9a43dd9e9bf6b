import pickle

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from handshift import HandshiftError
from handshift.models.archive import load_arrays, save_arrays
from handshift.models.trees import tree_arrays, tree_log_odds


def test_exported_trees_predict_as_scikit_learn_does():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(3000, 5))
    outcomes = inputs[:, 0] * inputs[:, 1] + random.normal(size=3000) > 0
    inputs[random.random(inputs.shape) < 0.1] = np.nan
    fitted = HistGradientBoostingClassifier(max_iter=10).fit(inputs, outcomes)
    assert tree_log_odds(tree_arrays(fitted), inputs) == pytest.approx(
        fitted.decision_function(inputs)
    )


def test_an_archive_states_its_kind_and_version(tmp_path):
    path = tmp_path / "weights"
    save_arrays(path, "toy", 2, {"values": [1, 2]})
    assert load_arrays(path, "toy", 3)["values"].tolist() == [1, 2]
    with pytest.raises(HandshiftError, match="newer than this release"):
        load_arrays(path, "toy", 1)
    with pytest.raises(HandshiftError, match="not a Handshift tagger"):
        load_arrays(path, "tagger", 2)


def test_pickles_are_refused(tmp_path):
    (tmp_path / "plain").write_bytes(pickle.dumps({"kind": "toy"}))
    np.savez(tmp_path / "inner.npz", kind="toy", version=1, values=np.array([{}], object))
    for name in ("plain", "inner.npz"):
        with pytest.raises(HandshiftError, match="not a Handshift toy"):
            load_arrays(tmp_path / name, "toy", 1)
