import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import handshift


def changes(old, new):
    edits = handshift.compare(old, new).surface_edits
    return [
        (e.source.of(old) if e.source else "", e.reused.of(new) if e.reused else "") for e in edits
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("The fare was $5 in all.", "The fare was £5 in all.", [("$", "£")]),
        ("Prices moved by -5% then.", "Prices moved by +5% then.", [("-", "+")]),
        ("-5 was the low.", "5 was the low.", [("-", "")]),
        (
            "Let us eat, Grandma.",
            "Let us eat grandma!",
            [(",", ""), ("Grandma", "grandma"), (".", "!")],
        ),
        ("It weighs 1.500 tons.", "It weighs 1,500 tons.", [(".", ",")]),
        ("The fare was $5 in all.", "The fare was just about £5 in all.", [("$", "£")]),
        ("It rose 5% in May.", "It rose 5 whole points in May.", [("%", "")]),
        ("It holds 10² litres.", "It holds 102 litres.", [("10²", "102")]),
        ("The old dog slept.", "The old dog slept all day.", []),
        ('He said "no" -- twice.', "He said  “no”—twice.", []),
        ("", "", []),
        ("?", "!", [("?", "!")]),
    ],
)
def test_capitals_punctuation_and_symbols_are_marked(old, new, expected):
    assert changes(old, new) == expected


def test_no_measure_counts_them():
    result = handshift.compare("The fare was $5, he said.", "the fare was £5 he said!")
    assert (result.altered_share, len(result.surface_edits)) == (0, 4)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([" ", ", ", "; ", " $", "% ", " +", ". "]), min_size=12, max_size=12)
)
def test_each_changed_gap_is_one_change(gaps):
    words = ["one", "ferry", "left", "before", "dawn", "with", "nobody"]
    old, new = ("".join(map(str.__add__, words, [*each, ""])) for each in (gaps[:6], gaps[6:]))
    pairs = zip(gaps[:6], gaps[6:], strict=True)
    assert changes(old, new) == [(a.strip(), b.strip()) for a, b in pairs if a != b]
