"""Chapters, acts and scenes in plain text, and the speakers and directions of a play."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.reading.essays import body_of, written
from handshift import read
from handshift.readers import read_text

BODY = body_of(written("bees"))
PROSE = "\n\n".join(BODY[:4])


def book(*headings):
    return read_text("".join(f"{heading}\n\n{PROSE}\n\n" for heading in headings))


def outline(document):
    return [(section.kind, section.title, section.level) for section in document.sections]


@pytest.mark.parametrize(
    "headings",
    [
        ("CHAPTER I.", "CHAPTER II.", "CHAPTER III."),
        ("Chapter One", "Chapter Two", "Chapter Twenty-One"),
        ("Erstes Kapitel", "Zweites Kapitel", "Drittes Kapitel"),
        ("Chapitre premier", "Chapitre II", "Chapitre III"),
        ("Глава первая", "Глава вторая", "Глава третья"),
        ("Rozdział 1", "Rozdział 2", "Rozdział 3"),
    ],
)
def test_chapters_are_found_by_their_wording(headings):
    document = book(*headings)
    assert outline(document) == [("chapter", heading, 1) for heading in headings]
    assert [each.text for each in document.body] == BODY[:4] * 3


def test_parts_hold_chapters_and_breaks_divide_them():
    document = book("BOOK I\n\nCHAPTER I\n\nTHE HIVE", "* * *", "BOOK II\n\nCHAPTER I")
    assert outline(document) == [
        ("part", "BOOK I", 1), ("chapter", "CHAPTER I THE HIVE", 2), ("passage", "", 3),
        ("passage", "", 3), ("part", "BOOK II", 1), ("chapter", "CHAPTER I", 2),
    ]  # fmt: skip


def test_a_table_of_contents_opens_no_chapters():
    document = book(
        "CONTENTS\n\nChapter 1\n\nChapter 2\n\nChapter 3\n\nChapter 1", "Chapter 2", "Chapter 3"
    )
    assert [each.role for each in document.paragraphs[:5]] == ["contents"] * 4 + ["heading"]
    assert len(document.chapters) == 3


def test_a_sentence_about_a_chapter_is_prose():
    assert not book("Chapter 1 describes the hive.", "Chapter 2 gives the method.").sections


HEADINGS = ["PART I", "Chapter 1", "Chapter 2", "ACT II", "Scene 3", "* * *", "Epilogue", "IV."]


@given(st.lists(st.sampled_from([*HEADINGS, BODY[0], BODY[1]]), max_size=14))
def test_sections_nest_and_hold_whole_paragraphs(blocks):
    document = read_text("\n\n".join(blocks))
    for section in document.sections:
        assert section.start in {each.start for each in document.paragraphs}
        assert section.end in {each.end for each in document.paragraphs}
    for one, two in pairwise(document.sections):
        assert two.start > one.end or (one.start <= two.start and two.end <= one.end)


SPEECHES = [("Queen", "We wait for the sun."), ("Drone", "And so do we")] * 4


@pytest.mark.parametrize("form", ["{0}. {1}", "{0}: {1}", "{0}.\n{1}", "{0}\n{1}", "_{0}._ {1}"])
@pytest.mark.parametrize("case", [str.upper, str.title])
def test_speakers_are_parted_from_their_speeches(form, case):
    speeches = "\n\n".join(form.format(case(name), speech) for name, speech in SPEECHES)
    document = read_text(f"ACT I\n\nSCENE I\n\nEnter the Queen.\n\n{speeches}\n\n[Exeunt.")
    turns = [pair for n, s in SPEECHES for pair in (("speaker", case(n)), ("body", s))]
    assert [(each.role, each.text) for each in document.paragraphs[2:]] == [
        ("stage", "Enter the Queen."), *turns, ("stage", "[Exeunt."),
    ]  # fmt: skip
    assert outline(document) == [("act", "ACT I", 1), ("scene", "SCENE I", 2)]


def test_a_direction_inside_a_speech_follows_it():
    document = read_text("QUEEN. We wait. [She sits.] We rest.\n\nDRONE. So do we.\n\n" * 4)
    assert [each.text for each in document.paragraphs[:3]] == [
        "QUEEN", "We wait. We rest.", "[She sits.]",
    ]  # fmt: skip


def test_an_essay_that_quotes_a_few_speeches_is_no_play():
    document = read_text(f"{PROSE}\n\n" + "QUEEN: We wait.\n\nDRONE: So do we.\n\n" * 3 + PROSE)
    assert "speaker" not in {each.role for each in document.paragraphs}


@pytest.mark.parametrize(("name", "count"), [("whole-family", 12), ("two-noble-kinsmen", 24)])
def test_real_books(research_data, name, count):
    path = next(research_data.unpacked("long/collaborations").rglob(f"{name}.txt"))
    assert len(read(path).chapters) == count
