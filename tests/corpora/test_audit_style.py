import json
from random import Random

import pytest

import handshift

LONG = "This paragraph is long enough that a second copy of it is no accident."
SOUND = {
    "problem-1.txt": f"{LONG}\nYes.\nYes.",
    "truth-problem-1.json": {"authors": 2, "changes": [1, 0], "paragraph-authors": [1, 2, 2]},
    "problem-2.txt": "One line.\nAnother.",
    "truth-problem-2.json": {"authors": 1, "changes": [0]},
}


def test_sizes_and_balance(tmp_path, cli, write):
    record = json.loads(cli("audit", write(tmp_path, SOUND), "--json", "--strict").out)
    assert [record[key] for key in ("problems", "units", "boundaries", "repeated_units")] == [
        2,
        5,
        3,
        1,
    ]
    assert record["change_share"] == pytest.approx(1 / 3)
    assert (record["problems_by_authors"], record["defects"]) == ({"1": 1, "2": 1}, [])


@pytest.mark.parametrize(
    ("damage", "kind", "file"),
    [
        ({"problem-2.txt": "One\nline\nmore"}, "label-count", "truth-problem-2.json"),
        ({"problem-2.txt": f"{LONG}\n{LONG} "}, "repeated-unit", "problem-2.txt"),
        ({"problem-2.txt": b"caf\xe9\nau lait"}, "unreadable-file", "problem-2.txt"),
        ({"problem-3.txt": "No truth."}, "missing-file", "truth-problem-3.json"),
        ({"truth-problem-3.json": {"changes": []}}, "missing-file", "problem-3.txt"),
        ({"truth-problem-2.json": "[0]"}, "broken-labels", "truth-problem-2.json"),
        (
            {"truth-problem-2.json": {"authors": 2, "changes": [0]}},
            "contradictory-labels",
            "truth-problem-2.json",
        ),
        (
            {"truth-problem-2.json": {"changes": [0], "paragraph-authors": [1, 2]}},
            "contradictory-labels",
            "truth-problem-2.json",
        ),
        (
            {"problem-3.txt": "One line.\nAnother.", "truth-problem-3.json": {"changes": [0]}},
            "duplicate-document",
            "problem-3.txt",
        ),
    ],
)
def test_each_fault_is_one_defect(tmp_path, write, damage, kind, file):
    defects = handshift.audit(write(tmp_path, SOUND | damage)).defects
    assert [(defect.kind, defect.file) for defect in defects] == [(kind, file)]


def test_the_splits_of_a_folder_are_checked_against_each_other(tmp_path, cli, write):
    write(tmp_path / "train", SOUND)
    write(
        tmp_path / "validation",
        {"problem-1.txt": f"New.\n{LONG}", "truth-problem-1.json": {"changes": [1]}},
    )
    run = cli("audit", tmp_path, "--json", "--strict")
    _, validation = map(json.loads, run.out.splitlines())
    assert (run.status, validation["overlaps"][0]["share"]) == (3, 0.5)
    assert [defect["kind"] for defect in validation["defects"]] == ["shared-units"]
    assert "No problem has a single author" in cli("audit", tmp_path).out
    with pytest.raises(handshift.HandshiftError, match="holds 2 corpora"):
        handshift.audit(tmp_path)


@pytest.mark.parametrize(
    ("cue", "marked"),
    [
        ("names", ("so we met Tess", "so we met Joan")),
        ("content_words", ("so we met ships", "so we met ploughs")),
        ("dialogue", ('"so we met"', "so we met")),
    ],
)
def test_each_predictor_sees_its_own_cue_and_no_other(tmp_path, write, cue, marked):
    random, files = Random(0), {}
    for number in range(40):
        authors = random.choices((0, 1), k=8)
        files[f"problem-{number}.txt"] = "\n".join(marked[author] for author in authors)
        files[f"truth-problem-{number}.json"] = {"paragraph-authors": authors}
    result = handshift.audit(write(tmp_path, files))
    areas = {name: predictor.auc for name, predictor in result.predictors.items()}
    assert areas == pytest.approx(dict.fromkeys(areas, 0.5) | {cue: 1}, abs=0.1)
    assert result.predictors[cue].macro_f1 == 1
    assert sum("alone predict" in finding for finding in result.findings) == 1


@pytest.mark.parametrize(("level", "is_hard"), [("medium", False), ("hard", True)])
def test_pan_2025_hard_was_ordered_by_similarity(research_data, level, is_hard):
    result = handshift.audit(research_data.unpacked("style/pan25") / "pan25" / level / "validation")
    assert (result.similarity.ordered, result.similarity.inverted) == (is_hard, is_hard)
    assert result.one_author_problems == 0
