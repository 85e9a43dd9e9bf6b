import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import handshift
from handshift.parallel.threads import one_thread


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture(autouse=True)
def _two_threads():
    with threadpool_limits(2):
        if threads() != {2}:
            pytest.skip("this NumPy has no pool of threads")
        yield


def test_an_analysis_runs_on_one_thread_and_gives_the_others_back(monkeypatch, analyse, mill):
    seen, decompose = [], np.linalg.svd
    monkeypatch.setattr(
        np.linalg, "svd", lambda *a, **k: seen.append(threads()) or decompose(*a, **k)
    )
    assert isinstance(analyse(mill), handshift.Authorship)
    assert seen
    assert all(min(each) == 1 for each in seen)
    assert 2 in threads()


def test_the_limit_lasts_until_the_last_caller_leaves():
    with one_thread:
        with one_thread:
            pass
        assert threads() == {1}
    assert threads() == {2}
