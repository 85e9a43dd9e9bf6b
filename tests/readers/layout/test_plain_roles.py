"""Roles from wording, format and neighbours. None of this prose is in the training data."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reading.essays import body_of, written
from handshift.readers import read_text
from handshift.readers.layout import roles
from handshift.readers.layout.drafts import Draft
from handshift.readers.layout.evidence import ROLES
from handshift.readers.layout.roles import assign_roles

ESSAYS = body_of(written("bees")) + body_of(written("ferry"))
PROSE = [text for text in ESSAYS if len(text) > 250 and text.endswith(".")]
PASSAGE = PROSE[-1]


def among_prose(*drafts):
    """The roles of these drafts in the middle of an essay, all of which must stay in the body."""
    around = [Draft(text, size=12) for text in PROSE[:5]]
    assign_roles([*around[:3], *drafts, *around[3:]])
    assert [each.role for each in around] == [None] * 5
    return [each.role for each in drafts]


@pytest.mark.parametrize(
    ("text", "look", "role"),
    [
        ("total = sum(costs) / years", {"monospace": True}, "code"),
        ("tar -xzf loans.tgz --directory /tmp/loans", {}, "code"),
        ("[1] The figures are those of the council's own report for that year.", {}, "note"),
        (PASSAGE, {"indent": 36}, "quotation"),
        (PASSAGE, {"indent": 36, "narrowed": False}, "quotation"),
        (PASSAGE, {"indent": 18, "narrowed": True}, "quotation"),
        (PASSAGE, {"indent": 18, "narrowed": False}, None),
        # It looks just like a paragraph whose first line is indented.
        ("So the library pays for itself within ten years.", {"indent": 36}, None),
        (
            "2) A town has one library. Should it build another? Give two reasons, and say which "
            "of them you find the stronger.",
            {"bold": True},
            "heading",
        ),
    ],
)
def test_a_paragraph_with_no_style_gets_its_role_from_its_look(text, look, role):
    assert among_prose(Draft(text, size=12, **look)) == [role]


@pytest.mark.parametrize("claim", ["reference", "contents", "table", "code", "heading", "title"])
def test_running_prose_is_body_whatever_is_claimed(claim):
    assert among_prose(*(Draft(text, claim, size=12) for text in PROSE[5:7])) == [None, None]


def test_prose_under_a_heading_for_references_is_body():
    drafts = [Draft("References", "heading"), *(Draft(text) for text in PROSE[5:7])]
    assert among_prose(*drafts) == ["heading", None, None]


@pytest.mark.parametrize("claim", ["quotation", "note"])
def test_a_quotation_or_a_note_is_prose_and_keeps_its_role(claim):
    assert among_prose(Draft(PASSAGE, claim)) == [claim]


def test_a_subsection_that_is_set_in_with_its_heading_is_body():
    heading = Draft("2.1 The second queue", indent=24, bold=True, size=12)
    drafts = [Draft(text, indent=24, size=12) for text in PROSE[5:7]]
    assert among_prose(heading, *drafts) == ["heading", None, None]


def test_entries_are_references_under_any_heading():
    entries = [block.text for block in written("bees") if block.role == "reference"]
    document = read_text("\n\n".join([*PROSE[:4], "What I Read", *entries]))
    assert [each.role for each in document.paragraphs[4:]] == ["heading", *["reference"] * 4]


def test_laws_under_a_heading_for_references_are_references():
    laws = [
        "Regulation 1107/2009 of the European Parliament and of the Council of 21 October 2009 "
        "concerning the placing of plant protection products on the market and repealing Council "
        "Directives 79/117/EEC and 91/414/EEC.",
        "Council Directive 2001/110/EC of 20 December 2001 relating to honey.",
    ]
    document = read_text("\n\n".join([*PROSE[:4], "References", *laws]))
    assert [each.role for each in document.paragraphs[4:]] == ["heading", "reference", "reference"]


@pytest.mark.parametrize("label", ["1.", "a)", "Q1.", "Question 1:"])
def test_a_numbered_answer_is_not_silently_taken_for_a_heading(label):
    for first in PROSE:
        document = read_text("\n\n".join([f"{label} {first}", *PROSE[:3]]))
        assert len(document.body) == 4 or document.doubtful_roles == (0,)


@pytest.mark.parametrize("claim", ["body", "table"])
def test_a_claim_on_all_the_prose_leaves_the_headings_alone(claim):
    drafts = [Draft(text, claim) for text in PROSE[:6]]
    drafts.insert(3, Draft("It was late, and we went home.", "heading"))
    drafts.insert(1, Draft("- IV -", "heading"))
    assign_roles(drafts)
    assert [each.text for each in drafts if each.role == "heading"] == [
        "- IV -",
        "It was late, and we went home.",
    ]


def test_the_title_under_a_bare_table_number_is_its_caption():
    assert among_prose(Draft("Table 1", "caption"), Draft("Loans by year")) == ["caption"] * 2


def test_the_labels_of_nested_lists_are_taken_off():
    items = ["The bees wait.", "They wait at the door.", "They wait inside.", "The bees dance."]
    labelled = map("{} {}".format, ("1.", "(a)", "(b)", "2."), items)
    document = read_text("\n\n".join([PROSE[0], *labelled, PROSE[1]]))
    assert [each.text for each in document.body] == [PROSE[0], *items, PROSE[1]]


@pytest.mark.parametrize("name", ["bees", "ferry"])
def test_an_ordinary_essay_has_no_doubtful_role(name):
    assert read_text("\n\n".join(body_of(written(name)))).doubtful_roles == ()


def test_only_a_weak_guess_about_prose_is_doubtful(monkeypatch):
    body = np.array([0.99, 0.6, 0.4, 0.01, 0.6])[:, None]
    odds = np.hstack([body, (1 - body) * (np.array(ROLES[1:]) == "quotation")])
    monkeypatch.setattr(roles, "_probabilities", lambda *_: odds)
    document = read_text("\n\n".join([*PROSE[:4], "So it goes."]))
    assert [each.role == "body" for each in document.paragraphs] == [True, True, False, False, True]
    assert document.doubtful_roles == (1, 2)


def test_a_long_text_is_read_alike_throughout():
    drafts = [Draft(PROSE[n % 5], indent=36 * (n % 100 == 11)) for n in range(1500)]
    assign_roles(drafts)
    assert [n for n, each in enumerate(drafts) if each.role] == list(range(11, 1500, 100))


@settings(max_examples=60, derandomize=True)
@given(
    st.lists(
        st.builds(
            Draft,
            st.text(min_size=1).map(str.strip).filter(bool),
            st.sampled_from([None, *ROLES]),
            indent=st.floats(),
            size=st.floats(min_value=0),
            bold=st.booleans(),
        ),
        max_size=8,
    )
)
def test_any_drafts_get_known_roles_and_lose_only_their_markers(drafts):
    texts = [draft.text for draft in drafts]
    assign_roles(drafts)
    assert {draft.role for draft in drafts} <= {None, "list", *ROLES}
    assert all(
        draft.text and text.endswith(draft.text) for text, draft in zip(texts, drafts, strict=True)
    )
