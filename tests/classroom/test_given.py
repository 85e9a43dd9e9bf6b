import numpy as np
import pytest

from handshift.classroom.given import assumed_phrases, given_spans, phrases_of, with_given_roles
from handshift.text.document import Block, Document
from handshift.text.words import split_words

PROMPT = "Explain how the custom came about and whom it serves, and say whether we need it today"


def own(number):
    return " ".join(f"w{number}x{place}" for place in range(30))


def given_in(text, essays=(), templates=()):
    assumed = assumed_phrases(lambda: ([Document.from_blocks([Block(essay)])] for essay in essays))
    spans = given_spans(split_words(text), np.union1d(assumed, phrases_of(templates)))
    return [span.of(text) for span in spans]


@pytest.mark.parametrize(
    ("holders", "size", "is_given"),
    [(2, 2, False), (2, 3, False), (3, 3, True), (3, 5, False), (4, 5, True), (5, 10, False),
     (6, 10, True)],
)  # fmt: skip
def test_text_is_given_when_most_of_a_class_has_it_and_not_when_a_few_do(holders, size, is_given):
    essays = [
        f"{own(n)} {own(n + 50)}. {PROMPT if n < holders else ''}. {own(n)}" for n in range(size)
    ]
    assert given_in(essays[0], essays) == [PROMPT] * is_given


@pytest.mark.parametrize("opens", [True, False])
def test_a_paragraph_that_everyone_copied_is_not_given(opens):
    copied = " ".join(
        ["The river ran under the old bridge and past the mill, as it always had."] * 5
    )
    parts = [[copied, own(n), own(n + 50)] for n in range(6)]
    essays = ["\n\n".join(each if opens else each[::-1]) for each in parts]
    assert given_in(essays[0], essays) == []


def test_essays_that_hold_nothing_else_are_copies():
    assert given_in(PROMPT, [PROMPT] * 6) == []


def test_an_assignment_that_only_two_students_pasted_is_given():
    essays = [f"{f'Prompt: {PROMPT}.' * (n < 2)} {own(n)}" for n in range(10)]
    assert given_in(essays[0], essays) == [f"Prompt: {PROMPT}"]


def test_one_essay_repeating_itself_is_not_a_majority():
    essays = [f"{PROMPT}. " * 9, *map(own, range(5))]
    assert given_in(essays[0], essays) == []


def test_a_template_is_found_as_a_student_retypes_it():
    retyped = PROMPT.upper().replace("WHOM", "WHO").replace(",", "")
    assert given_in(f"{own(1)}\n\n{retyped}\n\n{own(2)}", templates=[PROMPT]) == [retyped]


def test_a_short_echo_of_the_template_is_the_students_own():
    assert given_in(f"{own(1)} how the custom came about {own(2)}", templates=[PROMPT]) == []


def test_only_paragraphs_that_are_mostly_given_leave_the_style_analysis():
    document = Document.from_blocks([Block(f"Task: {PROMPT}"), Block(f"{PROMPT} {own(1)}")])
    spans = given_spans(split_words(document.text), phrases_of([PROMPT]))
    assert [each.role for each in with_given_roles(document, spans).paragraphs] == ["given", "body"]
