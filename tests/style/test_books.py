import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import handshift
from handshift.languages.generic.tokens import read_tokens
from handshift.report.authors.hands import chapters_of, hand_name
from handshift.style.books import handover
from handshift.style.books.candidates import NONE_OF_THESE
from handshift.style.books.spaces import VIEWS, book_keys, count_blocks
from handshift.style.books.verdict import Calibration
from handshift.style.explain.markers import marker_reasons
from handshift.style.features import Features, Lexicon
from handshift.text.document import Block, Document
from tests.fixtures.books import chaptered, excerpt, invented


def section_authors(result):
    return [section.author for section in result.sections]


@pytest.fixture(scope="module")
def result(turns):
    return handshift.find_authors(turns)


def test_hands_change_at_the_chapters_and_every_body_paragraph_has_one(result):
    assert section_authors(result) == [1, 2, 1, 2]
    assert [section.share for section in result.sections] == [1] * 4
    assert all((each.author is not None) == (each.role == "body") for each in result.paragraphs)
    assert sum(s.words for s in result.sections) == sum(g.words for g in result.groups)


def test_a_run_is_named_by_its_chapters(result):
    first, second, third, _ = result.runs
    assert chapters_of(result, first) == "CHAPTER 1"
    assert chapters_of(result, second[1:]) == "part of CHAPTER 2"
    assert chapters_of(result, first + second + third[:1]) == "CHAPTER 1 to part of CHAPTER 3"
    assert chapters_of(replace(result, method="learned"), second[1:]) == ""
    assert chapters_of(replace(result, sections=()), first) == ""


@pytest.fixture(scope="module")
def novels(research_data):
    """By authors whom training has not seen."""
    works = research_data.read_works(research_data.corpus_path("novels-fr"), "dev")
    by_author = {}
    for work in works:
        by_author.setdefault(work.author, []).append(work.paragraphs)
    return by_author


def test_a_french_novel_is_one_hand_until_someone_else_finishes_it(novels):
    dumas, verne = novels["DumasA"][0], novels["VerneJ"][0]
    alone = handshift.find_authors("\n\n".join(dumas))
    assert (alone.verdict, alone.language) == ("one-author", "fr")
    finished = handshift.find_authors("\n\n".join(dumas + verne[: len(verne) // 3]))
    assert [run[0].author for run in finished.runs] == [1, 2]
    assert alone.score < alone.threshold and finished.score > finished.threshold


@pytest.mark.parametrize("rate", [0.005, 0.04, 0.5])
def test_the_reported_probability_agrees_with_the_verdict(turns, rate):
    for text in (turns, "\n\n".join(invented(1, 6_000))):
        found = handshift.find_authors(text, false_alarm_rate=rate)
        assert (found.probability > 0.5) == (found.verdict == "several-authors")


def test_a_given_count_never_stands_beside_a_probability_that_is_against_it(turns):
    alone = "\n\n".join(invented(1, 6_000))
    for text, count, words in ((turns, 1, "more than one hand"), (alone, 2, "no second hand")):
        found = handshift.find_authors(text, author_count=count)
        assert (len(found.groups), found.probability) == (count, None)
        assert words in found.notes[-1]


def test_an_old_play_is_measured_against_old_plays_and_a_novel_is_not(research_data, alternating):
    work = next(research_data.read_works(research_data.corpus_path("plays"), "dev"))
    old, new = (
        handshift.find_authors(text, method="rolling")
        for text in ("\n\n".join(work.paragraphs), alternating)
    )
    assert (old.verdict, old.language) == ("one-author", "en")
    assert "early modern play" in old.notes[0]
    assert "early modern play" not in " ".join(new.notes)


def test_a_play_with_one_hand_says_that_shared_plays_are_often_missed():
    lines = (
        "My Lord, I haue no loue for thee, and thou shalt know it.",
        "What is your will with me? Tis not my owne fault, sir.",
        "Hee that hath wrong'd thy selfe shall answer for it to our King.",
        "I doe beseech you, let me be gone: my heart is vex'd.",
    )
    speeches = np.random.default_rng(0).choice(lines, (120, 4))
    play = "\n\n".join(" ".join(each) for each in speeches)
    free, told = (handshift.find_authors(play, method="rolling", author_count=n) for n in (None, 2))
    assert "early modern play" in free.notes[0] and "proves little" in free.notes[0]
    assert "proves little" not in " ".join(told.notes)


def test_a_hand_that_gets_no_paragraph_leaves_the_probability_under_one_half():
    first, second = (invented(writer, 6_000) for writer in (0, 1))
    # The middles of both paragraphs lie in the first writer's words.
    half = len(second) // 2
    text = (
        " ".join(first + second[:half]) + "\n\n" + " ".join(second[half:] + invented(0, 6_000, 1))
    )
    found = handshift.find_authors(text)
    assert found.score > found.threshold
    assert (found.verdict, found.probability) == ("one-author", 0.499)


def test_an_editions_typography_changes_nothing(alternating):
    curly = alternating.replace("--", "—").replace("'", "’").replace('"', "”")
    old, new = (handshift.find_authors(each, method="rolling") for each in (alternating, curly))
    assert old.score == new.score is not None


def test_records_are_flat_rows(result):
    assert result.records("sections")[2]["title"] == "CHAPTER 3"
    assert len(result.records()) == len(result.paragraphs)
    with pytest.raises(ValueError, match="paragraphs, sections, groups"):
        result.records("chapters")


def test_a_language_that_training_never_saw():
    first, second = invented(1, 12_000), invented(2, 4_000)
    alone = handshift.find_authors("\n\n".join(first))
    assert (alone.verdict, alone.method, alone.language) == ("one-author", "rolling", "el")
    assert "estimate" in alone.notes[0]
    authors = [p.author for p in handshift.find_authors("\n\n".join(first + second)).paragraphs]
    assert authors[:116] == [1] * 116
    assert authors[124:] == [2] * 36


def test_a_short_text_in_another_language_is_told_the_length_that_would_do():
    short = handshift.find_authors("\n\n".join(invented(1, 4_000)))
    assert short.verdict == "undecided"
    assert "5,000 words" in short.reason


def test_chinese_is_read_by_characters_and_called_unmeasured():
    letters = "的一是了我不人在他有这个上们来", "到时大地为子"
    text = "\n\n".join(invented(1, 6000, letters=letters) + invented(2, 2000, letters=letters))
    text = text.replace(" ", "").replace(".", "。")
    assert "unmeasured" in handshift.find_authors(text).notes[0]
    found = handshift.find_authors(text, author_count=2)
    assert (found.paragraphs[0].author, found.paragraphs[-1].author) == (1, 2)
    assert sum(group.words for group in found.groups) == 4 * 8000


def play(speakers, direction):
    lines = [line for each in invented(1, 5_000) + invented(2, 3_000) for line in each.split(". ")]
    scenes = []
    for scene in range(8):
        speeches = (f"{speakers[n % 2]}. {lines[100 * scene + n]}." for n in range(100))
        act = f"ACT {scene // 4 + 1}\n\n" * (scene % 4 == 0)
        scenes.append(f"{act}SCENE {scene % 4 + 1}\n\n[{direction}]\n\n" + "\n\n".join(speeches))
    return handshift.find_authors("\n\n".join(scenes))


def test_a_plays_short_speeches_are_pooled_and_its_speakers_are_not_style():
    found = play(("ANNA", "BORIS"), "Enter Anna.")
    assert section_authors(found) == [1] * 5 + [2] * 3
    assert (found.sections[5].within, found.sections[5].title) == ("ACT 2", "SCENE 2")
    assert play(("FIRST LORD", "QUEEN"), "Exit the Queen, slowly.").score == found.score


def test_a_book_an_essay_and_too_little_text_all_say_when_roles_are_in_doubt(result, mixed):
    essays = (Document.from_blocks(map(Block, each)) for each in (mixed, ["Too short."] * 2))
    for document in (result.document, *essays):
        notes = handshift.find_authors(replace(document, doubtful_roles=(1,))).notes
        assert sum("whether paragraph 2 should count" in each for each in notes) == 1
    assert not any("should count" in each for each in result.notes)


def test_by_section_holds_for_an_essay_too(mixed):
    found = handshift.find_authors(chaptered([mixed[:12], mixed[12:16], mixed[16:]]), by="section")
    assert (found.method, section_authors(found)) == ("learned", [1, 2, 1])
    assert {section.share for section in found.sections} == {1}


@pytest.mark.parametrize("method", ["learned", "rolling"])
def test_by_section_without_sections_says_so(method):
    found = handshift.find_authors(
        "\n\n".join(excerpt("paine") + excerpt("hardy")), method=method, by="section"
    )
    assert "no chapters" in found.reason


@pytest.mark.parametrize("paragraph", ["the cat sat on the mat . " * 20, "λα " * 100, "Word " * 99])
def test_a_text_with_no_variety_is_one_hand(paragraph):
    found = handshift.find_authors("\n\n".join([paragraph + "end."] * 70), method="rolling")
    assert found.verdict == "one-author"
    assert np.isfinite([each.style for each in found.paragraphs if each.author]).all()


def test_the_false_alarm_rate_passes_smoothly_from_one_method_to_the_other(result):
    asked = []

    def record(settings, book=None):
        asked.append((book is not None, settings.false_alarm_rate))
        return replace(result, false_alarm_rate=settings.false_alarm_rate)

    def rate_of_books(words):
        asked.clear()
        text = "\n\n".join(["and the one " * 33 + "too."] * (words // 100))
        document = handshift.readers.read_text(text)
        found = handover.handing_over(document, handover.Settings(), record, record)
        assert sum(rate for _, rate in asked) == pytest.approx(0.05)
        assert found.false_alarm_rate == 0.05
        return sum(rate for is_book, rate in asked if is_book)

    rates = [rate_of_books(words) for words in range(9_500, 15_000, 500)]
    assert (rates[0], rates[-1]) == (0, 0.05)
    assert all(0 <= later - earlier < 0.007 for earlier, later in pairwise(rates))


def test_a_marker_has_the_rates_that_a_reader_would_count():
    texts = ["we sat upon it and we left . " * 1000, "we sat on it and we left . " * 1000]
    reasons = marker_reasons(read_tokens(texts), np.array([1, 2]), "en")
    assert set(reasons[1]) == {
        "more uses of “upon”: 1,000 in 7,000 words here, against none in 7,000 elsewhere",
        "fewer uses of “on”: none in 7,000 words here, against 1,000 in 7,000 elsewhere",
    }


def test_candidates_name_the_hands_and_a_copy_of_the_text_is_left_out():
    text = chaptered([invented(writer, 2_500, seed) for seed, writer in enumerate([2, 1, 2, 1])])
    works = {name: ["\n\n".join(invented(n, 4_000, 9))] for n, name in enumerate("ABC", 1)}
    works["C"].append(text)
    found = handshift.find_authors(text, candidates=works)
    assert [found.groups[author - 1].name for author in section_authors(found)] == list("BABA")
    assert found.false_alarm_rate is None
    assert "A text by C was left out: it shares passages" in found.notes[-1]


@pytest.mark.parametrize(("score", "is_noted"), [(100.0, False), (-100.0, True)])
def test_a_note_says_when_only_the_names_divide_a_text(monkeypatch, score, is_noted):
    monkeypatch.setattr(Calibration, "score", lambda *_: score)  # Whether style alone divides it.
    text = chaptered([invented(writer, 4_000, writer) for writer in (1, 2)])
    works = {name: "\n\n".join(invented(n, 4_000, 9)) for n, name in enumerate("AB", 1)}
    found = handshift.find_authors(text, candidates=works)
    assert [group.name for group in found.groups] == ["A", "B"]
    assert any("Without candidates, fewer hands" in note for note in found.notes) == is_noted


def test_a_hand_may_be_none_of_the_candidates_in_any_language():
    works = {name: "\n\n".join(invented(n, 4_000, 9)) for n, name in enumerate("AB", 1)}
    unsure = "undecided, but nearest to B"
    for writers, names in (([1, 4], ["A", unsure]), ([5, 5], [NONE_OF_THESE])):
        text = chaptered([invented(writer, 4_000, seed) for seed, writer in enumerate(writers)])
        found = handshift.find_authors(text, candidates=works)
        assert [group.name for group in found.groups] == names


def test_one_writer_who_is_no_candidate_is_one_hand(research_data):
    book = research_data.unpacked("long/collaborations") / "blind-love.txt"
    by_collins = book.read_text(encoding="utf-8")[20_000:140_000]
    examples = Path(__file__).parents[2] / "examples/authors"
    writers = {name: examples / name for name in ("dostoyevsky", "hardy", "paine")}
    assert handshift.find_authors(by_collins, candidates=writers).verdict == "one-author"


def test_two_hands_stay_two_when_neither_is_a_candidate(turns):
    works = {name: "\n\n".join(invented(n, 4_000, 9)) for n, name in enumerate("AB", 2)}
    found = handshift.find_authors(turns, candidates=works)
    assert (found.verdict, section_authors(found)) == ("several-authors", [1, 2, 1, 2])
    assert [group.name for group in found.groups] == [NONE_OF_THESE] * 2
    assert [hand_name(found, n) for n in (1, 2)] == ["Unnamed author 1", "Unnamed author 2"]
    assert "Training did not include this language" in found.notes[0]


def test_a_french_novelist_is_named_if_a_candidate_and_nobody_is_if_not(novels):
    works = {name: ["\n\n".join(each) for each in own[1:]] for name, own in novels.items()}
    rivals = {name: own for name, own in works.items() if name != "VerneJ"}
    for candidates, name in ((works, "VerneJ"), (rivals, NONE_OF_THESE)):
        found = handshift.find_authors("\n\n".join(novels["VerneJ"][0]), candidates=candidates)
        assert [group.name for group in found.groups] == [name]


def test_one_candidate_is_too_few_to_name(turns):
    found = handshift.find_authors(turns, candidates={"A": "\n\n".join(invented(0, 4_000, 9))})
    assert found.verdict == "undecided"
    assert "at least one other" in found.reason


def test_blocks_are_counted_without_names_but_with_common_capitals():
    lexicon = Lexicon(["i", "saw", "and", "."], 4)
    ann, tom, dog = (read_tokens([f"and I saw {who}. " * 100]) for who in ("Ann", "Tom", "dogs"))
    keys = [next(iter(book_keys(each, lexicon, [np.s_[:]]))) for each in (ann, tom, dog)]
    assert (keys[0] == keys[1]).all() and (keys[0] != keys[2]).any()
    words = Features(lexicon, np.unique(keys[2][:, VIEWS.index("word")]))
    # Two blocks of 250 tokens, each with 50 of the four words and none of the fifth.
    counts = np.sort(count_blocks(ann, words).toarray())
    assert counts.tolist() == [[0, 50, 50, 50, 50]] * 2


def test_a_candidate_with_too_little_is_refused_by_name(alternating):
    with pytest.raises(handshift.HandshiftError, match=re.escape("Ann: has 4 usable words")):
        handshift.find_authors(alternating, candidates={"Ann": "This is all there."})
    with pytest.raises(ValueError, match="author count"):
        handshift.find_authors(alternating, candidates={"Ann": "x"}, author_count=2)
