import random
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift import align
from handshift.reuse.locate.alignment import locate, locate_all
from handshift.reuse.matching.prepared import Prepared
from training.reuse import data as reuse_data


def found_in(source, suspicious):
    return [
        (passage.kind, passage.source.of(source), passage.reused.of(suspicious))
        for passage in align(source, suspicious)
    ]


def test_a_copied_paragraph_has_exact_edges(texts):
    copied = texts.paragraphs[1]
    assert found_in(texts.source, texts.around(copied)) == [("verbatim", copied, copied)]


def test_a_copy_inside_a_sentence_has_the_edges_of_its_words(texts):
    copied = (
        "thousands of migrating thrushes circled the beam until they dropped exhausted on the "
        "gallery. A naturalist persuaded the authorities to fit wooden perches"
    )
    suspicious = texts.around(f"Somebody told me how {copied} for them, which seemed kind.")
    assert found_in(texts.source, suspicious) == [("verbatim", copied, copied)]


def test_a_reworded_paragraph_is_found_and_compared(texts):
    suspicious = texts.around(texts.reworded)
    assert found_in(texts.source, suspicious) == [("edited", texts.paragraphs[1], texts.reworded)]
    edits = align(texts.source, suspicious)[0].comparison.edits
    replaced = [
        (edit.source.of(texts.source), edit.reused.of(suspicious))
        for edit in edits
        if edit.kind == "replace"
    ]
    assert {("vessel", "ship"), ("arrived", "came"), ("rationed", "limited")} <= set(replaced)


def test_a_close_copy_takes_in_no_sentence_that_only_shares_its_words(texts):
    original = " ".join(texts.paragraphs[:3])
    echo = "The keepers and the engineer never saw the great ledger of that coast again."
    edited = original.replace("great", "big").replace("yearly", "annual").replace("storms", "gales")
    assert found_in(f"{original} {echo}", texts.around(edited)) == [("edited", original, edited)]


def test_a_summary_is_matched_with_all_that_it_covers(texts):
    assert found_in(texts.source, texts.around(texts.summary)) == [
        ("summary", texts.source, texts.summary)
    ]


def test_a_summary_of_one_section_is_matched_with_that_section(texts):
    chance, words = random.Random(0), ["of", "to", "in", "and", "it", "was", "that", "he", "she"]
    filler = "\n\n".join(
        " ".join(chance.choices(words, k=80)).capitalize() + "." for _ in range(30)
    )
    source = f"{filler}\n\n{texts.source}\n\n{filler}"
    ((kind, original, reused),) = found_in(source, texts.summary)
    assert (kind, reused) == ("summary", texts.summary)
    assert original in texts.source
    assert texts.paragraphs[1] in original


def test_distant_paragraphs_stay_separate_passages(texts):
    first, last = texts.paragraphs[0], texts.paragraphs[3]
    found = found_in(texts.source, texts.around(last, first))
    assert found == [("verbatim", last, last), ("verbatim", first, first)]


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: textwrap.fill(text, 30).replace("\n", "\r\n"),
        lambda text: text.translate(str.maketrans("aeo", "аео")),
        lambda text: text.replace("e", "\u200be"),
    ],
)
def test_retyping_hides_nothing(texts, retype):
    copied = retype(texts.paragraphs[1])
    assert found_in(texts.source, texts.around(copied)) == [
        ("verbatim", texts.paragraphs[1], copied)
    ]


def test_an_independent_text_on_the_same_topic_is_not_reuse(texts):
    independent = (
        "I visited Karsk Point last June. The lighthouse is smaller than it looks from the "
        "mainland, and its granite has gone green at the base. Our guide, whose grandfather was a "
        "keeper, showed us a ledger in one of the restored cottages and let us ring the fog bell. "
        "We saw plenty of seabirds but no thrushes, since migration was over, and a trawler went "
        "by while we waited for the boat. I would not last six weeks there, even with electricity."
    )
    assert align(texts.source, independent) == []


@pytest.mark.parametrize("other", ["", " \n", "...", "word", "\0\ud800"])
def test_empty_and_unrelated_texts_give_nothing(texts, other):
    for pair in (
        (texts.source, other),
        (other, texts.source),
        (other, other),
        (texts.source, texts.host),
    ):
        assert align(*pair) == []


def test_a_text_against_itself_is_one_passage_however_it_repeats(texts):
    for text in (texts.source, "The vote on the harbour budget was put off. " * 2000 + "End."):
        assert found_in(text, text) == [("verbatim", text, text)]


def test_each_copy_of_a_passage_is_reported(texts):
    copied = texts.paragraphs[2]
    assert found_in(texts.source, " ".join([copied] * 12)) == [("verbatim", copied, copied)] * 12


def test_a_long_edited_text_is_one_passage(texts):
    chance = random.Random(0)
    source = " ".join(chance.choices((texts.source + texts.host).split(), k=5000))
    edited = " ".join("zebra" if at % 10 == 5 else word for at, word in enumerate(source.split()))
    (passage,) = align(source, edited)
    assert passage.reused.length > 0.99 * len(edited)
    assert passage.comparison.altered_share == pytest.approx(0.1, abs=0.01)


@given(data=st.data())
def test_passages_lie_inside_both_texts_and_never_overlap(texts, data):
    words = texts.source.split()
    stretch = st.tuples(
        st.integers(0, len(words)), st.integers(1, 90), st.sampled_from([1, 3, 7, 99])
    )
    suspicious = " ".join(
        word
        for start, length, period in data.draw(st.lists(stretch, max_size=6))
        for at, word in enumerate(words[start : start + length], 1)
        if period == 1 or at % period
    )
    matches = locate(texts.source, suspicious)
    for match in matches:
        assert 0 <= match.source.start < match.source.end <= len(texts.source)
        assert 0 <= match.reused.start < match.reused.end <= len(suspicious)
    assert all(one.reused.end <= other.reused.start for one, other in pairwise(matches))


@pytest.mark.parametrize("language", ["cmn_hans", "urd", "rus", "arb", "deu"])
def test_edited_passages_are_found_in_other_languages(research_data, language):
    path = research_data.unpacked("reuse/passages") / f"udhr/{language}.txt"
    text = path.read_text(encoding="utf-8")
    source, rest = text[: len(text) // 2], text[-len(text) // 4 :]
    original = source[len(text) // 16 : len(text) // 8]
    edited = "".join(character for at, character in enumerate(original) if at % 25)
    (passage,) = align(source, f"{rest}\n\n{edited}")
    assert passage.reused.start >= len(rest)
    assert passage.reused.length > 0.8 * len(edited)


def test_peoples_own_rewriting_is_told_from_their_own_answers(research_data):
    right = [
        (sum(match.reused.length for match in locate(*pair[:2])) > 0.15 * len(pair.suspicious))
        == (pair.label != "non")
        for pair in reuse_data.short_answers()
    ]
    assert sum(right) >= 0.92 * len(right)


@pytest.mark.parametrize("seed", range(5))
def test_a_pair_has_the_same_passages_alone_and_among_others(texts, seed):
    chance = random.Random(seed)
    edited = " ".join(word for word in texts.source.split() if chance.random() > 0.1)
    others = (texts.around(texts.reworded), texts.around(texts.paragraphs[2]), edited, "", "Yes.")
    prepared = [Prepared(text) for text in (texts.source, *others)]
    pairs = [(prepared[0], prepared[1]), *(chance.choices(prepared, k=2) for _ in range(8))]
    chance.shuffle(pairs)
    together = locate_all(pairs)
    assert any(together)
    assert together == [locate(*pair) for pair in pairs]
