import re

import pytest

from handshift import find_reuse
from handshift.text.document import Block, Document


def document(*blocks, file=None):
    return Document.from_blocks((Block(b) if isinstance(b, str) else b for b in blocks), file)


def share_of(part, whole):
    return pytest.approx(len(re.findall(r"\w+", part)) / len(re.findall(r"\w+", whole.text)))


@pytest.fixture
def source(texts):
    return document(*texts.paragraphs, file="lighthouse.txt")


def test_words_that_two_sources_share_count_once(texts, source):
    essay = document(texts.host, texts.paragraphs[1])
    found = find_reuse(essay, [source, document(texts.paragraphs[1], file="copy.txt")])
    assert [passage.matched_file for passage in found.passages] == ["copy.txt", "lighthouse.txt"]
    assert found.reused_share == share_of(texts.paragraphs[1], essay)


@pytest.mark.parametrize(
    "quote",
    [
        lambda text: [f'One history says, "{text}" I believe it.'],
        lambda text: [f"One history says, “{text}”"],
        lambda text: [Block(text, "quotation")],
        lambda text: [f"“{text[: text.index(' When')]}", f"“{text[text.index('When') :]}”"],
    ],
)
def test_a_quotation_is_listed_and_kept_out_of_the_reused_share(texts, source, quote):
    essay = document(texts.host, *quote(texts.paragraphs[1]))
    found = find_reuse(essay, [source])
    assert [passage.quoted for passage in found.passages] == [True]
    assert (found.reused_share, found.quoted_share) == (0, share_of(texts.paragraphs[1], essay))


def test_a_quotation_does_not_excuse_the_copy_that_follows_it(texts, source):
    essay = document(texts.host, f'"{texts.paragraphs[1]}"', texts.paragraphs[2])
    found = find_reuse(essay, [source])
    assert [(passage.quoted, passage.source_text) for passage in found.passages] == [
        (True, texts.paragraphs[1]),
        (False, texts.paragraphs[2]),
    ]
    assert found.reused_share == share_of(texts.paragraphs[2], essay)


def test_speech_that_was_copied_with_its_marks_is_not_a_quotation(texts):
    story = f'{texts.paragraphs[0]} The old man said, "{texts.paragraphs[2]}"'
    found = find_reuse(document(story), [document(story)])
    assert (found.reused_share, found.quoted_share) == (1, 0)


def test_two_writers_who_quote_the_same_words_have_both_quoted(texts):
    one = document(f'As the author says, "{texts.paragraphs[1]}"')
    other = document(texts.host, f'A book on the subject says, "{texts.paragraphs[1]}"')
    for essay, classmate in ((one, other), (other, one)):
        assert [passage.quoted for passage in find_reuse(essay, [classmate]).passages] == [True]


def test_disguises_are_reported_even_without_a_match(source):
    found = find_reuse(document("My оwn wоrds."), [source])
    assert [each.plain for each in found.disguises] == ["own", "words"]
