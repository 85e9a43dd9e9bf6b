from itertools import groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.corpora.recipes import mixed_texts
from handshift.errors import HandshiftError

LIBRARY = {
    author: [[(author, work, at) for at in range(length)] for work, length in enumerate((5, 40))]
    for author in "abcde"
}


def is_consecutive(paragraphs):
    return all((*one[:2], one[2] + 1) == other for one, other in pairwise(paragraphs))


@given(st.sampled_from(["multi", "insertion", "single"]), st.integers(0, 10**6))
def test_every_text_follows_its_recipe(recipe, seed):
    (text,) = mixed_texts(LIBRARY, recipe, 1, seed)
    assert [text] == list(mixed_texts(LIBRARY, recipe, 1, seed))
    assert 10 <= len(text.paragraphs) == len(set(text.paragraphs)) <= 30
    assert text.authors == tuple(author for author, _, _ in text.paragraphs)
    cast = set(text.authors)
    assert len(cast) in {"multi": (2, 3, 4), "insertion": (2,), "single": (1,)}[recipe]
    if recipe != "multi":
        assert len(list(groupby(text.authors))) <= 3
        assert all(is_consecutive([p for p in text.paragraphs if p[0] == name]) for name in cast)


def test_the_multi_recipe_draws_every_size():
    texts = list(mixed_texts(LIBRARY, "multi", 300))
    assert {len(set(text.authors)) for text in texts} == {2, 3, 4}
    assert {len(text.authors) for text in texts} == set(range(10, 31))


def test_a_small_library_gives_short_texts_and_a_tiny_one_an_error():
    assert len(list(mixed_texts({"a": [range(8)], "b": [range(4)]}, "insertion", 20))) == 20
    with pytest.raises(HandshiftError, match="too little text"):
        list(mixed_texts({"a": [range(4)], "b": [range(4)]}, "insertion", 1))
