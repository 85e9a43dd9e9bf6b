import pytest

from handshift import find_reuse
from handshift.readers import read_text

TAKEN = (
    "The only purpose for which power can be rightfully exercised over any member of a civilised "
    "community, against his will, is to prevent harm to others"
)
BEFORE = "Our village fair was moved last spring, and nobody asked the stallholders."


def credit(text, source=f"{TAKEN}."):
    (passage,) = find_reuse(read_text(f"{BEFORE} {text}"), [read_text(source)]).passages
    return passage.quoted, passage.cited


@pytest.mark.parametrize(
    "marks", ['""', "''", "“”", "‘’", "„“", "«»", "»«", "””", "‚‘", "‹›", "「」"]
)
def test_two_who_quote_with_one_lead_in_have_only_quoted(marks):
    text = f"The author argues that {marks[0]}{TAKEN}{marks[1]}."
    assert credit(text, f"Bells rang all day. {text}") == (True, False)


@pytest.mark.parametrize(
    ("form", "cited"),
    [
        ("{} (Mill, 1859, p. 13).", True),
        ("Mill (1859) says: {}.", True),
        ("{} (Mill 13).", True),
        ("{} [4].", True),
        ("{}.³ Then it rained.", True),
        ("{} (see Figure 2).", False),
        ("{}. The fair was older than that (Hardy, 1886).", False),
        ("After the war (1918) we learnt: {}.", False),
    ],
)
def test_a_citation_goes_with_a_passage_only_in_its_own_sentence(form, cited):
    assert credit(form.format(TAKEN)) == (False, cited)


def test_a_citation_that_was_copied_too_credits_nothing():
    assert credit(f"{TAKEN} (Mill, 1859).", f"{TAKEN} (Mill, 1859).") == (False, False)
