import pytest

from handshift.readers.layout.drafts import Draft
from handshift.readers.layout.roles import assign_roles

PROSE = (
    "The council should pay for the new library, because a town that reads can govern itself. " * 3
)


@pytest.mark.parametrize(
    ("text", "look", "role"),
    [
        ("total = sum(costs) / years", {"monospace": True}, "code"),
        (
            "A library is a debt that the present owes to the future, and it must be paid.",
            {"indent": 36},
            "quotation",
        ),
        ("[1] The figures are those of the council's own report for that year.", {}, "note"),
    ],
)
def test_a_paragraph_with_no_style_gets_its_role_from_its_look(text, look, role):
    drafts = [Draft(PROSE), Draft(PROSE), Draft(text, **look), Draft(PROSE)]
    assign_roles(drafts)
    assert drafts[2].role == role


def test_the_title_under_a_bare_table_number_is_its_caption():
    drafts = [Draft(PROSE), Draft("Table 1", "caption"), Draft("Loans by year"), Draft(PROSE)]
    assign_roles(drafts)
    assert drafts[2].role == "caption"
