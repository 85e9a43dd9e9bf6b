"""Weights that were trained without one corpus, and standing them in for the shipped ones."""

import numpy as np
import pytest

import handshift
from benchmarks.frozen import left_out
from handshift.models.archive import load_arrays, save_arrays
from handshift.style.essays import method
from handshift.style.supervised import profiles
from training.encoder.corpus import PASSAGE, WORK, StyleCorpus


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Has the shipped encoder, and a judge that can find no second hand."""
    monkeypatch.setattr(left_out, "LEFT_OUT", tmp_path)
    (folder := tmp_path / "blogs").mkdir()
    (folder / profiles.WEIGHTS.name).write_bytes(profiles.WEIGHTS.read_bytes())
    arrays = load_arrays(method.WEIGHTS, *method.FORMAT)
    arrays["verdict_weights"] *= 0
    save_arrays(folder / method.WEIGHTS.name, *method.FORMAT, arrays)
    return folder


def test_the_left_out_judge_stands_in_and_then_gives_way(folder, analyse, mixed):
    before = analyse(mixed)
    with left_out.weights_without("blogs"):
        assert analyse(mixed).verdict == "one-author" != before.verdict
    assert analyse(mixed) == before


def test_the_stand_in_reaches_the_essays_of_a_class(folder, example, tmp_path):
    (essays := tmp_path / "essays").mkdir()
    (essays / example.name).write_bytes(example.read_bytes())
    with left_out.weights_without("blogs"):
        report = handshift.check(essays, tmp_path / "report", pages=False, jobs=1)
    assert [each.verdict for each in report.documents] == ["one-author"]


def test_a_shipped_encoder_never_passes_for_one_that_lacks_the_corpus(folder):
    (folder / profiles.WEIGHTS.name).unlink()
    with pytest.raises(SystemExit, match="style-encoder"), left_out.weights_without("blogs"):
        pass
    assert method.WEIGHTS.parent != folder


def test_a_corpus_that_is_never_left_out_is_refused():
    with pytest.raises(ValueError, match="stories"), left_out.weights_without("stories"):
        pass


def test_the_left_out_encoder_stands_in_for_the_judge_too(folder):
    arrays = load_arrays(profiles.WEIGHTS, *profiles.FORMAT)
    arrays["habit_weights"] *= 0
    save_arrays(folder / profiles.WEIGHTS.name, *profiles.FORMAT, arrays)
    assert method.shipped_judge()[1]["habit_weights"].any()
    with left_out.weights_without("blogs"):
        assert not method.shipped_judge()[1]["habit_weights"].any()
    assert method.shipped_judge()[1]["habit_weights"].any()


def test_a_genre_is_dropped_from_the_encoders_corpus_with_its_topics():
    works = np.array([(10 * n, 10 * n + 10, n, n, False) for n in range(3)], WORK)
    passages = np.array([(0, 10, 0), (10, 15, 1), (15, 20, 1), (20, 30, 2)], PASSAGE)
    unused = [np.zeros(0)] * 4
    corpus = StyleCorpus([], ["a", "b", "c"], *unused, passages, works, np.arange(4)).without("b")
    rows = [corpus.passages_of(genre, held_back=False) for genre in corpus.genres]
    assert [corpus.passages["start"][each].tolist() for each in rows] == [[0], [20]]
    assert corpus.topics.tolist() == [0, 3]
