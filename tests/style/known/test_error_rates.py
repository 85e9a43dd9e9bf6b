"""Floors on power and ceilings on false claims, on the public-domain works among the examples."""

from collections import Counter, defaultdict
from itertools import islice

import pytest

import handshift
from tests.style.known.test_verify import EXAMPLES, GHOSTS, document, dutch, work


@pytest.fixture(scope="module")
def shelf():
    folders = sorted(each for each in (EXAMPLES / "authors").iterdir() if each.is_dir())
    return {each.name: list(map(handshift.read, sorted(each.iterdir()))) for each in folders}


def test_many_strangers_are_flagged_and_few_writers_are(shelf):
    own, strangers = Counter(), Counter()
    for writer, works in shelf.items():
        for name, texts in shelf.items():
            for text in texts:
                known = [each for each in works if each is not text]
                (own if name == writer else strangers)[handshift.verify(text, known).verdict] += 1
    assert strangers["different-author"] >= 0.4 * strangers.total()
    assert strangers["same-author"] == 0
    assert own["different-author"] <= 1


def test_hardly_anyone_is_named_when_the_writer_is_absent(shelf):
    named = []
    for writer, works in shelf.items():
        others = {name: texts for name, texts in shelf.items() if name != writer}
        named += filter(None, (handshift.attribute(each, others).author for each in works))
    assert len(named) <= 1


def test_two_books_by_one_writer_need_rivals_and_are_never_ruled_out(shelf):
    for writer in ("hardy", "paine", "dostoyevsky"):
        asked, *known = shelf[writer]
        result = handshift.verify(asked, known)
        assert result.verdict == "undecided" and "genre, period" in result.reason
        for lineup in ({writer: known}, shelf | {writer: known}):
            assert handshift.attribute(asked, lineup).verdict != "none-of-these"


def test_many_strangers_in_another_language_are_flagged():
    known, others = [dutch(0, n) for n in range(3)], [dutch(n, 9) for n in range(1, 13)]
    ghosts = [dutch(n, 9) for n in range(20, 32)]
    verdicts = [handshift.verify(each, known, population=others).verdict for each in ghosts]
    assert verdicts.count("different-author") >= 0.4 * len(ghosts)


@pytest.mark.parametrize("essay", ["statutes", "pleasures"])
def test_a_strangers_politics_are_not_given_to_a_political_writer(shelf, essay):
    assert handshift.attribute(document(work(essay)), shelf).author is None


def english(writer, topic):
    """A kind of text that no reference is like: made-up prose, as `dutch` makes it."""
    words = "and but or for yet not also still now very only well just yes with of to on"
    nouns = "house garden wood town school mother father church road window water sky"
    theirs = "en maar of want toch niet ook nog reeds zeer alleen wel juist ja met van naar op"
    theirs += " Huis Tuin Bos Stad School Moeder Vader Kerk Straat Venster Water Hemel"
    table = dict(zip(f"{theirs} Het is".split(), f"{words} {nouns} The is".split(), strict=True))
    text = dutch(writer, topic).replace(".", " .")
    return " ".join(table.get(word, word) for word in text.split()).replace(" .", ".")


def test_a_likeness_proves_nothing_without_rivals_of_its_kind(shelf):
    known = [english(0, topic) for topic in range(3)]
    novels = [each for works in shelf.values() for each in works]
    for writer in (0, *GHOSTS):
        for population in (None, novels):
            result = handshift.verify(english(writer, 9), known, population=population)
            assert result.verdict != "same-author" and result.likelihood_ratio <= 1
    assert "of the same kind" in handshift.verify(english(0, 9), known).reason
    lineup = {"kin": known, "hardy": shelf["hardy"], "paine": shelf["paine"]}
    result = handshift.attribute(english(20, 9), lineup)
    assert (result.verdict, "same kind of text" in result.reason) == ("undecided", True)


def test_rivals_of_its_kind_let_a_likeness_count():
    writers, strangers = [], []
    for writer in (0, 100, 200, 300):
        known = [english(writer, n) for n in range(3)]
        others = [english(writer + n, 9) for n in range(1, 13)]
        asked = (english(writer + n, 9) for n in (0, *range(20, 50)))
        own, *theirs = (handshift.verify(each, known, population=others) for each in asked)
        writers.append(own)
        strangers += (each.verdict for each in theirs)
    assert all(each.likelihood_ratio > 2 for each in writers)
    assert "same-author" in [each.verdict for each in writers]
    assert strangers.count("same-author") <= 0.05 * len(strangers)


def test_rivals_of_another_length_settle_nothing_and_the_reason_says_so():
    asked, known = english(0, 9), [english(0, n) for n in range(3)]
    others = ["\n\n".join(english(n, topic) for topic in range(9, 15)) for n in range(1, 13)]
    result = handshift.verify(asked, known, population=others)
    assert (result.verdict, result.likelihood_ratio) == ("undecided", 1)
    assert "about the same length" in result.reason


def test_the_cohort_has_rivals_for_a_students_essays_and_none_for_books(research_data):
    def ratios(corpus):
        works = defaultdict(list)
        for each in research_data.read_works(research_data.corpus_path(corpus), "dev"):
            works[each.author].append(document(each.paragraphs[-40:]))
        results = (handshift.verify(own[0], own[1:]) for own in works.values() if own[2:])
        return [each.likelihood_ratio or 1 for each in islice(results, 8)]

    assert max(ratios("use")) >= 10
    assert max(ratios("books")) <= 1


@pytest.mark.parametrize("language", ["de", "fr", "pl", "ru"])
def test_a_language_with_a_space_needs_no_population_to_flag_strangers(research_data, language):
    works = defaultdict(list)
    for each in research_data.read_works(research_data.corpus_path(f"novels-{language}"), "dev"):
        works[each.author].append(document(each.paragraphs))
    own, strangers = Counter(), Counter()
    for writer, (_, *known) in works.items():
        for name, (asked, *_) in works.items() if known else ():
            (own if name == writer else strangers)[handshift.verify(asked, known).verdict] += 1
    assert strangers["different-author"] >= 0.25 * strangers.total() > 0
    assert strangers["same-author"] == own["different-author"] == 0
