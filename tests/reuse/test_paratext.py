"""Every word is searched, and a role excuses only what is of its kind."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift import find_reuse
from handshift.reuse.paratext import ROLES
from handshift.text.document import Block, Document
from tests.fixtures.paratext import LICENCE, REFERENCES

ENTRIES = [Block(each, "reference") for each in REFERENCES.splitlines()]


def document(*blocks, file=None):
    return Document.from_blocks((Block(b) if isinstance(b, str) else b for b in blocks), file)


def count(*texts):
    return sum(len(re.findall(r"\w+", each)) for each in texts)


def lines(text, words, form="{}"):
    cut = text.split()
    return [form.format(" ".join(cut[at : at + words]), at) for at in range(0, len(cut), words)]


DRESSES = {
    "as it is": lambda text: [text],
    "a year on each line": lambda text: lines(text, 7, "{} (2019)."),
    "capitals and pages": lambda text: lines(text.title(), 5, "{} ..... {}"),
    "whole entries": lambda text: lines(text, 14, "Author, A. (2019). {}. Notes, 4({}), 1-9."),
    "addresses": lambda text: lines(text, 20, "{}. https://example.org/{}"),
    "a licence's words": lambda text: lines(text, 20, "Copyright: {} under licence."),
}


@pytest.mark.parametrize("role", sorted(ROLES))
@pytest.mark.parametrize("dress", DRESSES)
def test_prose_counts_whatever_it_is_dressed_as(texts, role, dress):
    copied = " ".join(texts.paragraphs[1:3])
    dressed = document(texts.host, *(Block(each, role) for each in DRESSES[dress](copied)))
    plain = document(*texts.paragraphs)
    found = find_reuse(dressed, [plain])
    assert found.reused_share > 0.8 * count(copied) / count(texts.host, copied)
    assert find_reuse(plain, [dressed]).reused_share > 0.8 * count(copied) / count(texts.source)


@pytest.mark.parametrize("role", sorted(ROLES))
@pytest.mark.parametrize("dress", ["as it is", "a year on each line"])
def test_prose_counts_when_both_have_dressed_it(texts, role, dress):
    hidden = [Block(each, role) for each in DRESSES[dress](texts.paragraphs[1])]
    found = find_reuse(document(texts.host, *hidden), [document(texts.paragraphs[3], *hidden)])
    words = count(*(each.text for each in hidden))
    assert found.reused_share == pytest.approx(words / (words + count(texts.host)), abs=0.03)


def test_what_honest_documents_share_is_named_and_does_not_count(texts, paratext):
    role, shared = paratext
    blocks = [Block(each, role) for each in shared]
    essay, other = document(texts.host, *blocks), document(*texts.paragraphs, *blocks, file="b.txt")
    found = find_reuse(essay, [other])
    assert (found.passages, found.reused_share) == ((), 0)
    (excused,) = found.excused
    assert (excused.role, excused.words, excused.matched_files) == (
        role,
        count(*shared),
        ("b.txt",),
    )
    assert excused.spans[0].start == len(texts.host) + 2
    assert len(find_reuse(essay, [other], everything=True).passages) == 1


def test_a_list_that_only_one_reader_recognised_does_not_count(texts):
    listed = document(texts.host, *ENTRIES)
    missed = document(*texts.paragraphs, *REFERENCES.splitlines())
    for essay, other in ((listed, missed), (missed, listed)):
        assert find_reuse(essay, [other]).passages == ()


def test_naming_a_work_that_another_lists_is_no_reuse(texts):
    title = ENTRIES[0].text.split(". ")[2]
    essay = document(f"{texts.host} I also read a paper called {title}, and liked it.")
    assert find_reuse(essay, [document(*ENTRIES)], everything=True).passages
    assert not find_reuse(essay, [document(*ENTRIES)]).passages


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_copy_is_counted_without_the_references_that_came_with_it(texts, place):
    copied = texts.paragraphs[1:3]
    both = [*copied[:place], *ENTRIES, *copied[place:]]
    found = find_reuse(document(texts.host, *both), [document(*both)])
    assert found.reused_share == pytest.approx(count(*copied) / count(texts.host, *copied))
    assert {each.kind for each in found.passages} == {"verbatim"}


@pytest.mark.parametrize(("role", "around"), [("reference", REFERENCES), ("boilerplate", LICENCE)])
def test_prose_is_found_amid_what_is_of_the_kind(texts, role, around):
    true = around.splitlines()
    blocks = (Block(each, role) for each in (true[0], texts.paragraphs[1], *true[1:]))
    found = find_reuse(document(texts.host, *blocks), [document(*texts.paragraphs)])
    assert [each.source_text for each in found.passages] == [texts.paragraphs[1]]
    words = count(texts.paragraphs[1])
    assert found.reused_share == pytest.approx(words / (words + count(texts.host)))


@given(st.data())
def test_no_choice_of_roles_lowers_the_share_of_copied_prose(texts, data):
    pieces = lines(texts.paragraphs[1], data.draw(st.integers(3, 40)))
    roles = st.sampled_from(["body", *sorted(ROLES)])
    essay = document(texts.host, *(Block(each, data.draw(roles)) for each in pieces))
    words = count(texts.paragraphs[1])
    share = find_reuse(essay, [document(*texts.paragraphs)], reworded=False).reused_share
    assert share == pytest.approx(words / (words + count(texts.host)))
