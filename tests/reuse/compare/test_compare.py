import random
import re
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift import compare
from handshift.reuse.matching.rarity import DocumentFrequencies
from handshift.reuse.result import Comparison
from training.reuse import data as reuse_data

VOCABULARY = ["the", "The", "a", "cat", "cats", "dog", "sat", "on", "mat.", "big,", "large", "дом"]
prose = st.lists(st.sampled_from(VOCABULARY), max_size=30).map(" ".join)


def changes(source, reused):
    return [
        (edit.kind, edit.source and edit.source.of(source), edit.reused and edit.reused.of(reused))
        for edit in compare(source, reused).edits
        if edit.kind != "keep"
    ]


def words(text):
    return re.findall(r"\w+", text.lower())


def assert_replays(source, reused):
    replayed, used = [], []
    for edit in compare(source, reused).edits:
        assert (edit.source is None) == (edit.kind == "add")
        assert (edit.reused is None) == (edit.kind == "delete")
        if edit.kind in ("keep", "reorder"):
            replayed += words(edit.source.of(source))
        elif edit.reused:
            replayed += words(edit.reused.of(reused))
        used += [edit.source] * bool(edit.source)
    assert replayed == words(reused)
    assert [word for span in sorted(used) for word in words(span.of(source))] == words(source)


@given(prose, prose)
def test_replaying_the_script_gives_the_reused_words_and_uses_each_source_word_once(source, reused):
    assert_replays(source, reused)


@given(st.text(max_size=30), st.text(max_size=30))
def test_any_two_texts_give_shares(source, reused):
    found = compare(source, reused)
    shares = [found.altered_share, found.keyword_share, found.restructured_share]
    assert all(0 <= share <= 1 for share in [*shares, found.top_words_share, *found.ngram_shares])


@pytest.mark.parametrize("seed", range(3))
def test_long_shuffled_passages_replay_and_keep_their_words(texts, seed):
    chance = random.Random(seed)
    source = f"{texts.source} {texts.host}"
    sentences = source.split(". ")
    chance.shuffle(sentences)
    whole = ". ".join(sentences).split()
    kept = [word for word in whole if chance.random() > 0.2]
    assert_replays(source, " ".join(kept))
    assert compare(source, " ".join(kept)).operations["add"] < 0.05


@pytest.mark.parametrize(
    ("source", "reused", "expected"),
    [
        ("The cat sat on the mat.", "the cat  sat, on the mat", []),
        ("The cat sat on the mat.", "The dog sat on the mat.", [("replace", "cat", "dog")]),
        ("She walks to work.", "She walked to work.", [("replace", "walks", "walked")]),
        (
            "They postponed the vote.",
            "They put off the vote.",
            [("replace", "postponed", "put off")],
        ),
        pytest.param(
            "It produces a change.",
            "It brings about a change.",
            [("replace", "produces", "brings about")],
            marks=pytest.mark.xfail(reason="the particle is read as an addition"),
        ),
        ("The results were very good.", "The results were good.", [("delete", "very", None)]),
        ("The farmer sold his horse.", "The old farmer sold his horse.", [("add", None, "old")]),
        (
            "In the morning the old farmer walked to the market.",
            "The old farmer walked to the market in the morning.",
            [("reorder", "In the morning", "in the morning")],
        ),
        (
            "The river floods. Bankers dislike inflation greatly. Farmers plant rice.",
            "The river floods. My cat sleeps outside. Farmers plant rice.",
            [
                ("delete", "Bankers dislike inflation greatly", None),
                ("add", None, "My cat sleeps outside"),
            ],
        ),
        (
            "Правительство приняло новый закон о налогах.",
            "Правительство утвердило новый закон о налогах.",
            [("replace", "приняло", "утвердило")],
        ),
        ("我们明天参加重要会议。", "我们明天出席重要会议。", [("replace", "参加", "出席")]),
        (
            "وزیر نے نیا قانون منظور کیا۔",
            "وزیر نے پرانا قانون منظور کیا۔",
            [("replace", "نیا", "پرانا")],
        ),
    ],
)
def test_edits(source, reused, expected):
    assert changes(source, reused) == expected


def test_unrelated_paragraphs_are_deleted_and_added(texts):
    operations = compare(texts.paragraphs[1], texts.host.split("\n\n")[1]).operations
    assert operations["add"] + operations["delete"] > 0.9


@pytest.mark.parametrize(
    ("reused", "share"),
    [
        ("The council passed the new budget. Farmers plant rice in spring.", 0),
        ("The committee approved\n\nthe new budget. farmers plant rice in spring.", 0),
        ("Farmers plant rice in spring. The committee approved the new budget.", 0),
        ("The committee quickly approved the budget. Farmers plant rice in spring.", 0),
        ("The new budget was approved by the committee. Farmers plant rice in spring.", 0.5),
        ("The committee has not approved the new budget. Farmers plant rice in spring.", 0.5),
        ("The committee approved the new budget, and farmers plant rice in spring.", 1),
    ],
)
def test_only_rebuilt_sentences_count_as_restructured(reused, share):
    source = "The committee approved the new budget. Farmers plant rice in spring."
    assert compare(source, reused).restructured_share == share


def test_both_halves_of_a_split_sentence_are_restructured():
    source = "The river floods each spring and farmers plant rice afterwards."
    split = "The river floods each spring. Farmers plant rice afterwards."
    assert compare(source, split).restructured_share == 1


def test_the_measures_of_a_small_rewriting():
    found = compare(
        "The grey heron waded through the shallow marsh at dawn.",
        "The heron waded through the shallow swamp at dawn.",
    )
    assert found.altered_share == 2 / 10
    assert found.operations == {"add": 0, "delete": 0.5, "replace": 0.5, "reorder": 0}
    assert found.keyword_share == 4 / 5  # heron, waded, shallow and dawn, but not swamp


def test_ngram_shares_are_of_the_reused_passage():
    assert compare("abcdxyz", "abcde").ngram_shares == (4 / 5, 3 / 4, 2 / 3, 1 / 2)


def test_a_corpus_decides_which_words_are_top():
    source, reused = "the heron and the table", "the table"
    corpus = DocumentFrequencies.from_texts(["the heron and", "and the heron"])
    assert compare(source, reused).top_words_share == 0
    assert compare(source, reused, corpus=corpus).top_words_share == 1


@pytest.mark.parametrize(
    ("share", "labels"),
    [(0.05, "low low low"), (0.15, "medium low low"), (0.3, "medium medium medium"),
     (0.45, "medium medium high"), (0.6, "high medium high"), (0.7, "high high high")],
)  # fmt: skip
def test_labels_follow_tables_5_to_7(share, labels):
    found = Comparison((), share, share, share)
    assert [found.restructured_label, found.keyword_label, found.altered_label] == labels.split()


def test_disguises_are_a_finding_and_not_an_edit():
    reused = "The cоmmittee app\u200broved the budget."
    found = compare("The committee approved the budget.", reused)
    assert found.altered_share == 0
    assert [(each.kind, each.span.of(reused)) for each in found.disguises] == [
        ("look-alike", "cоmmittee"),
        ("zero-width", "app\u200broved"),
    ]


def test_the_papers_chinese_examples_come_out_in_its_order(research_data):
    paper = research_data.DATA.parent / "papers/zarrabi-2015.txt"
    if not paper.exists():
        pytest.skip("the paper's text is not beside the research data")
    chinese = re.findall(
        r"(?:Suspicious|Source):\s*(?:```)?(.+?)(?:```|\n\n)", paper.read_text("utf-8"), re.S
    )
    found = [
        compare(source, reused) for reused, source in zip(chinese[::2], chinese[1::2], strict=True)
    ]
    unrelated, rewritten, copied = (fmean(each.ngram_shares) for each in found)
    assert unrelated < rewritten < copied
    assert found[0].keyword_share < found[1].keyword_share < found[2].keyword_share


def test_counters_urdu_classes_come_out_in_their_order(research_data):
    pairs = list(reuse_data.counter_pairs())
    wholly, partly, independent = (
        fmean(
            compare(*pair[:2]).keyword_share for pair in [p for p in pairs if p.label == label][:12]
        )
        for label in ("WD", "PD", "ND")
    )
    assert wholly > partly > independent
