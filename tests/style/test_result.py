"""The cautions that go with a style flag."""

from dataclasses import replace

import pytest

from handshift.report.authors.record import authors_record
from handshift.report.authors.verdict import verdict_details
from handshift.style.result import AttributedParagraph, Authorship, Group
from handshift.text.document import Block, Document

# The page on which each paragraph starts, and its author. The second hand runs on to page 4.
PLACES = [(1, 1), (2, 1), (3, 2), (4, 1), (5, 1)]


def flagged(doubtful_pages):
    document = Document.from_blocks(Block("Some words.", page=page) for page, _ in PLACES)
    paragraphs = tuple(
        AttributedParagraph(each.text, each.start, each.end, page, "body", author, 0.9, 0)
        for each, (page, author) in zip(document.paragraphs, PLACES, strict=True)
    )
    document = replace(document, doubtful_pages=doubtful_pages)
    groups = (Group(1, 8, ()), Group(2, 2, ()))
    return Authorship(
        document, "learned", "any", "", "several-authors", None, 0.9, 0.05, paragraphs, groups, ()
    )


@pytest.mark.parametrize(
    ("doubtful", "expected"), [((), []), ((1, 2, 5), []), ((1, 3), [3]), ((3, 4, 5), [3, 4])]
)
def test_only_the_pages_of_the_second_hand_count(doubtful, expected):
    result = flagged(doubtful)
    assert authors_record(result)["flagged_doubtful_pages"] == expected
    assert ("falls on page 3" in verdict_details(result)[-1]) == bool(expected)


def test_there_is_no_such_caution_without_a_flag():
    assert replace(flagged((3,)), verdict="one-author").flagged_doubtful_pages == ()


def test_an_essays_flag_warns_that_a_change_of_subject_can_earn_one():
    essay, warning = replace(flagged(()), miss_rate=0.6), "when the writer changes subject"
    assert warning in verdict_details(essay)[-1]
    assert warning not in " ".join(verdict_details(replace(essay, verdict="one-author")))
