import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from handshift.style.prose import read_prose
from handshift.style.segment.learned.method import shipped_judge


def test_the_quick_cosines_are_those_of_the_vectors(jerome, mill):
    space, prose = shipped_judge()[0], read_prose(jerome + mill)
    measured = space.habits.count(prose), np.diff(prose.bounds)
    expected = np.stack([cosine_similarity(each) for each in space.aspects(*measured)])
    assert space.cosines(*measured) == pytest.approx(expected, abs=1e-3)
