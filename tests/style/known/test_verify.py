import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import handshift
from handshift.api.verify import verify_class
from handshift.classroom.known import Case
from handshift.report.known.page import verification_page
from handshift.style.essays import guided
from handshift.style.essays.thresholds import References
from handshift.style.known import writing
from handshift.style.known.attribution import probabilities
from handshift.style.known.writing import MOST_WORDS, Writing
from handshift.text.document import Block, Document
from tests.languages.test_identification import MAORI

EXAMPLES = Path(__file__).parents[3] / "examples"
GHOSTS = range(20, 25)


def work(name):
    return [p.text for p in handshift.read(next(EXAMPLES.rglob(f"{name}*"))).body]


def document(paragraphs, name=None):
    return Document.from_blocks(map(Block, paragraphs), name)


def dutch(writer, topic):
    """Made-up prose in a language with no space.

    A writer has favourite small words, and a topic has its nouns.
    """
    small = "en maar of want toch niet ook nog reeds zeer alleen wel juist ja met van naar op"
    nouns = "Huis Tuin Bos Stad School Moeder Vader Kerk Straat Venster Water Hemel"
    habits = np.random.default_rng(writer).gamma(1, size=18)
    chance = random.Random(f"{writer} {topic}")
    chosen = chance.sample(nouns.split(), 5)
    return " ".join(
        f"Het {chance.choice(chosen)} is {' '.join(chance.choices(small.split(), habits, k=6))}."
        for _ in range(90)
    )


@pytest.fixture(scope="module")
def hardy():
    return [document(work(name), name) for name in ("tess", "the-mayor")]


def test_a_stranger_is_flagged_and_the_writer_is_not(hardy):
    stranger = handshift.verify(document(work("rights")), hardy)
    assert stranger.verdict == "different-author"
    assert stranger.score < stranger.threshold and stranger.likelihood_ratio < 1
    assert "from someone else as from this writer" in stranger.meaning
    message = handshift.verify(document(work("statutes")), hardy)
    assert any("very different kind" in warning for warning in message.warnings)
    own = handshift.verify(hardy[0], hardy[1])
    assert own.verdict != "different-author" and own.likelihood_ratio >= 1
    assert pickle.loads(pickle.dumps(own)) == own


def test_a_lower_rate_lowers_the_threshold_and_changes_the_signature(hardy):
    asked = document(work("statutes"))
    strict, usual = (handshift.verify(asked, hardy, false_alarm_rate=r) for r in (0.005, 0.05))
    assert strict.threshold < usual.threshold and strict.score == usual.score
    assert strict.signature != usual.signature
    with pytest.raises(ValueError, match="false-alarm rate"):
        handshift.verify(*hardy, false_alarm_rate=0)


def test_the_reasons_counts_can_be_checked(hardy):
    result = handshift.verify(*hardy)
    habit = next(each for each in result.habits if each.name == "semicolons")
    count = hardy[0].text.count(";")
    assert habit.questioned_rate == pytest.approx(1000 * count / result.questioned.words, abs=0.01)
    assert ";" in habit.questioned_example and ";" in habit.known_example


@pytest.mark.parametrize(
    ("questioned", "known", "words"),
    [("", "long", "at least 150"), ("long", "", "at least 250"), ("nl", "long", "languages")],
)
def test_what_cannot_be_compared_says_what_would_be_enough(hardy, questioned, known, words):
    texts = {"": "", "long": hardy[0], "nl": dutch(0, 0)}
    result = handshift.verify(texts[questioned], [texts[known]])
    assert (result.verdict, result.likelihood_ratio) == ("undecided", None)
    assert words in result.reason


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Die Untersuchung zeigt, dass viele Schulen ihre Lehrpläne kaum verändert haben."),
        ("es", "El informe muestra que muchas escuelas apenas han cambiado sus programas."),
        ("pl", "Badanie pokazuje, że wiele szkół prawie nie zmieniło swoich programów nauczania."),
        ("ru", "Исследование показывает, что многие школы почти не изменили свои программы."),
    ],
)
def test_a_language_with_a_space_is_not_taken_for_its_neighbour(monkeypatch, language, text):
    monkeypatch.setattr(writing, "same_language", lambda *_: True)
    sure = Writing("", [text], language)
    neighbour, misnamed = Writing("", [dutch(0, 0)]), Writing("", MAORI, language)
    assert not (sure.shares_language(neighbour) or neighbour.shares_language(sure))
    assert misnamed.shares_language(neighbour)


def test_the_same_text_again_proves_nothing(hardy):
    alone = handshift.verify(hardy[0], [hardy[0]])
    assert alone.verdict == "undecided" and "questioned text again" in alone.warnings[0]
    draft = hardy[0].text.replace(" the ", " a ").replace(" was ", " is ")
    assert handshift.verify(hardy[0], [draft, hardy[1]]).score == handshift.verify(*hardy).score


def test_a_shared_passage_and_a_repeated_known_text_are_left_out(hardy, mill):
    plain = handshift.verify(*hardy)
    padded = handshift.verify(*(document(mill[:2] + work(each.file)) for each in hardy))
    assert padded.score == pytest.approx(plain.score, abs=0.005)
    assert "left out of both" in padded.warnings[0]
    assert handshift.verify(hardy[0], [hardy[1], hardy[1]]).threshold == plain.threshold


def test_a_stranger_among_the_known_texts_is_named(hardy):
    known = [document(work(name), name) for name in ("common-sense", "rights", "notes-from")]
    # Three old texts with no population lie at the edge of what the default rate can part.
    warnings = handshift.verify(document(work("statutes")), known, false_alarm_rate=0.1).warnings
    assert any("Unlike the other known texts: notes-from." in warning for warning in warnings)


def test_another_language_needs_a_population_and_then_tells_writers_apart():
    known, others = [dutch(0, n) for n in range(3)], [dutch(n, 9) for n in range(1, 13)]
    assert "at least 4 texts by other" in handshift.verify(dutch(0, 9), known).reason
    own, *ghosts = (handshift.verify(dutch(n, 9), known, population=others) for n in (0, *GHOSTS))
    assert own.method == "impostors" and own.verdict != "different-author"
    assert "same-author" not in [each.verdict for each in ghosts]
    assert own.score > max(each.score for each in ghosts)


def test_a_class_is_its_own_population_and_stays_off_the_page(hardy):
    names = ("crime", "statutes", "pleasures", "common-sense")
    others = [document(work(name), name) for name in names]
    cases = [Case(hardy[0], hardy[1:]), *(Case(each, []) for each in others)]
    first, *rest = verify_class(cases)
    assert rest == [None] * 4 and len(first.others) == 4
    given = handshift.verify(*hardy, population=[hardy[0], *others])
    assert given.score == pytest.approx(first.score, abs=2e-4)
    assert "statutes" not in verification_page(first)


def test_names_stay_text_on_the_page(hardy):
    page = verification_page(handshift.verify(document(work("tess"), "<b>&x"), hardy[1]))
    assert "&lt;b&gt;&amp;x" in page and "<b>" not in page


def test_attribution_names_the_writer_or_no_one(hardy):
    candidates = {str(n): [dutch(n, topic) for topic in range(3)] for n in range(5)}
    assert handshift.attribute(dutch(3, 9), candidates, closed=True).author == "3"
    two = {name: candidates[name] for name in "34"}
    assert handshift.attribute(dutch(3, 9), two, closed=True).author == "3"
    lone = {name: texts[:1] for name, texts in two.items()}
    assert "Give each a second text" in handshift.attribute(dutch(3, 9), lone).reason
    assert handshift.attribute(dutch(3, 9), lone, closed=True).ranking[0].name == "3"
    novelists = {
        "Hardy": hardy,
        "Dostoyevsky": [document(work(n)) for n in ("crime", "notes-from")],
    }
    assert handshift.attribute(document(work("statutes")), novelists).verdict == "none-of-these"
    assert handshift.attribute(dutch(20, 9), candidates, closed=True).none_probability is None
    assert handshift.attribute(dutch(3, 9), {}).verdict == "undecided"


def test_a_text_that_two_candidates_have_is_left_out():
    candidates = {str(n): [dutch(n, topic) for topic in range(4)] for n in range(5)}
    plain = handshift.attribute(dutch(3, 9), candidates | {"3": candidates["3"][1:]})
    candidates["4"].append(candidates["3"][0] + " Het einde.")
    result = handshift.attribute(dutch(3, 9), candidates)
    assert result.ranking == plain.ranking
    assert sum("another candidate has the same" in each for each in result.warnings) == 2


def test_a_candidate_who_was_not_considered_is_not_ruled_out():
    candidates = {str(n): [dutch(n, topic) for topic in range(3)] for n in range(5)}
    result = handshift.attribute(dutch(3, 9), candidates | {"3": ["Te kort."]}, closed=True)
    assert (result.verdict, result.author) == ("undecided", None)
    assert "could not be considered" in result.reason


def test_outsiders_in_another_language_are_given_to_no_one():
    candidates = {str(n): [dutch(n, topic) for topic in range(3)] for n in range(5)}
    outsiders = [handshift.attribute(dutch(n, 9), candidates).verdict for n in GHOSTS]
    assert "attributed" not in outsiders


def test_probabilities_follow_bayes_rule():
    # Priors of 0.3, 0.3 and 0.4, times ratios of 11, 1 and 1, add up to 4.
    assert probabilities(np.log([11, 1]), closed=False) == pytest.approx([0.825, 0.075, 0.1])


@given(st.lists(st.floats(-1e4, 1e4), min_size=1, max_size=9), st.booleans())
def test_probabilities_add_up_whatever_the_ratios(log_ratios, closed):
    assert probabilities(np.array(log_ratios), closed).sum() == pytest.approx(1)


def test_a_long_text_is_sampled_from_end_to_end():
    writing = Writing("", [f"This is the sentence with number {n}." for n in range(9000)])
    assert 0.8 * MOST_WORDS < writing.words < 1.2 * MOST_WORDS
    assert int(writing.paragraphs[-1].split()[-1][:-1]) > 8990


def test_a_draft_of_a_known_text_in_the_population_changes_nothing(hardy):
    others = [document(work(name)) for name in ("crime", "statutes", "pleasures", "common-sense")]
    draft = hardy[1].text.replace(" was ", " is ")
    plain = handshift.verify(*hardy, population=others)
    assert handshift.verify(*hardy, population=[draft, *others]).score == plain.score


def test_a_pasted_prompt_does_not_empty_the_population(mill):
    prompt = " ".join(" ".join(mill).split()[:70])
    names = "tess", "crime", "statutes", "pleasures", "common-sense"
    asked, *others = (f"{prompt}\n\n{' '.join(' '.join(work(n)).split()[-230:])}" for n in names)
    result = handshift.verify(asked, document(work("the-mayor")), population=others)
    assert len(result.population) == 4


def made_up_class(size, bought):
    def essay(writer, topic):
        return document([dutch(writer, topic)])

    return [
        Case(essay(n + 100 * (n in bought), 9), [essay(n, topic) for topic in range(3)])
        for n in range(size)
    ]


def test_a_class_scores_a_bought_essay_low_and_not_the_student_whose_work_was_copied():
    cases = made_up_class(12, bought={3})
    cases[0] = cases[0]._replace(questioned=cases[1].known[0])
    _, *results = verify_class(cases)
    assert min(results, key=lambda each: each.score) is results[2]
    assert results[0].verdict != "different-author"


def test_a_large_class_keeps_a_small_language_together():
    cases = [Case(document(["This is the essay."]), [document(["It is short."])])] * 80
    for place, case in enumerate(made_up_class(7, bought=())):
        cases.insert(11 * place, case)
    results = verify_class(cases)
    assert [len(results[11 * place].population) for place in range(7)] == [6] * 7


def test_known_writing_tells_which_part_is_the_writers(hardy):
    tess, lincoln = work("tess"), work("statutes")[1:4]
    spliced = document(tess[:10] + lincoln + tess[10:])
    result = handshift.find_authors(spliced, known=hardy[1], expect="insertion")
    authors = [each.author for each in result.paragraphs]
    assert authors[10:13] == [2, 2, 2] and authors.count(2) <= 5
    assert "Author 2 reads unlike the known writer" in result.notes[0]
    assert handshift.find_authors(hardy[0], known=hardy[1]).verdict == "one-author"
    assert "was not used" in handshift.find_authors(hardy[0], known="Too short.").notes[0]


def test_a_plain_splice_is_flagged_from_one_known_text(hardy):
    spliced = document(work("statutes")[1:] + work("tess"))
    assert handshift.find_authors(spliced, known=hardy[1]).verdict == "several-authors"


def test_an_insertion_is_flagged_without_being_expected(hardy):
    tess = work("tess")
    spliced = document(tess[:10] + work("statutes")[1:4] + tess[10:])
    assert handshift.find_authors(spliced, known=hardy[1]).verdict == "several-authors"


def test_known_texts_that_show_little_of_an_unfamiliar_kind_cut_the_rate(hardy, monkeypatch):
    rates = []
    monkeypatch.setattr(guided, "find_run", lambda runs, arrays, rate: rates.append(rate))
    tess = work("tess")
    for known in (hardy[1], [document(work("the-mayor")[n::2]) for n in (0, 1)]):
        handshift.find_authors(document(tess), known=known)
    alone, alike = rates
    assert alone == pytest.approx(0.01) and 0.02 < alike <= 0.05


def test_a_passage_in_another_register_is_less_readily_flagged(hardy, monkeypatch):
    spliced = document(work("tess") + work("pleasures")[:6])
    monkeypatch.setattr(guided, "_is_plain_break", lambda *_: False)
    cautious = handshift.find_authors(spliced, known=hardy[1]).probability
    monkeypatch.setattr(References, "caution", lambda *_: 0)
    assert cautious < handshift.find_authors(spliced, known=hardy[1]).probability
