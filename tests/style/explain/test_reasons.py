import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from handshift.languages.english.tokens import tokenize
from handshift.languages.generic.tokens import read_tokens
from handshift.style.explain.chance import beyond_chance, choice_p_value, rate_p_values
from handshift.style.explain.choices import SPELLING, choice_of
from handshift.style.explain.markers import marker_reasons
from handshift.style.explain.reasons import explain, quotation_notes
from handshift.style.explain.words import display_words
from handshift.style.prose import read_prose


def reasons_of_second(first, second):
    return explain(read_prose([first] * 8 + [second] * 8), np.repeat([1, 2], 8))[2]


def test_counts_are_given_as_a_reader_would_count_them():
    reasons = reasons_of_second(
        "We came home. We sat down. We ate well.", "We came home; we sat down; we ate well."
    )
    assert set(reasons) == {
        "longer sentences: 9 words on average here, against 3 elsewhere",
        "more semicolons: 16 in 72 words here, against none in 72 elsewhere",
    }


def test_display_words_are_those_that_were_typed():
    typed = "I can't go , Ann's dog WON'T stay and they'll say ' s ' twice"
    assert display_words(tokenize(typed)) == typed.split()
    assert display_words(["ca", "n't", "wo", "n't"]) == ["can't", "won't"]
    assert display_words(["n't", ",", "'s"]) == ["n't", ",", "'s"]


def test_an_essay_and_a_book_count_and_show_contractions_alike():
    formal, casual = "We cannot go, and we stay.", "We can’t go, and we won’t."
    book = read_tokens([formal] * 8 + [casual] * 8)
    reason = (
        "more contractions (“can’t”, “won’t”): 16 in 48 words here, against none in 48 elsewhere"
    )
    assert reason in reasons_of_second(formal, casual)
    assert reason in marker_reasons(book, np.repeat([1, 2], 8), "en")[2]


def test_a_word_of_the_subject_is_no_reason():
    assert reasons_of_second("We fed the horse at home.", "We fed the sheep at home.") == ()


@pytest.mark.parametrize(("who", "is_pronoun"), [("the US", False), ("us", True), ("I", True)])
def test_a_name_is_no_pronoun(who, is_pronoun):
    plain, other = "The war cost France a lot.", f"The war cost {who} a lot."
    book = marker_reasons(read_tokens([plain] * 8 + [other] * 8), np.repeat([1, 2], 8), "en")[2]
    for reasons in (reasons_of_second(plain, other), book):
        assert any("first-person" in each for each in reasons) == is_pronoun


def test_a_group_with_no_words_has_no_reasons():
    texts, authors = ["We came home.", "", "?"], np.array([1, 2, 3])
    assert explain(read_prose(texts), authors) == {1: (), 2: (), 3: ()}
    assert marker_reasons(read_tokens(texts), authors, "en") == {1: (), 2: (), 3: ()}


def test_choices_of_word_and_spelling():
    reasons = reasons_of_second(
        "We saw the color while we sat.", "We saw the colour whilst we sat."
    )
    assert (
        "“whilst” rather than “while”: 8 times out of 8 here, against 0 out of 8 elsewhere"
        in reasons
    )
    assert (
        "British spellings (such as “colour”) rather than American spellings (such as “color”): "
        "8 times out of 8 here, against 0 out of 8 elsewhere"
    ) in reasons


@pytest.mark.parametrize(
    ("words", "side"),
    [
        ("neighbours organised centre defence travelling grey analysed", 0),
        ("neighbors organized center defense traveling gray analyzed", 1),
        ("four hour surprise advertise exercise size prize seize promise for her day", None),
    ],
)
def test_spellings(words, side):
    expected = None if side is None else (SPELLING, side)
    assert {word: choice_of(word) for word in words.split()} == dict.fromkeys(
        words.split(), expected
    )


def test_a_random_split_of_one_author_seldom_gets_a_reason(jerome):
    prose, random = read_prose(jerome), np.random.default_rng(0)
    splits = (random.permutation([1] * 12 + [2] * 6) for _ in range(60))
    assert sum(bool(explain(prose, split)[2]) for split in splits) <= 6


def test_one_burst_is_weaker_evidence_than_a_habit():
    sizes, inside = np.full(10, 100.0), np.arange(10) < 5
    counts = np.array([[2] * 5 + [0] * 5, [10] + [0] * 9, [0] * 10]).T
    habit, burst, absent = rate_p_values(counts, sizes, inside)
    assert habit < 0.001
    assert burst > 0.05
    assert absent == 1


@given(*[st.integers(0, 40)] * 4)
def test_fishers_test_agrees_with_scipy(a, b, c, d):
    assert choice_p_value(a, b, c, d) == pytest.approx(fisher_exact([[a, b], [c, d]]).pvalue)


def test_false_discoveries_are_controlled():
    # The bars for four tests are 0.0075, 0.015, 0.0225 and 0.03.
    assert beyond_chance([0.5, 0.014, 0.01, 0.025]) == [2, 1]
    assert beyond_chance([0.5, 0.016, 0.01, 0.025]) == []


def test_a_split_along_dialogue_is_called_out():
    prose = read_prose(["He went out into the rain."] * 2 + ['"Come back here," she said.'] * 2)
    (note,) = quotation_notes(prose, np.array([1, 1, 2, 2]))
    assert "60% of author 2's words are in quotation marks, against 0% of author 1's" in note
    assert quotation_notes(prose, np.array([1, 2, 1, 2])) == []
