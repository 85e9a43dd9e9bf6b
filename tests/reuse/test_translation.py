from importlib.util import find_spec

import pytest

from handshift import align, compare

pytestmark = pytest.mark.skipif(
    not find_spec("sentence_transformers"), reason="the multilingual extra is not installed"
)

GERMAN = (
    "Die Wärter dienten sechs Wochen am Stück und durften ihre Familien nicht mitbringen. "
    "Sie stutzten alle vier Stunden die Dochte, polierten die große Linse mit Leder und trugen "
    "jedes vorbeifahrende Schiff in ein Buch ein."
)


def test_a_translation_is_found_beside_a_copy_and_has_no_word_measures(texts):
    suspicious = texts.around(GERMAN) + "\n\n" + texts.paragraphs[3]
    translated, copied = align(texts.source, suspicious, across_languages=True)
    assert (translated.kind, translated.reused.of(suspicious)) == ("translated", GERMAN)
    assert translated.source_text == texts.paragraphs[1].partition(" When")[0]
    assert (copied.kind, copied.source_text) == ("verbatim", texts.paragraphs[3])
    found = translated.comparison
    assert [edit.kind for edit in found.edits] == ["replace", "replace"]
    assert found.similarity > 0.7
    assert {found.altered_share, found.altered_label, found.operations, found.ngram_shares} == {
        None
    }


def test_untranslated_sentences_are_deleted(texts):
    edits = compare(texts.paragraphs[1], GERMAN, across_languages=True).edits
    assert [edit.kind for edit in edits] == ["replace", "replace", "delete"]


def test_empty_texts_give_nothing():
    assert align("", GERMAN, across_languages=True) == []
    assert compare("", "", across_languages=True).edits == ()


@pytest.mark.parametrize("language", ["urd", "cmn_hans"])
def test_the_declarations_last_articles_are_found_at_its_end_and_nowhere_else(
    research_data, language
):
    folder = research_data.unpacked("reuse/passages") / "udhr"
    english, source = ((folder / f"{name}.txt").read_text("utf-8") for name in ("eng", language))
    ending = english[english.index("Article 26") :]
    passages = align(source, ending, across_languages=True)
    assert sum(passage.reused.length for passage in passages) > 0.8 * len(ending)
    assert all(passage.source.start > 0.75 * len(source) for passage in passages)
    # Article 14, short of the middle, really does share a clause with Article 29.
    assert align(source[: len(source) // 3], ending, across_languages=True) == []
