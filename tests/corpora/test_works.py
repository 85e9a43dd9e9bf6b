"""The same-author splice, and the audit's check that a corpus has one."""

from itertools import pairwise

import pytest

import handshift
from handshift.corpora.style_layout import read_labelled


@pytest.fixture
def authors(tmp_path, write):
    """Each paragraph opens with its author and its work, and each work has a subject."""
    files = {
        f"authors/{author}/{work}.txt": "\n\n".join(
            f"{author} {work} wrote about {author}{work}ing and {work}{author}ers on day {day}."
            for day in range(32)
        )
        for author in ("ann", "bob", "cyd")
        for work in ("first", "second")
    }
    return write(tmp_path, files) / "authors"


def generate(authors, *recipes, **options):
    folder = authors.parent / "-".join(recipes)
    handshift.generate_style(authors, folder, recipes=recipes, count=40, min_words=5, **options)
    return folder


@pytest.mark.parametrize("matched", [False, True])
def test_a_splice_changes_the_work_and_not_the_author(authors, matched):
    labelled, _ = read_labelled(generate(authors, "same-author", match_topic=matched))
    assert len(labelled) == 40
    for problem, truth in labelled:
        names, works = zip(*(unit.split()[:2] for unit in problem.units), strict=True)
        assert (len(set(names)), len(set(works)), any(truth.changes)) == (1, 2, False)
        labelled_breaks = [one != other for one, other in pairwise(truth.paragraph_works)]
        assert labelled_breaks == [one != other for one, other in pairwise(works)]


def test_a_splice_needs_two_works(tmp_path, write, prose):
    write(tmp_path, {"authors/hardy/work.txt": "\n\n".join(prose["hardy"])})
    with pytest.raises(handshift.HandshiftError, match="two works"):
        generate(tmp_path / "authors", "same-author")


@pytest.mark.parametrize(
    ("recipes", "manifest", "evidence", "confounded"),
    [
        (["insertion"], True, "recipes", True),
        (["insertion"], False, "text", True),
        (["insertion", "same-author"], False, "labels", False),
        (["single"], False, "text", False),
    ],
)
def test_the_audit_asks_for_the_control(authors, recipes, manifest, evidence, confounded):
    result = handshift.audit(generate(authors, *recipes, manifest=manifest))
    assert (result.works.evidence, result.works.confounded) == (evidence, confounded)
    assert any("breaks in the text" in each for each in result.findings) == confounded


def test_labelled_works_without_a_control_are_counted(tmp_path, write):
    truth = {"changes": [1, 0, 1], "paragraph-works": [1, 2, 2, 1]}
    write(tmp_path, {"problem-1.txt": "A\nB\nC\nD", "truth-problem-1.json": truth})
    works = handshift.audit(tmp_path).works
    assert (works.confounded, works.with_author, works.controls) == (True, 2, 0)
