import numpy as np

from handshift.reuse.shares import Cover, shares


def test_a_reworded_word_counts_as_reused_once():
    covers = [("verbatim", Cover(0, 20, ((0, 5),))), ("reworded", Cover(10, 40))]
    assert shares(100, covers) == (0.35, 0.05, 0.2)


def test_ignored_words_leave_both_the_count_and_the_total():
    assert shares(100, [("verbatim", Cover(10, 40))], np.arange(100) < 20).reused == 0.25
