import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.languages.english.tokens import level
from handshift.languages.generic.tokens import read_tokens
from handshift.text.disguises import find_disguises, undo_disguises
from handshift.text.invisible import as_displayed, is_invisible, without_invisible
from handshift.text.words import split_words

PLAIN = (
    "The ferry across the estuary has run in one form or another for three centuries, and for most "
    "of that time nobody thought that it needed defending. It carried cattle to the autumn fair, "
    "children to the only school, and coffins to the churchyard on the far bank."
)
MARKS = (
    "\u00ad\u034f\u061c\u115f\u17b4\u180b\u180e\u200b\u200c\u200d\u200e\u202a\u202c\u2060\u2062"
    "\u2066\u2069\u206f\u3164\ufe0f\ufeff\uffa0\ufff9\U0001d173\U000e0020\U000e0100\U000e0fff"
)


def broken(mark):
    return " ".join(w[:2] + mark + w[2:] if len(w) > 3 else w for w in PLAIN.split())


def keys(text):
    return split_words(text).keys.tolist()


def test_the_invisible_characters_are_those_that_unicode_says():
    regex = pytest.importorskip("regex")
    ignorable = regex.compile(r"\p{Default_Ignorable_Code_Point}")
    for character in map(chr, [*range(0x20000), *range(0xE0000, 0xE2000), sys.maxunicode]):
        expected = ignorable.match(character) or unicodedata.category(character) == "Cf"
        assert is_invisible(character) == bool(expected), ascii(character)


@pytest.mark.parametrize("mark", [*MARKS, "\u200a", "\u2009", "\u202f"], ids=ascii)
def test_broken_words_are_the_same_words_to_reuse_and_to_style(mark):
    text = broken(mark)
    assert as_displayed(text) == text
    assert keys(text) == keys(PLAIN)
    assert undo_disguises(text) == PLAIN
    found = find_disguises(text)
    assert len(found) > 20
    assert (found[0].span.of(text), found[0].plain) == (f"fe{mark}rry", "ferry")


@given(st.lists(st.tuples(st.integers(0, len(PLAIN)), st.sampled_from(MARKS)), max_size=40))
def test_invisible_characters_anywhere_change_no_token(insertions):
    text = PLAIN
    for at, mark in sorted(insertions, reverse=True):
        text = text[:at] + mark + text[at:]
    assert keys(text) == keys(PLAIN)
    assert level(text) == PLAIN
    assert read_tokens([text]).forms == read_tokens([PLAIN]).forms


@pytest.mark.parametrize("gap", ["\u3164", "\uffa0", "\u2009", "\u200a"], ids=ascii)
def test_a_gap_that_stands_for_every_space_divides_words(gap):
    text = PLAIN.replace(" ", gap)
    assert keys(as_displayed(text)) == keys(text) == keys(PLAIN)
    assert level(undo_disguises(text)) == PLAIN
    assert bool(find_disguises(text)) == is_invisible(gap)


@pytest.mark.parametrize(
    "text",
    [
        broken("\u200a\u200b"),
        broken("\u2060\u200a"),
        broken("\u200a").replace(" ", "\u2009\u2009"),
        broken("\u200a").replace(" ", "\u3164"),
        "\u202e" + PLAIN[::-1].replace(" ", " " + "\u200f" * 9),
    ],
    ids=["thin first", "thin last", "thin between", "filler between", "override with marks"],
)
def test_two_disguises_together_hide_no_more_than_one(text):
    assert keys(as_displayed(text)) == keys(PLAIN)
    assert find_disguises(as_displayed(text))


@pytest.mark.parametrize("accent", "\u0323\u1ab2\u1dc2\u20d2\ufe20", ids=ascii)
def test_an_accent_from_any_block_breaks_no_word(accent):
    assert keys(broken(accent)) == keys(PLAIN)


def test_a_typesetters_thin_spaces_are_spaces():
    text = "World\u202fWar\u202fII, 5\u2009km of sin\u2009x and arctan\u2009y cost\u202f!"
    assert as_displayed(text) == " ".join(text.split())
    assert keys(text) == keys(" ".join(text.split()))


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("It \u202eyrref eht saw\u202c again.", "It was the ferry again."),
        ("It \u202e.yrref eht saw", "It was the ferry."),
        ("\u202e(e\u0301fac eht) ni\u202c", "in (the café)"),
        ("\u202eni \u202d1874\u202c ecnis\u202c", "since 1874 in"),
        ("\u202eeno\n\u202eowt", "one two"),
        ("fe\u202eyrr\u202c boat", "ferry boat"),
    ],
)
def test_an_override_is_read_as_it_is_shown_and_reported(stored, shown):
    read = as_displayed(stored)
    assert without_invisible(read) == shown
    assert as_displayed(read) == read
    assert "reversed" in {each.kind for each in find_disguises(read)}


@given(st.text("ab א1(\u202a\u202c\u202d\u202e\u200a\u3164\n", max_size=30))
def test_reading_loses_no_letter(text):
    assert sorted(filter(str.isalnum, as_displayed(text))) == sorted(filter(str.isalnum, text))
    find_disguises(text)


HONEST = {
    "mathematics": "Let dρ/dt = −αx + κy, so that sinαx and cosαx bound Δxy, eiαt and ρgh in dνdx.",
    "science": "Both TNFα and NFκB rise, as do the α-helix, γ-rays, the μm scale and kΒT or Δt.",
    "a broken font": "dŚĞ ϮϬϭϲ ƐƚƵĚǇ ŽĨ ϲϳй ǁĂƐ ƌĞƉĞĂƚĞĚ͕ ĂŶĚϲ ǁŚǇ͏ŶŽƚ ŝŶϳ ϮϬϭϳ͏",
    "invisible times": "We take sin\u2061x, cos\u2061x and tan\u2061x, then m\u2062a\u2062x here.",
    "variables": "Here the 𝑖𝑛𝑐𝑜𝑚𝑒 of a house rises with its 𝑠𝑖𝑧𝑒 and falls with the 𝑝𝑟𝑖𝑐𝑒 of land.",
    "word joiners": "He waited\u2060—nobody came\u2060—and then\u2060 \u2060… he went\u2060—home.",
    "syllables": "The es-tu-ary was de-fend-ed by chil-dren of vil-la-ges.".replace("-", "\u00ad"),
    "ligatures": "Die Auf\u200clage der Kauf\u200cleute war trotz der Schilf\u200cinsel sehr hoch.",
    "emoji": "It❤\ufe0f and the family👨\u200d👩\u200d👧 from 🏴\U000e0067\U000e007f today.",
    "Persian": "من می\u200cخواهم کتاب\u200cها را به بچه\u200cها بدهم.",
    "Hindi": "यह क्\u200dष और क्\u200cष का उदाहरण है।",
    "Hebrew": "הוא אמר \u200eWindows\u200e ואז \u202aLinux\u202c \u202eשלום עולם\u202c\u200f.",
    "marks around words": "\u202dThe\u202c \u202dferry\u202c sails\u200b every\u200b hour\u200b.",
    "an address": "See https://exam\u200bple.org/some\u200bthing/long\u200ber/than\u200bthis now.",
}  # fmt: skip


@pytest.mark.parametrize("kind", HONEST)
def test_honest_uses_are_no_disguise(kind):
    assert find_disguises(HONEST[kind]) == []
    assert find_disguises(as_displayed(" ".join([PLAIN, *[HONEST[kind]] * 3, PLAIN]))) == []


def test_one_stray_character_in_an_essay_is_no_disguise():
    text = PLAIN.replace("estuary", "est\u200buary").replace("school", "schоol")
    assert find_disguises(text) == []
    assert undo_disguises(text) == PLAIN
