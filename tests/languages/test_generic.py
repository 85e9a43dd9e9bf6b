from hypothesis import given
from hypothesis import strategies as st

from handshift.languages.generic.tokens import read_tokens


def forms(*paragraphs):
    tokens = read_tokens(paragraphs)
    return [tokens.forms[each] for each in tokens.ids]


def test_an_edition_changes_no_token():
    old = forms("“Mr. Smith’s café—isn’t it?” she said…")
    new = forms("'Mr Smith's cafe\u0301 -- isn't _it_?' she said...")
    assert old == new == ["mr", "smith", "s", "cafe", "isn", "t", "it", "?", "she", "said", "."]


def test_vowel_signs_stay_in_their_words_and_unspaced_scripts_give_characters():
    assert forms("किताब पढ़ो।")[::2] == ["किताब", "."]
    assert forms("我们走。") == ["我", "们", "走", "."]


def test_a_name_has_its_capital_in_mid_sentence_and_a_line_of_verse_makes_none():
    tokens = read_tokens(["Then Anna sang, And left, And wept and slept. Then she woke."])
    assert [f for f, name in zip(tokens.forms, tokens.is_name, strict=True) if name] == ["anna"]


def test_a_word_is_shown_as_it_is_most_often_spelled():
    tokens = read_tokens(["ze że Że że"])
    assert (tokens.forms, tokens.spellings) == (["ze"], ["że"])


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]), max_size=30), max_size=5))
def test_paragraphs_are_read_as_each_would_be_alone(paragraphs):
    assert forms(*paragraphs) == [form for each in paragraphs for form in forms(each)]
    assert len(read_tokens(paragraphs).words) == len(paragraphs)
