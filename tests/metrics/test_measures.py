import math
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from handshift.metrics.bcubed import bcubed, mean_bcubed
from handshift.metrics.changes import changes_between, pooled_macro_f1
from handshift.metrics.plagdet import Link, plagdet
from handshift.spans import Span


@pytest.mark.parametrize(
    ("predicted", "precision"), [("aaaaabbbbbbb", 16 / 21), ("aaaaabbaaaaa", 7 / 12)]
)
def test_bcubed_gives_bagga_and_baldwins_worked_example(predicted, precision):
    """From "Algorithms for scoring coreference chains" (1998): chains of 5, 2 and 5, two merged."""
    score = bcubed("aaaaabbccccc", predicted)
    assert score == pytest.approx((precision, 1, 2 * precision / (1 + precision)))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=20))
def test_bcubed_agrees_with_its_definition_item_by_item(items):
    precision = fmean(fmean(t == u for u, q in items if q == p) for t, p in items)
    recall = fmean(fmean(p == q for u, q in items if u == t) for t, p in items)
    assert bcubed(*zip(*items, strict=True))[:2] == pytest.approx((precision, recall))


def test_bcubed_f_is_averaged_over_documents():
    assert mean_bcubed([bcubed("ab", "aa"), bcubed("aa", "ab")]) == pytest.approx(
        (0.75, 0.75, 2 / 3)
    )


def test_bcubed_refuses_lists_of_different_lengths():
    with pytest.raises(ValueError, match="got 2 and 1"):
        bcubed("ab", "a")


def test_changes_lie_between_units():
    assert changes_between([1, 1, 2, 1]) == [0, 1, 1]


@given(st.lists(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1)), min_size=1), min_size=1))
def test_macro_f1_agrees_with_scikit_learn_on_the_pooled_boundaries(documents):
    truth, predicted = (
        [[each[side] for each in document] for document in documents] for side in (0, 1)
    )
    pooled = zip(*(each for document in documents for each in document), strict=True)
    expected = f1_score(*pooled, average="macro", labels=[0, 1], zero_division=0)
    assert pooled_macro_f1(truth, predicted) == pytest.approx(expected)


def link(start, end, source_start, source_end, source="source"):
    return Link("suspicious", Span(start, end), source, Span(source_start, source_end))


def test_plagdet_of_a_case_found_in_two_parts_beside_a_miss_and_a_false_alarm():
    cases = [link(0, 100, 0, 100), link(500, 550, 500, 550)]
    detections = [link(0, 40, 0, 40), link(60, 120, 60, 120), link(900, 950, 900, 950)]
    score = plagdet(cases, detections)
    precision, recall = (1 + 80 / 120 + 0) / 3, (160 / 200 + 0) / 2
    assert (score.precision, score.recall, score.granularity) == pytest.approx(
        (precision, recall, 2)
    )
    assert score.plagdet == pytest.approx(2 / (1 / precision + 1 / recall) / math.log2(3))
    assert (score.micro_precision, score.micro_recall) == pytest.approx((160 / 300, 160 / 300))


@pytest.mark.parametrize("detection", [link(0, 100, 100, 200), link(0, 100, 0, 100, "another")])
def test_a_detection_must_overlap_in_both_documents(detection):
    assert plagdet([link(0, 100, 0, 100)], [detection]).plagdet == 0


def test_characters_detected_twice_count_once():
    score = plagdet([link(0, 100, 0, 100)], [link(0, 60, 0, 60), link(20, 80, 20, 80)])
    assert (score.recall, score.micro_recall, score.micro_precision) == pytest.approx((0.8, 0.8, 1))


def test_plagdet_with_nothing_on_one_side_or_both():
    one = [link(0, 9, 0, 9)]
    assert [plagdet(*sides).plagdet for sides in (([], []), (one, []), ([], one))] == [1, 0, 0]
