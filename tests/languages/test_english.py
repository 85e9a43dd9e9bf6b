from itertools import compress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.languages.english.lexicon import column, guess_syllables, web_counts, word_rows
from handshift.languages.english.tagger import tag, tag_numbers, tags_of_kept
from handshift.languages.english.tokens import TokenCoder, level, shape, tokenize
from handshift.text.quotations import citation_spans, quotation_spans


def test_typography_is_levelled():
    assert level("“It’s  ﬁne…”\u00a0—cafe\u0301\u200b") == '"It\'s fine..." --café'


@pytest.mark.parametrize(
    ("token", "expected"),
    [("word", "x"), ("Paris", "Xx"), ("I", "X"), ("iPod", "xXx"), ("3.14", "d.d"), ("b2b", "xdx")],
)
def test_shapes(token, expected):
    assert shape(token) == expected


def test_codes_are_right_past_the_number_of_tokens_that_are_remembered():
    numbers = [*range(100_005), 3, 100_004]
    coded = TokenCoder(lambda token: [len(token), int(token.replace(".", "0"))])
    assert coded(list(map(str, numbers))).tolist() == [[len(str(n)), n] for n in numbers]
    lengths = TokenCoder(lambda token: [len(token)])
    assert lengths(["700", "5"]).tolist() == [[3], [1]]
    assert coded(["5", "700"]).tolist() == [[1, 5], [3, 700]]


@pytest.mark.parametrize("seed", range(5))
def test_tagging_again_near_the_gaps_equals_tagging_again_in_full(seed):
    tokens = tokenize("The *old* ferry _left_ at dawn, and nobody saw it sink. " * 6)
    is_kept = np.random.default_rng(seed).random(len(tokens)) > 0.02 + seed / 10
    kept = list(compress(tokens, is_kept))
    assert tags_of_kept(kept, tag_numbers(tokens), is_kept).tolist() == tag_numbers(kept).tolist()


def test_clitics_abbreviations_and_numbers():
    tokens = tokenize("Mr. Ng can't pay U.S. dealers' $1,250.50 -- he's broke!!")
    assert [token.strip() for token in tokens] == [
        "Mr.", "Ng", "ca", "n't", "pay", "U.S.", "dealers", "'", "$", "1,250.50", "--", "he", "'s",
        "broke", "!!",
    ]  # fmt: skip


@given(st.text())
def test_tokens_spell_the_levelled_text(text):
    assert "".join(tokenize(level(text))) == level(text)


def test_tags_follow_the_context():
    assert tag(["They", "can", "book", "a", "room", "."]) == ["PRP", "MD", "VB", "DT", "NN", "."]
    assert tag(["She", "wrote", "a", "long", "book", "."]) == ["PRP", "VBD", "DT", "JJ", "NN", "."]
    assert tag([]) == []


def test_tags_do_not_depend_on_where_a_long_text_is_cut():
    sentence = ["The", "old", "man", "can", "book", "a", "room", "in", "Paris", ",", "too", "."]
    assert tag(sentence * 300)[12:-12] == tag(sentence * 3)[12:24] * 298


@pytest.mark.parametrize(
    ("word", "syllables"), [("glorped", 1), ("frabjous", 2), ("snorble", 2), ("blorkes", 1)]
)
def test_syllables_of_unknown_words(word, syllables):
    assert guess_syllables(word) == syllables


def test_the_word_table_lemmatises_and_scores_a_missing_word_zero():
    rows = word_rows(["jumping", "jurisprudence", "zzqqx"])
    assert column("dale_chall")[rows].tolist() == [1, 0, 0]
    assert not column("lsa")[rows[2]].any()
    assert (column("lsa")[rows[0]] ** 2).sum() == pytest.approx(1, abs=0.01)
    assert web_counts(["the"])[0] == pytest.approx(23_135_851_162)


def test_formality_runs_from_slang_to_formal():
    slang, formal = column("formality")[word_rows(["goof", "jurisprudence"])]
    assert -1 <= slang < 0 < formal <= 1


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('He said "go home" and “stay”.', ['"go home"', "“stay”"]),
        ("The boys' coats weren't 'very warm' in the '90s.", ["'very warm'"]),
        ("\"She said 'no' twice,\" he wrote.", ["\"She said 'no' twice,\""]),
        ('A 6" nail and an "unclosed one', []),
        ("Er sagte „nein“ und 他说「不」。", ["„nein“", "「不」"]),
    ],
)
def test_quotations(text, quoted):
    assert [span.of(text) for span in quotation_spans(text)] == quoted


@pytest.mark.parametrize(
    ("text", "is_citation"),
    [
        ("(Austen, 1813, p. 4)", True),
        ("(see Mill et al., 1859; Paine 1776)", True),
        ("(Austen 41-43)", True),
        ("[3, 7]", True),
        ("(which was in 1813)", False),
        ("(I never knew why)", False),
    ],
)
def test_citations(text, is_citation):
    sentence = f"So it was {text}."
    assert [span.of(sentence) for span in citation_spans(sentence)] == [f" {text}"] * is_citation


def test_resources_meet_their_targets(research_data):
    from benchmarks.resources import formality_accuracy, near_synonyms, tagger_accuracy
    from training.english.formality_seeds import FORMAL, INFORMAL

    folder = research_data.unpacked("words") / "words"
    informal, formal = near_synonyms(folder)
    assert not {*informal, *formal} & {*FORMAL, *INFORMAL}
    assert formality_accuracy(folder) >= 0.80
    assert tagger_accuracy(folder) >= 0.94
