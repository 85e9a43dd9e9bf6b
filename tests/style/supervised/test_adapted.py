import json
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest

import handshift
from handshift.corpora.style_layout import read_labelled
from handshift.metrics.changes import changes_between, pooled_macro_f1
from handshift.models.archive import load_arrays, save_arrays
from handshift.style.methods import label_units
from handshift.style.settings import Settings
from handshift.style.supervised.fitting import adapt
from handshift.style.supervised.method import FORMAT
from handshift.style.supervised.profiles import shipped_encoder


def write_problems(folder, voices, count, with_singles):
    """Only `changes` is given, as in PAN's later years."""
    folder.mkdir()
    chance = Random(0)
    for number in range(count):
        turns = (
            [0, 1, 0][: chance.randint(2, 3)] if number % 3 or not with_singles else [number % 2]
        )
        authors = [author for author in turns for _ in range(chance.randint(2, 4))]
        changes = [int(a != b) for a, b in pairwise(authors)]
        units = "\n".join(chance.choice(voices[author]) for author in authors)
        (folder / f"problem-{number}.txt").write_text(units, encoding="utf-8")
        (folder / f"truth-problem-{number}.json").write_text(json.dumps({"changes": changes}))
    return folder


@pytest.fixture(scope="module")
def model(tmp_path_factory, jerome, mill):
    folder = write_problems(tmp_path_factory.mktemp("train") / "problems", (jerome, mill), 45, True)
    arrays, _ = adapt([(each.units, truth.changes) for each, truth in read_labelled(folder)[0]], "")
    save_arrays(folder / "model", *FORMAT, arrays)
    return folder / "model"


def test_a_model_finds_changes_and_lets_an_author_return(analyse, model, jerome, mill):
    result = analyse([*jerome[:3], *mill[:3], *jerome[3:6]], model=model)
    assert [each.author for each in result.paragraphs] == [1, 1, 1, 2, 2, 2, 1, 1, 1]
    assert result.probability > 0.5
    # Fifteen one-author problems cannot vouch for one in twenty.
    assert result.false_alarm_rate == pytest.approx(1 / 16)
    assert analyse(jerome[:5], model=model).verdict == "one-author"


@pytest.mark.parametrize("rate", [0.005, 0.05, 0.5])
def test_a_models_probability_follows_its_threshold(analyse, model, tmp_path, jerome, mill, rate):
    arrays = load_arrays(model, *FORMAT)
    scores = np.geomspace(0.01, 1000, len(arrays["one_author_scores"]))
    save_arrays(tmp_path / "model", *FORMAT, {**arrays, "one_author_scores": scores})
    result = analyse([*jerome[:3], *mill[:3]], model=tmp_path / "model", false_alarm_rate=rate)
    assert (result.probability > 0.5) == (result.verdict == "several-authors") == (rate == 0.5)


@pytest.mark.parametrize(
    ("options", "count"),
    [({"expect": "insertion"}, 2), ({"author_count": 4}, 4), ({"author_count": 1}, 1)],
)
def test_a_model_obeys_the_options(analyse, model, jerome, mill, options, count):
    assert (
        len(analyse([*jerome[:3], *mill[:3], *jerome[3:6]], model=model, **options).groups) == count
    )


@pytest.mark.filterwarnings("error")  # Such as for an option that scikit-learn will drop.
def test_without_one_author_problems_there_is_no_probability(cli, tmp_path, jerome, mill, example):
    folder = write_problems(tmp_path / "problems", (jerome, mill), 20, False)
    (folder / "problem-20.txt").write_text("One.\nTwo.")
    (folder / "truth-problem-20.json").write_text('{"changes": [0, 1, 1]}')
    status, out, err = cli("train", folder, "-o", tmp_path / "model")
    assert status == 0
    assert "no probability" in out
    assert "problem-20.txt" in err
    assert np.load(tmp_path / "model", allow_pickle=False)["version"] == 1
    result = json.loads(cli("authors", example, "--model", tmp_path / "model", "--json").out)
    assert (result["probability"], result["false_alarm_rate"]) == (None, None)


def test_too_few_problems(cli, tmp_path, jerome, mill):
    folder = write_problems(tmp_path / "problems", (jerome, mill), 3, False)
    status, _, err = cli("train", folder, "-o", tmp_path / "model")
    assert (status, "too little to learn from" in err) == (1, True)
    assert not (tmp_path / "model").exists()


def test_a_model_keeps_its_meaning_when_another_encoder_ships(analyse, model, mixed, monkeypatch):
    before = analyse(mixed, model=model)
    weights = shipped_encoder().weights
    monkeypatch.setitem(weights, "project", -weights["project"])
    monkeypatch.setitem(weights, "habit_weights", weights["habit_weights"][::-1])
    assert analyse(mixed, model=model).paragraphs == before.paragraphs


def test_a_broken_model_is_named(tmp_path, model):
    (tmp_path / "cut").write_bytes(model.read_bytes()[:5000])
    save_arrays(tmp_path / "hollow", *FORMAT, {})
    for name in ("cut", "hollow", "missing"):
        with pytest.raises(handshift.HandshiftError, match=name):
            handshift.find_authors("Text.", model=tmp_path / name)


def test_a_model_names_its_representation_and_an_unknown_one_is_refused(analyse, model, tmp_path):
    arrays = dict(np.load(model))
    assert arrays["representation"] == "cues-2"
    np.savez(tmp_path / "later.npz", **arrays | {"representation": "cues-9"})
    with pytest.raises(handshift.HandshiftError, match=r"representation 'cues-9'.*Upgrade"):
        analyse(["Any text."], model=tmp_path / "later.npz")


def test_a_model_of_the_first_representation_may_name_it_or_not(analyse, mixed, tmp_path):
    arrays = dict(np.load(Path(__file__).parents[2] / "released/cc7014e/style.model"))
    arrays.pop("representation", None)
    np.savez(tmp_path / "unnamed.npz", **arrays)
    np.savez(tmp_path / "named.npz", **arrays, representation="cues-1")
    named, unnamed = (analyse(mixed, model=tmp_path / f"{n}.npz") for n in ("named", "unnamed"))
    assert named.paragraphs == unnamed.paragraphs


def echoing_problem(chance, words):
    """Each unit repeats the sentence that closed the last: first if the author stays, or second."""

    def sentence():
        return " ".join(chance.sample(words, 8)).capitalize() + "."

    changes = chance.sample([0, 0, 1, 1], 4)
    units = [[sentence(), sentence(), sentence()]]
    for change in changes:
        units.append([sentence(), sentence()])
        units[-1].insert(change, units[-2][-1])
    return [" ".join(unit) for unit in units], changes


def test_a_model_learns_from_the_sentences_that_meet_at_a_boundary(tmp_path, mill):
    words = sorted({word for word in " ".join(mill).lower().split() if word.isalpha()})
    chance = Random(0)
    problems = [echoing_problem(chance, words) for _ in range(70)]
    save_arrays(tmp_path / "model", *FORMAT, adapt(problems[:60], "")[0])
    texts, truths = zip(*problems[60:], strict=True)
    found = [changes_between(label_units(units, Settings(), tmp_path / "model")) for units in texts]
    assert pooled_macro_f1(truths, found) > 0.95


@pytest.mark.parametrize("odd", ["", "...", "Yes. \u200b", "\u200b. ) ", "no full stop", "他说。"])
def test_a_model_takes_units_without_ordinary_sentences(model, jerome, odd):
    for units in ([odd], [odd, odd], [jerome[0], odd, jerome[1]]):
        assert len(label_units(units, Settings(), model)) == len(units)
