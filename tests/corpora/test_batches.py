import weakref
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.corpora import batches
from handshift.corpora.alignment_layout import Pair
from handshift.corpora.batches import in_order_of_use, prepared_batches


@given(st.sets(st.builds(Pair, st.sampled_from("abcde"), st.sampled_from("abxyz"))))
def test_every_pair_is_kept_once(pairs):
    assert sorted(in_order_of_use(pairs)) == sorted(pairs)


def test_pairs_with_one_source_come_together():
    ordered = in_order_of_use([Pair("a", "x"), Pair("b", "y"), Pair("c", "x"), Pair("d", "y")])
    assert [pair.source for pair in ordered] == ["x", "x", "y", "y"]


def test_a_text_is_prepared_once_while_it_is_in_use_and_then_let_go(monkeypatch):
    monkeypatch.setattr(batches, "_WORDS_AT_ONCE", 4)
    corpus = SimpleNamespace(source_text=str.upper, suspicious_text=str.lower)
    pairs = [Pair(name, "a") for name in "abcdefghij"]
    made = prepared_batches(corpus, pairs, pytest.fail)
    source, suspicious = next(made)[pairs[0]]
    assert (source.text, suspicious.text) == ("A", "a")
    source, suspicious = weakref.ref(source), weakref.ref(suspicious)
    for batch in filter(None, made):
        assert all(each is source() for each, _ in batch.values())
        is_held = suspicious() is not None
    assert not is_held
