"""The one command that rebuilds the shipped weights."""

import json
from fnmatch import fnmatch
from hashlib import sha256
from itertools import product
from types import SimpleNamespace
from typing import get_args

import numpy as np
import pytest

from handshift.style.calibration import LEVELS, Expectation, ratio_ceiling, shipped_arrays
from handshift.style.known.comparison import Regime, Setting
from handshift.style.scoring import Confounds
from training.__main__ import RECORD, build
from training.datasets import SHIPPED
from training.steps import STEPS, Step

COPY = """import pathlib, sys
source, target = map(pathlib.Path, sys.argv[1:])
target.write_text(source.read_text().strip().upper())
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Two steps in a chain, from `text` to `first` to `second`. Says which were built."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shout.py").write_text(COPY, "utf-8")
    (tmp_path / "text").write_text("a")
    steps = {
        "first": Step("shout text first", ("first",), ("text",)),
        "second": Step("shout first second", ("second",), needs=("first",)),
    }

    def run(**options):
        build(steps, tmp_path, tmp_path, **options)
        lines = capsys.readouterr().out.splitlines()
        return [line.split(":")[0] for line in lines if "up to date" not in line]

    return run


def test_only_what_is_out_of_date_is_built(run, tmp_path):
    assert run(dry_run=True) == ["first", "second"] and not (tmp_path / "first").exists()
    assert (run(), run(), run(force=True)) == (["first", "second"], [], ["first", "second"])
    (tmp_path / "text").write_text("a\n")
    assert run(dry_run=True) == ["first", "second"] and run() == ["first"]
    (tmp_path / "text").write_text("b")
    assert run() == ["first", "second"] and (tmp_path / "second").read_text("utf-8") == "B"
    (tmp_path / "second").write_text("edited")
    assert run() == ["second"]
    inputs = json.loads((tmp_path / RECORD).read_text("utf-8"))["second"]["inputs"]
    assert inputs == {"first": sha256(b"B").hexdigest()}


def test_missing_data_gets_one_line_before_any_work(run, tmp_path):
    (tmp_path / "text").unlink()
    with pytest.raises(SystemExit, match=r"text: not there\. Set HANDSHIFT_DATA"):
        run()


def test_a_failed_step_stops_the_rest_and_is_not_recorded(run, tmp_path):
    (tmp_path / "shout.py").write_text("raise SystemExit(1)")
    with pytest.raises(SystemExit, match="first: failed"):
        run()
    assert not (tmp_path / RECORD).exists()


def test_every_shipped_file_has_one_step_which_comes_after_those_that_it_needs():
    built, patterns = [], set()
    for step in STEPS.values():
        # A dry run compares the patterns themselves.
        assert set(step.needs) <= patterns
        patterns.update(step.outputs)
        built += (path.name for pattern in step.outputs for path in SHIPPED.glob(pattern))
    assert sorted(built) == sorted(path.name for path in SHIPPED.glob("*.npz"))


def test_the_shipped_weights_are_those_on_record():
    record = json.loads((SHIPPED / RECORD).read_text("utf-8"))
    assert {name for name, step in STEPS.items() if not step.is_pinned} <= set(record)
    for name, entry in record.items():
        for file, digest in (entry["inputs"] | entry["outputs"]).items():
            if fnmatch(file, "*.npz"):
                assert sha256((SHIPPED / file).read_bytes()).hexdigest() == digest, name


def test_the_ceiling_learns_each_confound_that_lets_strangers_pass():
    from training.known.ceilings import Claim, fit_ceiling, group_of
    from training.known.trials import Trial

    chance, usual = np.random.default_rng(0), Confounds(*np.zeros(len(Confounds._fields)))

    def claims(has_writer, design, middle):
        trial = Trial("a", True, "population", "familiar", has_writer, design, *[np.zeros(1)] * 4)
        return [Claim(trial, 2, chance.normal(middle, 0.01)) for _ in range(100)]

    # No straight line parts the writers from both kinds of stranger.
    one, other = (usual._replace(subject=each, kind=-each) for each in (0.1, -0.1))
    found = claims(True, "fair", usual) + claims(False, "same subject", one)
    found += claims(False, "unlike rivals", other)
    arrays = fit_ceiling(found, {group_of(each.trial): 100 for each in found})
    cases = usual, one, other, usual._replace(rivals_apart=0.1)
    writer, *strangers, unseen = (ratio_ceiling(np.array(each), **arrays) for each in cases)
    assert max(strangers) < 2 < writer and unseen == 0


@pytest.mark.parametrize(
    ("confound", "stopped"),
    [
        ({"rare_subject": 0.6}, {"unfamiliar", "untrained"}),
        ({"nearest_rare_subject": 0.4}, {"unfamiliar", "untrained"}),
        ({"rivals_nearer": 0.01}, {"untrained"}),
    ],
)
def test_a_new_kind_has_limits_even_where_no_stranger_in_training_needed_them(confound, stopped):
    from training.known.ceilings import Claim, fit_ceiling, group_of
    from training.known.trials import Trial

    usual = Confounds(*np.zeros(len(Confounds._fields)))
    cases = np.array([usual, usual._replace(**confound)])
    for regime in get_args(Regime):
        trial = Trial("a", True, "population", regime, True, "fair", *[np.zeros(1)] * 4)
        arrays = fit_ceiling([Claim(trial, 2, each) for each in cases], {group_of(trial): 2})
        plain, confounded = (ratio_ceiling(each, **arrays) for each in cases)
        assert plain > 2 and (confounded == 0) == (regime in stopped)


@pytest.mark.parametrize("regime", ["familiar", "unfamiliar", "untrained"])
@pytest.mark.parametrize("setting", ["cohort", "population", "class"])
def test_a_threshold_rests_on_fair_trials_and_has_a_margin_in_a_new_kind(regime, setting):
    pytest.importorskip("torch", reason="Fitting a calibration needs the `training` extra.")
    from training.known.calibration import fit_quantiles
    from training.known.trials import Trial

    def trial(has_writer, design, score):
        measures = np.array([score]), *[np.zeros((1, 1))] * 3
        return Trial("a", True, setting, regime, has_writer, design, *measures)

    def expect(quality):
        return Expectation(1, 0, np.full((len(quality), 2), 3), np.full((len(quality), 2), 2))

    # Standardised, the fair scores are spread evenly from 0 to 1.
    found = [trial(is_own, "fair", 3 + n / 500) for n in range(1000) for is_own in (True, False)]
    found += [trial(True, "unlike rivals", 9)] * 1000
    own, others = fit_quantiles(found, SimpleNamespace(expect=expect))
    share = 0.07 if setting == "population" and regime != "familiar" else 0.1
    assert np.interp(0.1, LEVELS, own) == pytest.approx(share, abs=0.002)
    assert others == pytest.approx(LEVELS, abs=0.002)
    assert own[-1] == pytest.approx(0.95, abs=0.002)


def test_every_setting_that_can_occur_has_its_quantiles():
    pairs = set(product(get_args(Regime), get_args(Setting))) - {("untrained", "cohort")}
    assert {f"{regime}.{setting}.quantiles" for regime, setting in pairs} <= set(shipped_arrays())
