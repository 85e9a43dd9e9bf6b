from collections import Counter
from random import Random
from statistics import fmean

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import handshift
from handshift import generate_reuse
from handshift.corpora.alignment_layout import AlignmentCorpus
from handshift.corpora.generate.obfuscation import randomly_edited, sentence_spans
from handshift.reuse.result import OPERATIONS
from handshift.text.disguises import undo_disguises

WORDS = [f"w{number}" for number in range(60)]
degrees = st.integers(0, 20).map(lambda step: step / 20)
mixes = st.dictionaries(st.sampled_from(OPERATIONS), st.integers(1, 3), min_size=1)


def passages(folder):
    corpus = AlignmentCorpus(folder)
    for case in corpus.cases():
        link = case.link
        source = link.source.of(corpus.source_text(link.source_file))
        yield case, source, link.suspicious.of(corpus.suspicious_text(link.suspicious_file))


def test_every_strategy_does_what_it_says_at_exact_offsets(tmp_path, cli, examples):
    assert cli("generate", "reuse", examples / "authors", "-o", tmp_path, "--count", 10).status == 0
    found = list(passages(tmp_path))
    assert {case.strategy for case, *_ in found} == {
        "none",
        "character-substitution",
        "random",
        "summary",
    }
    assert len(AlignmentCorpus(tmp_path).pairs()) == 10
    for case, source, reused in found:
        assert (reused == source) == (case.strategy == "none")
        if case.strategy == "character-substitution":
            assert undo_disguises(reused) == source
        if case.strategy == "summary":
            assert len(reused) < 0.7 * len(source)
            assert all(word in source.split() for word in reused.split())
        assert case.degree == (0.3 if case.strategy == "random" else None)


@settings(max_examples=12, phases=[Phase.generate])
@given(st.integers(0, 1000), degrees, mixes, st.sampled_from(["authors", "library"]))
def test_a_generated_corpus_has_no_defects(tmp_path_factory, examples, seed, degree, mix, source):
    folder = tmp_path_factory.mktemp("corpus")
    generate_reuse(examples / source, folder, count=5, seed=seed, degree=degree, mix=mix)
    assert handshift.audit(folder).defects == ()


def test_text_that_the_users_files_share_is_not_left_unannotated(tmp_path, write, prose):
    notice = prose["paine"][0]
    files = {
        f"{n}.txt": "\n\n".join([f"Copy {n}. {notice}", *prose["hardy"][4 * n : 4 * n + 4]])
        for n in range(3)
    }
    generate_reuse(write(tmp_path / "texts", files), tmp_path / "out", count=10)
    assert handshift.audit(tmp_path / "out").defects == ()


@settings(max_examples=15, phases=[Phase.generate])
@given(st.integers(0, 1000), st.integers(0, 10).map(lambda step: step / 20), mixes)
def test_the_measured_alteration_tracks_the_degree(tmp_path_factory, examples, seed, degree, mix):
    folder = tmp_path_factory.mktemp("corpus")
    generate_reuse(
        examples / "library",
        folder,
        strategies=["random"],
        count=4,
        seed=seed,
        degree=degree,
        mix=mix,
    )
    measured = fmean(handshift.compare(*texts).altered_share for _, *texts in passages(folder))
    # Where edits crowd, some replacements and moves read as a deletion and an addition.
    assert 0.9 * degree - 0.02 <= measured <= 1.4 * degree + 0.02


@given(st.integers(0, 1000), st.integers(1, 30))
def test_each_operation_alters_exactly_its_share_of_words(seed, count):
    def edited(operation):
        return randomly_edited(
            " ".join(WORDS), count / 60, {operation: 1}, ["new"], Random(seed)
        ).split()

    added, deleted, replaced, reordered = map(edited, OPERATIONS)
    assert ([word for word in added if word != "new"], len(added)) == (WORDS, 60 + count)
    assert (deleted, len(deleted)) == ([word for word in WORDS if word in deleted], 60 - count)
    assert Counter(new for old, new in zip(WORDS, replaced, strict=True) if old != new) == {
        "new": count
    }
    assert reordered != WORDS
    assert sorted(reordered) == sorted(WORDS)


def test_chinese_is_edited_without_spaces():
    passage = "这样开发人员可以集中精力创建业务逻辑，相应地缩短了开发时间。"
    edited = randomly_edited(passage, 0.3, {"add": 1, "reorder": 1}, ["系统"], Random(0))
    assert "系统" in edited
    assert " " not in edited


def test_a_sentence_keeps_its_quotation_marks():
    text = 'Mr. Oak went. "Stay!" He left.'
    assert [span.of(text) for span in sentence_spans(text)] == [
        "Mr. Oak went.",
        '"Stay!"',
        "He left.",
    ]


def test_the_seed_decides_the_corpus(tmp_path, examples):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        generate_reuse(examples / "library", tmp_path / name, count=5, seed=seed)
    first, again, other = (list(passages(tmp_path / name)) for name in "abc")
    assert first == again != other


@pytest.mark.parametrize(
    "option",
    ["--degree=30", "--degree=nan", "--mix=swap=1", "--mix=add=0", "--mix=add=x", "--count=0"],
)
def test_a_wrong_option_is_a_wrong_call(tmp_path, cli, examples, option):
    assert cli("generate", "reuse", examples / "library", "-o", tmp_path, option).status == 2


def test_too_little_text_is_one_line_and_no_folder(tmp_path, cli, write):
    write(tmp_path, {"texts/a.txt": "A single sentence is no source."})
    run = cli("generate", "reuse", tmp_path / "texts", "-o", tmp_path / "out")
    assert (run.status, run.err.count("\n"), (tmp_path / "out").exists()) == (1, 1, False)
    assert "too little text" in run.err
