import json
import re
from statistics import fmean

import pytest

import handshift
from handshift.corpora import cues
from handshift.corpora.generate.style import StyleOptions, style_texts
from handshift.corpora.style_layout import read_labelled

CASTS = {"one": ("Tess", "Joan"), "two": ("Sonia", "Dounia"), "three": ("Eustacia", "Thomasin")}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_labels_name_the_true_authors(tmp_path, cli, examples, prose):
    assert cli("generate", "style", examples / "authors", "-o", tmp_path, "--count", 12).status == 0
    writer = {" ".join(each.split()): author for author in prose for each in prose[author]}
    labelled, _ = read_labelled(tmp_path)
    for problem, truth in labelled:
        names = [writer[unit] for unit in problem.units]
        assert truth.paragraph_authors == tuple([*dict.fromkeys(names)].index(n) + 1 for n in names)
    result = handshift.audit(tmp_path)
    assert (result.problems, result.one_author_problems, result.defects) == (12, 4, ())


def test_the_seed_decides_the_corpus(tmp_path, cli, examples):
    matched = "--count", 6, "--match-topic", "--match-names", "--match-dialogue"
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        cli(
            "generate",
            "style",
            examples / "authors",
            "-o",
            tmp_path / name,
            "--seed",
            seed,
            *matched,
        )
    first, again, other = (contents(tmp_path / name) for name in "abc")
    assert first == again
    assert first["problem-1.txt"] != other["problem-1.txt"]
    assert json.loads(first["generated.json"])["options"]["seed"] == 1
    assert handshift.audit(tmp_path / "a").defects == ()


def test_shared_names_bring_the_names_predictor_to_chance(tmp_path, cli, write):
    files = {
        f"authors/{author}/work.txt": "\n\n".join(
            f"On day {day} of part {author} we met {first}, and she told {second} of her plan."
            for day in range(40)
        )
        for author, (first, second) in CASTS.items()
    }
    write(tmp_path, files)
    areas = []
    for name, options in (("plain", ()), ("renamed", ("--match-names",))):
        cli(
            "generate",
            "style",
            tmp_path / "authors",
            "-o",
            tmp_path / name,
            "--min-words",
            5,
            *options,
        )
        areas.append(handshift.audit(tmp_path / name).predictors["names"].auc)
    assert areas == [pytest.approx(1), pytest.approx(0.5, abs=0.05)]


def test_renaming_touches_only_names(prose):
    library = {author: [paragraphs] for author, paragraphs in prose.items()}
    plain, renamed = (
        " ".join(
            p
            for text in style_texts(library, StyleOptions(count=6, match_names=wanted))
            for p in text.paragraphs
        )
        for wanted in (False, True)
    )
    words = zip(re.split(r"\b", plain), re.split(r"\b", renamed), strict=True)
    changed = [pair for pair in words if pair[0] != pair[1]]
    assert "Tess" in dict(changed)
    assert all(word[0].isupper() for pair in changed for word in pair)


@pytest.mark.parametrize("recipe", ["multi", "insertion"])
def test_matching_by_topic_chooses_the_guest_on_the_hosts_subject(recipe):
    subjects = {"a": "harbour ship", "b": "harbour ship", "c": "wheat plough", "d": "wheat plough"}
    library = {name: [[f"{words} {n}" for n in range(40)]] for name, words in subjects.items()}
    texts = style_texts(library, StyleOptions((recipe,), 30, match_topic=True))
    casts = {frozenset(text.authors) for text in texts if len(set(text.authors)) == 2}
    assert casts == {frozenset("ab"), frozenset("cd")}


@pytest.mark.parametrize("recipe", ["multi", "insertion"])
def test_matching_dialogue_closes_the_gap_between_authors(recipe):
    speech, narration = (
        [form.format(n) for n in range(200)] for form in ('"Said {}."', "Told {}.")
    )
    library = {"talker": [speech[:150], narration[:50]], "teller": [speech[150:], narration[50:]]}

    def gap(text):
        lines = list(zip(text.paragraphs, text.authors, strict=True))
        one, other = (
            fmean(cues.dialogue_share(p) for p, a in lines if a == name) for name in library
        )
        return one - other

    plain, matched = (
        fmean(map(gap, style_texts(library, StyleOptions((recipe,), 40, match_dialogue=wanted))))
        for wanted in (False, True)
    )
    assert plain > 0.4
    assert abs(matched) < 0.1


@pytest.mark.parametrize(("kind", "source"), [("style", "authors"), ("reuse", "library")])
def test_a_folder_with_files_is_left_alone(tmp_path, cli, examples, write, kind, source):
    run = cli("generate", kind, examples / source, "-o", write(tmp_path, {"notes.txt": "mine"}))
    assert (run.status, contents(tmp_path)) == (1, {"notes.txt": b"mine"})
    assert "not an empty folder" in run.err


def test_one_author_gives_controls_but_no_mixtures(tmp_path, cli, write, prose):
    write(tmp_path, {"authors/hardy/work.txt": "\n\n".join(prose["hardy"])})
    command = "generate", "style", tmp_path / "authors", "-o", tmp_path / "out", "--count", 3
    assert "two or more" in cli(*command).err
    assert not (tmp_path / "out").exists()
    assert cli(*command, "--recipe", "single").status == 0
