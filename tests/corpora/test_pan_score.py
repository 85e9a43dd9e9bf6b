import json

import pytest

TRUTH = {
    "truth/truth-problem-1.json": {"changes": [0, 1, 0], "paragraph-authors": [1, 1, 2, 2]},
    "truth/truth-problem-2.json": {"changes": [1], "paragraph-authors": [1, 2]},
}
SOLUTIONS = {
    "out/solution-problem-1.json": {"changes": [0, 0, 0], "paragraph-authors": [1, 1, 1, 1]},
    "out/solution-problem-2.json": {"changes": [1], "paragraph-authors": [1, 2]},
}


@pytest.fixture
def score(tmp_path, cli, write):
    def run(files, *options):
        write(tmp_path, {name: content for name, content in files.items() if content is not None})
        return cli("pan", "score", tmp_path / "truth", tmp_path / "out", *options)

    return run


def test_style_scores(score):
    record = json.loads(score(TRUTH | SOLUTIONS, "--json").out)
    assert record["macro_f1"] == pytest.approx((4 / 5 + 2 / 3) / 2)
    assert record["bcubed"] == pytest.approx({"precision": 0.75, "recall": 1, "f": 5 / 6})
    assert "0.73333" in score({}).out


def test_a_truth_of_changes_alone_has_no_bcubed(score):
    files = TRUTH | SOLUTIONS | {"truth/truth-problem-2.json": {"changes": [1]}}
    record = json.loads(score(files, "--json").out)
    assert (record["macro_f1"], record["bcubed"]) == (pytest.approx(11 / 15), None)


@pytest.mark.parametrize(
    ("solution", "cause"),
    [
        (None, "is missing"),
        ({"changes": [1, 0]}, "has 2 changes, and the truth 1"),
        ({"changes": [1], "paragraph-authors": [1]}, '1 "paragraph-authors"'),
        ({"changes": [0.7]}, "0s and 1s"),
        ("{", "JSON"),
    ],
)
def test_a_bad_solution_is_an_error(score, solution, cause):
    run = score(TRUTH | SOLUTIONS | {"out/solution-problem-2.json": solution})
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)
    assert "solution-problem-2.json" in run.err
    assert cause in run.err


@pytest.fixture
def alignment(xml):
    found = "detected-plagiarism"
    return {
        "truth/pairs": "a.txt x.txt\nb.txt x.txt\n",
        "truth/02-copy/a-x.xml": xml("a.txt", (0, 100, "x.txt", 0, 100, "")),
        "out/a-x.xml": xml("a", (0, 50, "x", 0, 50, ""), name=found),
        "out/b-x.xml": xml("b.txt", (0, 50, "x.txt", 0, 50, ""), name=found),
    }


def test_a_false_alarm_counts_overall_but_not_in_another_class(score, alignment):
    record = json.loads(score(alignment, "--json").out)
    assert (record["precision"], record["recall"], record["plagdet"]) == (0.5, 0.5, 0.5)
    assert record["classes"]["02-copy"]["plagdet"] == pytest.approx(2 / 3)


def test_a_missing_detection_file_is_an_error(score, alignment):
    run = score(alignment | {"out/b-x.xml": None})
    assert run.status == 1
    assert "b-x.xml: is missing" in run.err


def test_swapped_arguments_are_recognised(tmp_path, cli, write, alignment):
    for name, files in (("style", TRUTH | SOLUTIONS), ("reuse", alignment)):
        folder = write(tmp_path / name, files)
        assert "truth first" in cli("pan", "score", folder / "out", folder / "truth").err


def test_the_published_score_of_sanchez_perez(cli, research_data):
    folder = research_data.unpacked("reuse/pan13-test-half")
    run = cli(
        "pan", "score", folder / "pan13-test-half", folder / "sanchez-perez-detections", "--json"
    )
    record = json.loads(run.out)
    assert round(record["plagdet"], 5) == 0.90162
    classes = [round(each["plagdet"], 4) for each in record["classes"].values()]
    assert classes[1:] == [0.9841, 0.8862, 0.8762, 0.6375]
