"""The statistic, on scores that are made up."""

from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.machine.detector import Null
from handshift.machine.features import MEMORY, VIEWS, WORD, Vocabulary, without_markup
from handshift.machine.scan import Scan
from handshift.style.prose import read_prose

#: One kind and one expert. The mean of 100 tokens has a standard deviation of 0.5.
NULL = Null(np.array([[-1.0]]), np.array([[0.09]]), np.array([[16.0]]), np.zeros(1))


def scan_of(*sentences):
    """Each sentence is its number of tokens and their score."""
    sizes, scores = zip(*sentences, strict=True)
    return Scan(np.repeat(scores, sizes)[:, None], np.cumsum([0, *sizes]), NULL)


def test_surprise_is_that_of_the_kind_that_explains_a_span_best():
    score, tokens = np.array([[-1 + 1.96 * 0.5]]), np.array([100])
    assert NULL.surprise(score, tokens).item() == pytest.approx(-log(0.025), abs=1e-3)
    two = Null(
        np.array([[-1.0], score[0]]), np.full((2, 1), 0.09), np.full((2, 1), 16.0), np.ones(1)
    )
    assert two.surprise(score, tokens).item() == pytest.approx(log(2) - 1)


def test_a_run_pays_for_the_length_of_the_text_around_it():
    shorter, longer = (scan_of((200, 1), (size, -1)).best() for size in (800, 3800))
    assert shorter[1:3] == longer[1:3] == (0, 1)
    assert shorter.surprise - longer.surprise == pytest.approx(1.4 * log(4))


def test_marks_reach_to_the_edges_of_a_passage_and_no_further():
    scan = scan_of((300, -1), (60, 0.9), (150, 2), (40, -0.1), (150, 1), (20, -1), (300, -1))
    assert np.flatnonzero(scan.marked(5)).tolist() == list(range(300, 700))
    assert not scan.marked(100).any()


def test_a_short_sentence_is_no_run_by_itself():
    assert scan_of((500, -1), (20, 5), (500, -1)).best().surprise < 2


@pytest.mark.parametrize("paragraphs", [3, 200])
def test_the_rate_holds_however_many_runs_are_tried(paragraphs):
    random, bounds = np.random.default_rng(0), np.arange(paragraphs + 1) * 50
    texts = (random.normal(random.normal(-1, 0.3), 4, (bounds[-1], 1)) for _ in range(400))
    flags = [Scan(each, bounds, NULL).best().surprise > -log(0.05) for each in texts]
    assert 0.005 < np.mean(flags) <= 0.07


@given(st.lists(st.tuples(st.integers(1, 300), st.floats(-3, 3)), min_size=1, max_size=12))
def test_something_is_marked_just_when_the_best_run_is_over_the_threshold(paragraphs):
    scan = scan_of(*paragraphs)
    assert scan.marked(4).any() == (scan.best().surprise > 4)


VOCABULARY = Vocabulary(["the", "is", "crucial", ".", "--", "a"])


def keys_of(*paragraphs):
    return VOCABULARY.keys(without_markup(read_prose(paragraphs))).tolist()


def test_a_subject_and_a_name_leave_no_trace():
    assert keys_of("The car is crucial to Paris.") == keys_of("The election is crucial to Rome.")
    assert keys_of("The car is crucial.") != keys_of("The car is useful.")


@pytest.mark.parametrize("dash", [" — ", "--", " -- ", " - ", " – "])
def test_every_dash_is_one_dash(dash):
    assert keys_of(f"The car is crucial{dash}a car.") == keys_of("The car is crucial—a car.")


def test_bullets_numbers_and_breaks_leave_no_trace():
    listed = keys_of("1. The car is **crucial**.", "• The road is a road.")
    assert listed == keys_of("The car is crucial. The road is a road.")


def test_a_feature_counts_again_only_after_a_while():
    prose = read_prose([f"crucial crucial {'the ' * MEMORY}crucial"])
    columns = VOCABULARY.columns(prose, np.unique(VOCABULARY.keys(prose))[1:])
    assert np.flatnonzero(columns[:, VIEWS.index(WORD)] >= 0).tolist() == [0, 2, MEMORY + 2]
