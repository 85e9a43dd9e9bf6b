"""Loose parallels between plain texts. The sentences were written for these tests."""

import random
import re
import textwrap
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from handshift import HandshiftError, align, find_reuse, read
from handshift.readers import read_text
from handshift.reuse.parallels import neighbours
from handshift.reuse.parallels.anchors import Anchors
from handshift.reuse.parallels.chains import find_chains
from handshift.spans import Span
from handshift.text.words import split_words

AUTHORS = Path(__file__).parents[3] / "examples/authors"
HARDY = (AUTHORS / "hardy/tess-of-the-durbervilles.txt").read_text("utf-8")
PAINE = (AUTHORS / "paine/common-sense.txt").read_text("utf-8")
OLD = (
    "The harbour master counted the lanterns on the drowned quay, and forbade the ferries to sail."
)
NEW = "While counting each lantern of that drowning quay the harbour's masters let no ferry sail."
#: A source's sentence, its echo, and other text for each side.
ECHOES = {
    "Russian": (
        "Старый смотритель маяка пересчитывал затонувшие лодки у каменного причала.",
        "У каменных причалов старому смотрителю маяков пришлось пересчитать затонувшую лодку.",
        "Весной в городе открылась новая школа. Дети учили там географию и пели по субботам.",
        "Мой дядя никогда не любил ездить поездом. Он говорил, что от шума болит голова.",
    ),
    "Chinese": (
        "年老的灯塔看守人在石头码头旁边清点沉没的渔船。",
        "沉没的渔船，由那位灯塔看守人在石头码头上一一清点。",
        "春天城里开了一所新学校，孩子们每天学习地理和音乐。星期六他们到公园唱歌。",
        "我叔叔从来不喜欢坐火车，他说车厢太吵让人头疼。所以出门总是骑自行车。",
    ),
}


def inside(host, sentence):
    at = host.index(". ", len(host) // 2) + 2
    return f"{host[:at]}{sentence} {host[at:]}"


def is_on(passage, source, old, text, new):
    sides = (passage.source, source, old), (passage.reused, text, new)
    return all(
        2 * span.overlap(Span(at := whole.index(part), at + len(part))) > len(part)
        for span, whole, part in sides
    )


def test_one_inflected_and_reordered_sentence_is_found_which_the_aligner_leaves():
    source, text = inside(PAINE, OLD), inside(HARDY, NEW)
    (passage,) = align(source, text, parallels=True)
    assert is_on(passage, source, OLD, text, NEW)
    assert passage.reused.length < 2 * len(NEW)
    assert (passage.kind, passage.score > 10, passage.by_chance < 1) == ("parallel", True, True)
    assert align(source, text) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\n".join(line.capitalize() for line in textwrap.wrap(text, 40)),
        lambda text: re.sub(r"\W+", " ", text.lower()),
        lambda text: re.sub(r"s\B", "ſ", text).replace("ies", "yes").replace("ern", "erne"),
    ],
    ids=["verse", "no punctuation", "old spelling"],
)
def test_the_form_of_a_text_hides_no_parallel(change):
    text = change(inside(HARDY, NEW))
    (passage,) = align(inside(PAINE, OLD), text, parallels=True)
    assert "lantern" in passage.reused.of(text).lower()
    assert "lanterns" in passage.source_text


@pytest.mark.parametrize("language", ECHOES)
def test_other_scripts_need_no_model(language):
    old, new, one, other = ECHOES[language]
    source, text = f"{one} {old}", f"{new} {other}"
    (passage,) = align(source, text, parallels=True)
    assert is_on(passage, source, old, text, new)
    assert align(one, other, parallels=True) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "A physician examined the injured infant and prescribed a potent remedy for illness.",
            "The doctor inspected a wounded baby and recommended strong medicine for the disease.",
        ),
        (
            "A wealthy merchant purchased a huge mansion, and concealed his riches in the cellar.",
            "That rich trader bought an enormous house and hid his fortune down in the basement.",
        ),
    ],
)
def test_english_is_also_matched_by_meaning(old, new):
    source, text = inside(PAINE, old), inside(HARDY, new)

    def found(**options):
        passages = align(source, text, parallels=True, **options)
        return any(is_on(each, source, old, text, new) for each in passages)

    assert found()
    assert not found(reworded=False)


def test_a_passage_may_have_several_parallels():
    source, text = f"{OLD}\n\n{PAINE}\n\n{OLD}", inside(HARDY, NEW)
    first, second = align(source, text, parallels=True)
    assert first.reused.overlap(second.reused)
    assert (first.source.start, second.source.end) == (0, len(source))


def test_a_copy_is_reported_however_often_both_texts_repeat_it():
    text = f"{OLD} " * 300
    assert max(each.reused.length for each in align(text, text, parallels=True)) >= len(text) - 1


def test_the_same_score_is_likelier_by_chance_in_longer_texts():
    def rate(size):
        source, text = PAINE[:size], HARDY[:size]
        return find_reuse(
            read_text(text), [read_text(source)], parallels=True
        ).ranking.chosen.by_chance

    # Short texts meet in about as many places as the product of their lengths.
    assert 6 < rate(6000) / rate(2000) < 9


def test_chance_gives_about_as_many_parallels_as_unrelated_authors_have():
    texts = (read_text(each) for each in (HARDY, PAINE))
    others = [read(min((AUTHORS / name).iterdir())) for name in ("dostoyevsky", "rousseau")]
    weakest = [
        find_reuse(text, others, parallels=True, min_score=5).ranking.chosen for text in texts
    ]
    found, expected = sum(each.found for each in weakest), sum(each.by_chance for each in weakest)
    assert expected / 2 < found < 2 * expected


@pytest.mark.parametrize(
    "options",
    [
        {"min_score": 12},
        {"parallels": True, "across_languages": True},
        *({"parallels": True, "min_score": score} for score in (0, 4.9, float("nan"))),
    ],
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(HandshiftError):
        align(OLD, NEW, **options)


PIECES = st.lists(st.sampled_from([*OLD.split(), " ", " ", ". ", "\n", "灯塔", "é", "ﬁ", "\u200b"]))


@given(PIECES.map(" ".join), PIECES.map("".join))
def test_any_two_texts_give_spans_that_lie_in_them(source, text):
    for passage in align(source, f"{text} {source[::2]}{source[:40]}", parallels=True, min_score=5):
        assert passage.source.of(source) == passage.source_text != ""
        assert passage.reused.length > 0
        assert passage.score >= 5


@given(PIECES.map("".join))
def test_every_word_has_letters(text):
    words = split_words(text)
    assert np.unique(words.letters()[1]).tolist() == list(range(len(words)))


def test_letters_are_folded_as_keys_are():
    letters, owners = split_words("Éſſe, vp!").letters()
    assert ("".join(map(chr, letters)), owners.tolist()) == ("esseup", [0, 0, 0, 0, 1, 1])


def chains(*cells):
    found = find_chains(Anchors(*map(np.array, zip(*sorted(cells), strict=True))), 5)
    return [(each.reused, each.source, pytest.approx(each.score)) for each in found]


def test_a_chain_pays_for_its_gaps_and_its_skew():
    # 4 + 4 + 4, less 1 for the unit passed over, and 1 + 1.5 for the step of one unit against two.
    assert chains((0, 0, 4.0), (2, 2, 4.0), (3, 4, 4.0)) == [([0, 3], [0, 4], 8.5)]


def test_a_weak_chain_is_lifted_only_by_a_strong_one_nearby():
    strong = [100, 100], [100, 100]
    assert chains((100, 100, 20.0), (105, 95, 3.0), (105, 300, 3.0)) == [
        (*strong, 20 + 0.3 * 3),
        ([105, 105], [95, 95], 3 + 1.5 * 3),
    ]


def test_a_unit_is_looked_up_by_its_rare_features_and_never_by_one_that_all_have():
    count, chooser = 2 * neighbours.MOST_POSTINGS, random.Random(0)
    dense = np.zeros((count, 50), np.float32)
    dense[:, 0] = 1
    holders = chooser.sample(range(count), 3)
    dense[holders, 7] = 1
    _, columns = neighbours.nearest(csr_array(dense[holders[:1]]), csr_array(dense))
    assert sorted(columns) == sorted(holders)


def test_the_gospels(research_data):
    from benchmarks.reuse.parallels import is_found, listed_parallels

    folder = research_data.unpacked("reuse/gospels")
    luke, mark, acts = ((folder / f"{n}.txt").read_text("utf-8") for n in ("luke", "mark", "acts"))
    pairs = [(each.reused, each.source) for each in align(mark, luke, parallels=True)]
    assert np.mean([is_found(pairs, *each) for each in listed_parallels()]) > 0.8
    assert sum(each.reused.length for each in align(mark, acts, parallels=True)) < 0.02 * len(acts)
