import json
import pickle
from itertools import permutations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

import handshift
from handshift.style.known.comparison import Comparison
from handshift.style.known.splits import MOST_WORKS, Splits, clusters
from tests.style.known.test_error_rates import english
from tests.style.known.test_verify import EXAMPLES, document, dutch, work

#: Made-up prose: other people's on one task, and one writer's on four.
OTHERS = [english(writer, 9) for writer in range(1, 13)]
OWN = [english(0, topic) for topic in range(4)]


def authors(result):
    return [each.author for each in result.works]


@pytest.fixture(scope="module")
def books():
    return [document(work(name), name) for name in ("crime", "rights", "notes-from", "common")]


def test_two_writers_are_parted_in_whatever_order_they_come(books):
    results = list(map(handshift.portfolio, list(permutations(books))[::7]))
    for result in results:
        is_novel = [each.name in ("crime", "notes-from") for each in result.works]
        assert authors(result) == [1 + (each != is_novel[0]) for each in is_novel]
        assert result.verdict == "several-authors" and result.supervised_author is None
    assert len({each.probability for each in results}) == 1 and results[0].probability > 0.5
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_bought_work_is_located_and_an_honest_portfolio_is_left_whole():
    honest = handshift.portfolio(OWN, population=OTHERS)
    assert (honest.verdict, authors(honest), honest.population) == ("one-author", [1] * 4, 12)
    assert honest.probability < 0.5
    found = [handshift.portfolio([*OWN, english(n, 9)], population=OTHERS) for n in range(20, 26)]
    assert {tuple(authors(each)) for each in found if each.probability > 0.5} == {(1, 1, 1, 1, 2)}


@pytest.mark.parametrize(("odds", "verdict"), [(2, "undecided"), (6, "one-author")])
def test_one_author_needs_more_than_even_odds(monkeypatch, odds, verdict):
    monkeypatch.setattr(Splits, "log_odds", -np.log(odds))
    result = handshift.portfolio(OWN, population=OTHERS, supervised=OWN[0])
    assert (result.verdict, authors(result)) == (verdict, [1] * 4)
    assert result.supervised_author == (1 if verdict == "one-author" else None)


def test_a_likeness_without_rivals_is_undecided():
    text = work("the-social-contract")
    result = handshift.portfolio([document(text[first::3]) for first in range(3)])
    assert (result.verdict, authors(result)) == ("undecided", [1] * 3)
    assert "genre, period" in result.reason
    assert "needs other people's" in handshift.portfolio([dutch(0, n) for n in range(3)]).reason


def test_supervised_work_names_a_group_unless_it_is_itself_split(books):
    added = handshift.portfolio(books[:3], supervised=books[3])
    assert [each.supervised for each in added.works] == [False, False, False, True]
    assert (authors(added), added.supervised_author, added.warnings) == ([1, 2, 1, 2], 2, ())
    apart = handshift.portfolio(books, supervised=books[::2])
    assert len(apart.works) == 4 and "against the clock" in apart.warnings[0]
    split = handshift.portfolio(books, supervised=books[:2])
    assert (split.verdict, split.supervised_author) == ("undecided", None)
    assert authors(split) == [1] * 4 and "under supervision" in split.reason
    short = handshift.portfolio(books, supervised="A few words in an exam.")
    assert short.supervised_author is None and "No supervised work" in short.warnings[0]


def test_copies_drafts_and_short_works_are_named_and_change_nothing(books):
    draft = document(work("rights")[:-2], "draft")
    result = handshift.portfolio([draft, *books, books[0].text, "Too short to tell."])
    assert authors(result) == [None, 1, 2, 1, 2, None, None]
    said = [each.left_out for each in result.works]
    assert "version of rights" in said[0] and "version of crime" in said[5] and "Only 4" in said[6]
    assert result.probability == handshift.portfolio(books).probability
    few = handshift.portfolio([draft, *books[:2]])
    assert (few.verdict, authors(few)) == ("undecided", [None, 1, 1])
    assert "there are 2" in few.reason and "Group 1" not in few._repr_html_()


def test_works_in_different_languages_are_undecided(books):
    result = handshift.portfolio([*books, dutch(0, 0)], population=OTHERS)
    assert result.verdict == "undecided" and "4 in “en”, but work 5 in “nl”" in result.reason


def test_bad_input_is_refused():
    for works, options in (([], {}), (OWN, {"false_alarm_rate": 0.9})):
        with pytest.raises(ValueError):
            handshift.portfolio(works, **options)
    with pytest.raises(handshift.HandshiftError, match="too many"):
        handshift.portfolio(["A word."] * (MOST_WORKS + 1))
    with pytest.raises(handshift.HandshiftError, match="nowhere"):
        handshift.portfolio(EXAMPLES / "nowhere.txt")


def test_a_machine_like_work_is_said_to_be_that(books):
    result = handshift.portfolio([*books[:2], EXAMPLES / "machine-essay.txt"])
    assert [each.machine.verdict for each in result.works][1:] == ["none-found", "machine-like"]
    assert "language model" in result.warnings[0]


def test_mixed_known_texts_are_named_and_vouch_for_nobody(monkeypatch):
    asked, *bought = (english(22, topic) for topic in (9, 5, 6))
    result = handshift.verify(asked, [*OWN[:2], *bought], population=OTHERS)
    assert [each.author for each in result.known] == [1, 1, 2, 2]
    assert "known text 1, known text 2; and known text 3, known text 4" in result.warnings[-1]
    # However strong the likeness to them all may be.
    monkeypatch.setattr(Comparison, "log_ratio", 6.0)
    mixed = handshift.verify(asked, [*OWN[:2], *bought], population=OTHERS)
    assert (mixed.verdict, mixed.likelihood_ratio) == ("undecided", 1)
    assert "more than one hand" in mixed.reason
    honest = handshift.verify(english(0, 9), OWN, population=OTHERS)
    assert (honest.verdict, honest.known_authors, honest.warnings) == ("same-author", 1, ())


def test_few_honest_students_are_split_and_many_bought_essays_are_located(research_data):
    from benchmarks.frozen.shelves import shelf
    from benchmarks.known import portfolio as drawn
    from handshift.api.portfolio import portfolio_of

    texts, draw, outcomes = shelf("use"), Random(1), [[], []]
    for writer in drawn.writers_with(texts, 5, 12):
        for bought, found in enumerate(outcomes):
            rows = drawn.portfolio_rows(texts, writer, 5, bought, draw)
            own, others = ([texts.bodies[row] for row in each] for each in rows)
            found.append(authors(portfolio_of(own, [], others, 0.05)))
    assert sum(2 in each for each in outcomes[0]) <= 2
    assert outcomes[1].count([1, 1, 1, 1, 2]) >= 4


@given(st.integers(2, 12), st.integers(0, 999))
def test_clusters_are_those_of_average_linkage(count, seed):
    distances = np.random.default_rng(seed).random(count * (count - 1) // 2)
    expected = [{each} for each in range(count)]
    for one, other, *_ in linkage(distances, "average"):
        expected.append(expected[int(one)] | expected[int(other)])
    assert [set(np.flatnonzero(each)) for each in clusters(-squareform(distances))] == expected


def test_the_command_prints_and_writes_one_answer(cli, tmp_path):
    novels, paine = (EXAMPLES / "authors" / name for name in ("dostoyevsky", "paine"))
    (broken := tmp_path / "broken.docx").write_text("PK\x03\x04 not really")
    said = cli("portfolio", novels, broken, "--supervised", *sorted(paine.iterdir()))
    assert said.status == 1 and "broken.docx" in said.err
    assert "Group 2 has the work that was written under" in " ".join(said.out.split())
    done = cli("portfolio", novels, paine, "--json", "--html", tmp_path / "page.html")
    record = json.loads(done.out)
    assert (done.status, [each["author"] for each in record["works"]]) == (0, [1, 1, 2, 2])
    assert "Style does not say which group" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert cli("portfolio", novels, "--false-alarm-rate", 2).status == 2
    assert cli("portfolio", novels, "--supervised", broken, "--html", broken).status == 1
