import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import handshift
from handshift.languages.generic.tokens import read_tokens
from handshift.style.maps import deltas, trees
from handshift.style.maps.result import Tree
from tests.fixtures.books import invented


def test_the_deltas_match_values_worked_out_by_hand():
    # Of ten words, "a" is 2, 4 and 6, so its z-scores are -1, 0 and 1.
    # "b" is 3, 1 and 2, so its z-scores are 1, -1 and 0.
    texts = ["a a b b b c d e f g", "a a a a b h i j k l", "a a a a a a b b, m n."]
    words, frequencies = deltas.word_frequencies([read_tokens([each]) for each in texts], 2)
    assert words == ["a", "b"]
    scores = deltas.z_scores(frequencies)
    assert scores == pytest.approx(np.array([[-1, 1], [0, -1], [1, 0]]))
    burrows = [[0, 1.5, 1.5], [1.5, 0, 1], [1.5, 1, 0]]
    assert deltas.burrows_delta(scores) == pytest.approx(np.array(burrows))
    far = 1 + 1 / np.sqrt(2)
    cosine = [[0, far, far], [far, 0, 1], [far, 1, 0]]
    assert deltas.cosine_distances(scores) == pytest.approx(np.array(cosine))


def test_wards_heights_follow_lance_and_williams():
    # After 0 and 2 join at 1, text 1 is (2 * 4 + 2 * 6 - 1) / 3 from them.
    tree = trees.dendrogram(np.array([[0, 4, 1], [4, 0, 6], [1, 6, 0.0]]))
    assert tree.texts == (0, 2, 1)
    assert (tree.branches[0].height, tree.height) == pytest.approx((1, 19 / 3))


def nested(shape):
    if isinstance(shape, int):
        return Tree((shape,))
    branches = tuple(map(nested, shape))
    return Tree(sum((each.texts for each in branches), ()), branches)


def test_a_consensus_keeps_only_what_most_trees_have():
    shapes = [((0, 1), (2, 3)), (((0, 1), 2), 3), (((0, 1), 3), 2), ((0, 2), (1, 3))]
    found = trees.consensus(list(map(nested, shapes)))
    assert [(each.texts, each.support) for each in found.branches] == [
        ((0, 1), 0.75),
        ((2,), 1),
        ((3,), 1),
    ]


@given(st.integers(3, 12), st.integers(0, 99))
def test_a_consensus_has_every_text_once_and_links_hand_out_every_vote(count, seed):
    random = np.random.default_rng(seed)
    tables = [deltas.cosine_distances(random.normal(size=(count, 4))) for _ in range(3)]
    assert sorted(trees.consensus(list(map(trees.dendrogram, tables))).texts) == list(range(count))
    assert trees.neighbour_weights(tables).sum() == pytest.approx(2 * count * (5 + (count > 3)))


@pytest.mark.parametrize("measure", ["cosine", "burrows", "model"])
def test_every_measure_pairs_each_writers_texts(measure):
    names = ["A_one", "B_it's (so)", "A_two", "B_two"]
    texts = {name: "\n\n".join(invented(n % 2, 2_000, n)) for n, name in enumerate(names)}
    found = handshift.map_styles(texts, words=100, measure=measure)
    assert [(row["author"], row["nearest"]) for row in found.records()[:2]] == [
        ("A", "A_two"),
        ("B", "B_two"),
    ]
    assert (
        re.sub(r"\)\d+", ")", found.newick("consensus"))
        == "((A_one,A_two),('B_it''s (so)',B_two));"
    )
    correlation = np.corrcoef(found.frequencies[:, 0], found.components[:, 0])[0, 1]
    assert found.loadings[0, 0] == pytest.approx(correlation)


def test_one_book_is_mapped_by_its_chapters(alternating):
    found = handshift.map_styles(alternating)
    branches = [{found.texts[each].name[-1] for each in b.texts} for b in found.dendrogram.branches]
    assert branches == [set("13"), set("24")]


def test_too_few_texts_are_refused_and_scraps_left_out():
    texts = {str(n): "\n\n".join(invented(n, 300)) for n in range(3)}
    assert "with under 200 words: scrap." in handshift.map_styles(texts | {"scrap": "Hi."}).notes[0]
    with pytest.raises(handshift.HandshiftError, match="needs 3 texts"):
        handshift.map_styles(list(texts.values())[:2])
