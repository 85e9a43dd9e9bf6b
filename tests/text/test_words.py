import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.text.disguises import find_disguises, undo_disguises
from handshift.text.words import ngram_keys, split_words


def spelled(text):
    words = split_words(text)
    return [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]


@given(st.text("abZ9é ,.-'\n\0", max_size=40))
def test_words_are_runs_of_letters_and_digits(text):
    assert spelled(text) == re.findall(r"\w+", text)


@given(st.text(st.characters(exclude_categories=()), max_size=40))
def test_words_of_any_text_are_in_order_and_apart(text):
    words = split_words(text)
    assert np.all(words.starts < words.ends)
    assert np.all(words.ends[:-1] <= words.starts[1:])
    assert np.all(words.ends <= len(text))


@given(st.lists(st.sampled_from(["a", "b", "ab", "ba"]), max_size=12), st.integers(1, 7))
def test_phrases_have_one_key_exactly_when_they_have_the_same_words(words, length):
    keys = ngram_keys(split_words(" ".join(words)).keys, length).tolist()
    phrases = [tuple(words[at : at + length]) for at in range(len(words) - length + 1)]
    assert len(set(keys)) == len(set(phrases)) == len(set(zip(keys, phrases, strict=True)))


@pytest.mark.parametrize(
    "typed",
    ["FINE CAFÉ", "ﬁne café", "fi\u00adne ca\u200bfé", "ｆｉｎｅ café", "fіnе саfé",
     unicodedata.normalize("NFD", "fine café")],
)  # fmt: skip
def test_keys_ignore_how_a_word_was_typed_and_spans_cover_all_of_it(typed):
    assert split_words(typed).keys.tolist() == split_words("fine café").keys.tolist()
    assert spelled(typed) == typed.split()


def test_inflections_share_a_stem_and_numbers_do_not():
    assert len(set(split_words("bake bakes baked baking").stems.tolist())) == 1
    assert len(set(split_words("12345678 12345679").stems.tolist())) == 2


def test_chinese_is_cut_into_words_wherever_its_lines_wrap():
    assert spelled("我们参加重要会议。") == ["我们", "参加", "重要", "会议"]
    assert split_words("我们参\n加重要会 议").forms() == ["我们", "参加", "重要", "会议"]


@pytest.mark.parametrize(
    ("text", "plain", "kinds"),
    [
        ("It is а smаll fаrm", "It is a small farm", ["look-alike"] * 3),
        ("the mοdern fοrm", "the modern form", ["look-alike"] * 2),
        ("Это пpocтой дом", "Это простой дом", ["look-alike"]),
        ("a bro\u200bken word", "a broken word", ["zero-width"]),
        ("a br\u00adoken word", "a broken word", ["soft-hyphen"]),
        ("a ｗｉｄｅ word", "a wide word", ["full-width"]),
        ("a 𝗌𝗍𝗒𝗅𝖾𝖽 word", "a styled word", ["look-alike"]),
    ],
)
def test_disguises_are_found_and_undone(text, plain, kinds):
    assert undo_disguises(text) == plain
    assert [found.kind for found in find_disguises(text)] == kinds


@pytest.mark.parametrize(
    "honest",
    [
        "Он сказал, что у нас есть сор, а в XX веке был Windows.",
        "Όλοι οι άνθρωποι γεννιούνται ελεύθεροι και ίσοι.",
        "The Russian word сор means litter, and ο is a Greek article.",
        "TNFα activates NFκB when ρ is 5 μm and α is small.",
        "می\u200cخواهم بروم",
        "我们使用Ｊ２ＥＥ架构，很好。",
        "A family 👨\u200d👩\u200d👧 and 𝑥 + 𝑦.",
    ],
)
def test_honest_uses_are_left_alone(honest):
    assert find_disguises(honest) == []
    assert undo_disguises(honest) == honest
