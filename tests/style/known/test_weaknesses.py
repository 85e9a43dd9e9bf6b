"""What a user would expect, where the product is known to be weak."""

import pytest

import handshift
from tests.style.known.test_verify import EXAMPLES, GHOSTS, document, german, work


@pytest.mark.xfail(reason="one known text seldom gives a ratio of 10")
def test_two_novels_by_one_writer_are_called_the_same_authors():
    result = handshift.verify(document(work("tess")), document(work("the-mayor")))
    assert result.verdict == "same-author"


@pytest.mark.xfail(reason="with no model, most strangers pass, and one as the same author")
def test_most_strangers_in_another_language_are_flagged():
    known, others = [german(0, n) for n in range(3)], [german(n, 9) for n in range(1, 13)]
    verdicts = [handshift.verify(german(n, 9), known, population=others).verdict for n in GHOSTS]
    assert verdicts.count("different-author") > len(GHOSTS) / 2


MILL = pytest.param("pleasures", marks=pytest.mark.xfail(reason="Mill is taken for Rousseau"))


@pytest.mark.parametrize("essay", ["statutes", MILL])
def test_a_strangers_politics_are_not_given_to_a_political_writer(essay):
    candidates = {
        folder.name: [handshift.read(path) for path in sorted(folder.iterdir())]
        for folder in (EXAMPLES / "authors").iterdir()
        if folder.is_dir()
    }
    assert handshift.attribute(document(work(essay)), candidates).author is None
