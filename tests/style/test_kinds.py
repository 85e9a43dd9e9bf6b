"""A flag never rests on a kind of paragraph. A stand-in method marks those that say "zebra"."""

import numpy as np
import pytest

from handshift.style.analysis import analyse
from handshift.style.segment.method import Grouping, Method
from handshift.style.settings import Settings
from handshift.text.document import Block, Document

PLAIN = (
    "The council should pay for the new library, because a town that reads is a town that can "
    "govern itself, and the cost is small beside that of the roads which it repairs every year."
)
ODD = f"{PLAIN} Even a zebra can see it."
STORY = "When I was nine I walked there with my aunt, and I borrowed a book that had a zebra on it."


def mark_zebras(prose, settings):
    labels = np.array(["zebra" in text for text in prose.typed], np.intp)
    chance = 0.9 if labels.any() else 0.2
    labels *= settings.author_count != 1
    return Grouping(labels, np.eye(len(labels)), np.full(len(labels), 0.8), chance, 0.05)


def result(*blocks, excuses=True, **settings):
    document = Document.from_blocks(Block(b) if isinstance(b, str) else b for b in blocks)
    method = Method(lambda prose: prose, mark_zebras, excuses_kinds=excuses)
    return analyse(document, Settings(**settings), method)


def heading(text):
    return Block(text, "heading")


BODY = [PLAIN] * 3
EXCUSED = {
    "an abstract": [heading("Abstract"), ODD, ODD, heading("1 Introduction"), *BODY, *BODY],
    "a methods section": [*BODY, heading("2. Methods"), ODD, ODD, heading("Results"), *BODY],
    "a conclusion": [*BODY, *BODY, f"In conclusion, {ODD}", ODD],
    "a list": [*BODY, f"{PLAIN} We need these:", "A zebra for the door.", "- A zebra.", *BODY],
    "a personal anecdote": [*BODY, STORY, STORY, *BODY],
    "the opening paragraph": [ODD, *BODY, *BODY],
}


@pytest.mark.parametrize("kind", EXCUSED)
def test_a_flag_on_one_kind_of_paragraph_is_withdrawn(kind):
    assert result(*EXCUSED[kind], excuses=False).verdict == "several-authors"
    found = result(*EXCUSED[kind])
    assert (found.verdict, found.probability) == ("one-author", 0.2)
    assert found.notes == (
        f"Only {kind} read differently, which is usual for one writer and does not count.",
    )


@pytest.mark.parametrize(
    "blocks",
    [
        [*BODY, ODD, ODD, *BODY],
        [*BODY, heading("Methods of taxing land"), ODD, ODD, heading("Results"), *BODY],
        [*BODY, heading("Methods"), PLAIN, heading("Results"), ODD, ODD, *BODY],
        [*BODY, *BODY, ODD, ODD],
        [*BODY, ODD, heading("Methods"), ODD, ODD, heading("Results"), *BODY],
    ],
    ids=["middle", "another heading", "after methods", "last two", "holds without them"],
)
def test_a_flag_on_ordinary_paragraphs_stands(blocks):
    found = result(*blocks)
    assert (found.verdict, found.notes) == ("several-authors", ())


def test_a_story_among_memories_is_no_anecdote():
    memory = "I think my town is kind to me, and I say so whenever my friends ask me about it. " * 2
    assert result(*[memory] * 3, STORY, STORY, *[memory] * 3).verdict == "several-authors"


def test_a_split_that_the_user_asked_for_is_kept_but_a_withdrawn_flag_does_not_back_it():
    found = result(*EXCUSED["a conclusion"], expect="several")
    assert (found.verdict, found.probability) == ("several-authors", None)
    assert found.notes[0].startswith("Only a conclusion read differently")
    assert found.notes[-1] == "By style alone, no second hand was found."
    assert result(*BODY, ODD, ODD, *BODY, expect="several").probability == 0.9


def test_a_withdrawn_flag_is_not_held_against_a_count_of_one():
    found = result(*EXCUSED["a conclusion"], author_count=1)
    assert (found.verdict, found.probability) == ("one-author", 0.2)
