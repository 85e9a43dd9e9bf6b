import re
from dataclasses import FrozenInstanceError, replace
from math import log

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import handshift
from handshift.report.authors.verdict import verdict_details
from handshift.style.answer import rounded
from handshift.style.essays.thresholds import SAME_REGISTER, References


def authors(result):
    return [paragraph.author for paragraph in result.paragraphs]


def replaced(paragraphs, words):
    return [re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text) for text in paragraphs]


def test_it_finds_the_inserted_passage(analyse, mixed):
    result = analyse(mixed)
    assert (result.verdict, result.false_alarm_rate) == ("several-authors", 0.05)
    assert authors(result) == [1] * 11 + [2] * 5 + [1] * 7
    assert result.probability > 0.5
    assert all(0.5 < paragraph.confidence < 1 for paragraph in result.paragraphs)
    assert any(re.match("fewer first-person .*: none", each) for each in result.groups[1].reasons)
    assert analyse(mixed) == result
    with pytest.raises(FrozenInstanceError):
        result.verdict = "one-author"


def test_one_author_is_an_answer(analyse, jerome, mill):
    for paragraphs in (jerome, mill):
        result = analyse(paragraphs)
        assert (result.verdict, set(authors(result))) == ("one-author", {1})


def test_the_false_alarm_rate_sets_the_threshold(analyse, mixed):
    strict, lenient = (analyse(mixed, false_alarm_rate=rate) for rate in (0.005, 0.2))
    assert (strict.verdict, lenient.verdict) == ("one-author", "several-authors")
    assert strict.probability < 0.5 < lenient.probability
    assert strict.miss_rate > lenient.miss_rate + 0.2


def test_caution_counts_in_the_probability_and_in_the_miss_rate(analyse, mixed, monkeypatch):
    def with_caution(added):
        monkeypatch.setattr(
            References, "caution", lambda _, cosine: added * (cosine != SAME_REGISTER)
        )
        return analyse(mixed)

    bold, careful = with_caution(0), with_caution(log(3))
    odds = bold.probability / (1 - bold.probability) / 3
    assert careful.probability == pytest.approx(odds / (1 + odds), abs=0.002)
    assert (bold.verdict, careful.verdict) == ("several-authors", "one-author")
    assert careful.miss_rate > bold.miss_rate


@settings(max_examples=25, deadline=None)
@given(rate=st.floats(0.005, 0.5), start=st.integers(0, 11), end=st.integers(13, 23))
@example(rate=0.04, start=0, end=23)
def test_a_flag_and_its_probability_never_disagree(analyse, mixed, rate, start, end):
    result = analyse(mixed[start:end], false_alarm_rate=rate)
    if result.probability is None:
        assert result.verdict != "several-authors"
        return
    is_flagged = result.verdict == "several-authors"
    shown = int(re.search(r"second hand is (\d+)%", " ".join(verdict_details(result)))[1])
    assert (result.probability > 0.5) == (shown > 50) == is_flagged
    assert is_flagged or all(each.confidence >= 0.5 for each in result.paragraphs)


@pytest.mark.parametrize(("exact", "shown"), [(0.5001, "51%"), (0.5, "50%"), (0.4999, "50%")])
def test_rounding_never_crosses_one_half(analyse, mixed, exact, shown):
    assert (rounded(exact) > 0.5) == (exact > 0.5)
    assert shown in verdict_details(replace(analyse(mixed), probability=rounded(exact)))[1]


def test_most_news_reports_are_undecided_and_few_essays(research_data, analyse):
    def undecided(corpus):
        works = research_data.read_works(research_data.corpus_path(corpus), "train")
        results = [analyse(work.paragraphs) for work in list(works)[::20][:50]]
        return sum("too little about" in (each.reason or "") for each in results) / len(results)

    assert undecided("news") > 0.5
    assert undecided("use") < 0.1


def test_new_names_and_nouns_make_no_second_author(analyse, jerome):
    retold = {"George": "Priya", "Harris": "Okonkwo", "Montmorency": "Zed", "bag": "reactor"}
    retold |= {"soap": "uranium", "boots": "valves", "butter": "coolant", "hamper": "turbine"}
    changed = jerome[:9] + replaced(jerome[9:], retold)
    assert changed != jerome
    assert analyse(changed).verdict == "one-author"
    assert analyse(changed).probability == pytest.approx(analyse(jerome).probability, abs=0.1)


def test_shared_names_and_nouns_hide_no_author(analyse, mixed):
    shared = {"England": "George", "William": "Harris", "king": "bag", "kings": "boots"}
    changed = replaced(mixed, shared | {"succession": "soap", "crown": "hamper"})
    assert changed != mixed
    assert authors(analyse(changed)) == authors(analyse(mixed))


def test_typography_changes_nothing(analyse, jerome):
    straight = [
        re.sub("[‘’]", "'", re.sub("[“”]", '"', text)).replace("—", "--") for text in jerome
    ]
    curly = [
        re.sub(r'"(.*?)"', r"“\1”", text).replace("'", "’").replace("--", "—") for text in straight
    ]
    assert curly != straight
    assert analyse(straight[:9] + curly[9:]).probability == analyse(straight).probability


def test_long_quotations_and_citations_do_not_count(analyse, mill, jerome):
    borrowed = re.sub('["“”]', "", " ".join(jerome[:4]))
    quoting = [
        *mill[:2],
        f"{mill[2]} “{borrowed}” (Jerome, 1889, p. 31)",
        f"“{borrowed}”",
        *mill[3:],
    ]
    assert analyse(quoting).probability == analyse(mill).probability
    words = [analyse(quoting, everything=each).groups[0].words for each in (False, True)]
    assert words[1] - words[0] >= 2 * len(borrowed.split())


def test_dialogue_is_no_new_author(research_data, analyse):
    path = research_data.corpus_path("four-authors")
    flagged = []
    for work in research_data.read_works(path, "test"):
        speech = [text for text in work.paragraphs if text.startswith('"') and len(text) > 150]
        narration = [text for text in work.paragraphs if '"' not in text and len(text) > 300]
        for start in range(0, 80, 10) if len(speech) > 300 else ():
            text = narration[start : start + 8] + speech[start : start + 6]
            flagged.append(analyse(text).verdict == "several-authors")
    assert len(flagged) >= 24
    assert sum(flagged) <= 0.15 * len(flagged)


def test_a_very_short_paragraph_goes_with_its_neighbours(analyse, mixed):
    result = analyse([*mixed[:13], "Not at all.", *mixed[13:]])
    assert authors(result)[12:15] == [2, 2, 2]


def test_an_author_returns_in_a_long_text(analyse, jerome, mill):
    found = authors(analyse([*jerome[:9], *mill, *jerome[9:], *mill[:3]] * 3, author_count=2))
    truth = ([1] * 9 + [2] * len(mill) + [1] * 9 + [2] * 3) * 3
    assert sum(a == b for a, b in zip(found, truth, strict=True)) >= 0.95 * len(truth)


@pytest.mark.parametrize("count", [1, 2, 3, 7])
def test_the_author_count_is_obeyed(analyse, mixed, count):
    result = analyse(mixed, author_count=count)
    assert list(dict.fromkeys(authors(result))) == list(range(1, count + 1))
    assert result.false_alarm_rate is None


@pytest.mark.parametrize(
    "options",
    [{"expect": "insertion"}, {"expect": "several"}, {"author_count": 4}, {"author_count": 1}],
)
def test_a_given_verdict_neither_moves_nor_contradicts_the_probability(
    analyse, mixed, jerome, options
):
    is_one = options == {"author_count": 1}
    fitting, unfitting = (jerome, mixed) if is_one else (mixed, jerome)
    assert analyse(fitting, **options).probability == analyse(fitting).probability is not None
    told = analyse(unfitting, **options)
    assert told.probability is None
    assert ("more than one hand" if is_one else "no second hand") in told.notes[-1]


@pytest.mark.parametrize("expect", ["insertion", "several"])
def test_an_expectation_forces_a_split_and_says_so(analyse, jerome, expect):
    result = analyse(jerome, expect=expect)
    assert result.verdict == "several-authors"
    assert "follows from the options" in result.notes[0]
    assert expect == "several" or [run[0].author for run in result.runs] in ([1, 2], [1, 2, 1])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Too little text"),
        ("It was short.\n\nIt said so.", "Too little text"),
        ("The rain fell on the roof and we stayed in the house. " * 30, "Too few paragraphs"),
        (
            "Der Regen fiel auf das Dach, und wir blieben in dem Haus, was gut war.\n\n" * 30,
            "not English",
        ),
        (
            "De regen viel op het dak en we bleven in het huis, want het was koud.\n\n" * 30,
            "not English",
        ),
        ("雨落在屋顶上，我们整天都待在家里，没有人愿意出门。\n\n" * 30, "not English"),
    ],
    ids=["empty", "short", "one paragraph", "German", "Dutch", "Chinese"],
)
def test_undecided(text, reason):
    result = handshift.find_authors(text)
    assert (result.verdict, result.probability) == ("undecided", None)
    assert reason in result.reason
    assert set(authors(result)) <= {None}


@pytest.mark.parametrize(("words", "is_undecided"), [(149, True), (150, False)])
def test_a_verdict_needs_150_words(analyse, words, is_undecided):
    text = ("the rain fell on the roof and we stayed in " * 15).split()[:words]
    result = analyse([" ".join(text[:70]), " ".join(text[70:])])
    assert (result.verdict == "undecided") == is_undecided


def test_a_paragraph_in_another_language_is_no_new_author(analyse, mill):
    french = "Les hommes naissent et demeurent libres et égaux en droits. " * 6
    result = analyse([*mill[:3], french, *mill[3:]])
    assert result.probability == analyse(mill).probability
    assert "not English" in result.notes[0]


def test_dense_english_with_few_function_words_is_english(analyse):
    dense = (
        "Online classes are becoming increasingly prevalent across modern education systems, "
        "offering flexible schedules, reduced commuting costs, personalised pacing, plus broader "
        "access for rural students facing limited course offerings at smaller local schools."
    )
    result = analyse([dense] * 8)
    assert (result.verdict, result.notes) == ("one-author", ())


@pytest.mark.parametrize(
    "options",
    [
        {"method": "magic"},
        {"false_alarm_rate": 5},
        {"author_count": 0},
        {"expect": "insertion", "author_count": 3},
        {"method": "brooke", "author_count": 2},
        {"distance": "combined"},
    ],
)
def test_wrong_options(options):
    with pytest.raises(ValueError, match=r"must|leave out|brooke"):
        handshift.find_authors("Text.", **options)


@settings(max_examples=25)
@given(
    st.data(),
    st.sampled_from(["learned", "brooke"]),
    st.sampled_from(["any", "insertion", "several"]),
)
def test_any_paragraphs_get_a_well_formed_result(analyse, mixed, data, method, expect):
    paragraphs = data.draw(st.lists(st.sampled_from(mixed) | st.text(max_size=30), max_size=50))
    result = analyse(paragraphs, method=method, expect=expect)
    assert [result.document.text[each.start : each.end] for each in result.paragraphs] == paragraphs
    if result.verdict != "undecided":
        assert list(dict.fromkeys(authors(result))) == [group.author for group in result.groups]
        assert (result.verdict == "one-author") == (set(authors(result)) == {1})
