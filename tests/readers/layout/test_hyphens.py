import pytest

from handshift.readers.layout.hyphens import LineJoiner

HYPHENATING = ["a thor-", "oughly sin-", "gle pat-", "tern"]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["house-", "holders"], "householders"),
        (["court-", "ing"], "courting"),
        (["well-", "known"], "well-known"),
        (["long-", "term"], "long-term"),
        (["anti-", "French"], "anti-French"),
        (["pre-", "and post-war"], "pre- and post-war"),
        (["1840–", "1870"], "1840–1870"),
        (["worse—", "an eye"], "worse—an eye"),
        (["worse", "—an eye"], "worse—an eye"),
        (["worse –", "an eye"], "worse – an eye"),
        (["worse", "-- an eye"], "worse -- an eye"),
        (["zib\xad", "ble"], "zibble"),
    ],
)
def test_line_ends_in_a_document_that_breaks_words(lines, joined):
    assert LineJoiner(HYPHENATING + lines).join(lines) == joined


def test_the_documents_own_spelling_decides():
    lines = ["note-", "book"]
    assert LineJoiner([*HYPHENATING, "her note-book", *lines]).join(lines) == "note-book"
    assert LineJoiner([*HYPHENATING, "her notebook", *lines]).join(lines) == "notebook"


def test_a_document_that_breaks_no_words_keeps_its_hyphens():
    lines = ["non-", "existent decision-", "making"]
    assert LineJoiner(lines).join(lines) == "non-existent decision-making"
