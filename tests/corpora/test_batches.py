from hypothesis import given
from hypothesis import strategies as st

from handshift.corpora.alignment_layout import Pair
from handshift.corpora.batches import in_order_of_use


@given(st.sets(st.builds(Pair, st.sampled_from("abcde"), st.sampled_from("abxyz"))))
def test_every_pair_is_kept_once(pairs):
    assert sorted(in_order_of_use(pairs)) == sorted(pairs)


def test_pairs_with_one_source_come_together():
    ordered = in_order_of_use([Pair("a", "x"), Pair("b", "y"), Pair("c", "x"), Pair("d", "y")])
    assert [pair.source for pair in ordered] == ["x", "x", "y", "y"]
