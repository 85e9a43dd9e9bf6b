import csv
import json
import re
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from lxml import etree
from selectolax.lexbor import LexborHTMLParser

import handshift
from handshift.report import figures
from handshift.report.authors.figure import hands_figure
from tests.fixtures.books import chaptered, invented
from tests.fixtures.prose import EXAMPLES

HOSTILE = "<img src=x> $\\oops$"


@pytest.fixture
def book(turns, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("book.txt").write_text(turns, encoding="utf-8")
    return "book.txt"


def svg_texts(content):
    return [each.text for each in etree.fromstring(content).iter("{*}text")]


def test_a_books_json_page_and_figure(cli, book):
    run = cli(
        "authors",
        book,
        "--method",
        "rolling",
        "--json",
        "--html",
        "p.html",
        "--figure",
        "f.svg",
    )
    assert [each["author"] for each in json.loads(run.out)["sections"]] == [1, 2, 1, 2]
    page = LexborHTMLParser(Path("p.html").read_text("utf-8"))
    assert page.css_first("main > figure").attributes["class"] == "hands"
    links = page.css(".hands a")
    assert {link.css_first("title").text()[:19] for link in links} >= {"CHAPTER 2: Author 2"}
    assert all(page.css_first(link.attributes["href"]) for link in links)
    assert {"Chapter", "4", "Author 2"} <= set(svg_texts(Path("f.svg").read_bytes()))


@pytest.mark.parametrize(("name", "opening"), [("f.pdf", b"%PDF"), ("f.PNG", b"\x89PNG")])
def test_a_figure_replaces_only_a_figure_of_ours(cli, book, example, name, opening):
    assert cli("authors", example, "--figure", name).status == 0
    first = Path(name).read_bytes()
    assert first.startswith(opening)
    assert cli("authors", example, "--figure", name).status == 0
    assert Path(name).read_bytes() == first
    Path(name).write_bytes(opening + b" my thesis")
    assert "not overwritten" in cli("authors", example, "--figure", name).err


def test_a_figure_of_another_kind_or_of_nothing_is_refused(cli, book):
    assert ".svg, .pdf or .png" in cli("authors", book, "--figure", "f.jpg").err
    Path("note.txt").write_text("Too short to say.")
    run = cli("authors", "note.txt", "--figure", "f.svg")
    assert (run.status, Path("f.svg").exists()) == (1, False)
    assert "Too little text" in run.err


def test_candidates_are_named_in_the_terminal(cli, book):
    for writer, author in enumerate(("first", "second")):
        Path("known", author).mkdir(parents=True)
        Path("known", author, "a.txt").write_text("\n\n".join(invented(writer, 3_000, 1)), "utf-8")
    Path(book).write_text("\n\n".join(invented(0, 3_000) + invented(1, 3_000)), "utf-8")
    out = cli("authors", book, "--candidates", "known").out
    share = re.search(r"Author 1 is nearest to first \((\d+)% of the words\)", out)[1]
    assert 45 <= int(share) <= 55
    assert "Author 2 is nearest to second" in out
    assert cli("authors", book, "--candidates", "known", "--method", "brooke").status == 2


def test_a_hand_that_cannot_be_named_is_called_undecided_in_the_terminal(cli, book):
    for writer, author in enumerate("AB", 1):
        Path("known", author).mkdir(parents=True)
        Path("known", author, "a.txt").write_text("\n\n".join(invented(writer, 4_000, 9)), "utf-8")
    Path(book).write_text(chaptered([invented(1, 4_000), invented(4, 4_000, 1)]), "utf-8")
    out = cli("authors", book, "--candidates", "known").out
    assert "Author 2 is undecided, but nearest to B" in out


def test_names_and_titles_stay_text_in_a_notebook_and_a_figure():
    text = chaptered([invented(seed % 2, 2_000, seed + 2) for seed in range(3)])
    text = text.replace("CHAPTER 3", f"CHAPTER 3. {HOSTILE}")
    known = {name: "\n\n".join(invented(n, 8_000, 1)) for n, name in enumerate((HOSTILE, "B"))}
    result = handshift.find_authors(text, candidates=known)
    view = LexborHTMLParser(result._repr_html_())
    assert not view.css("img")
    assert f"CHAPTER 3. {HOSTILE}" in view.css_first("table").text()
    assert HOSTILE in svg_texts(hands_figure(result, "svg"))


def test_long_names_do_not_make_the_chapters_numbers_collide(monkeypatch):
    text = chaptered([invented(number // 60, 100, number) for number in range(120)])
    found = handshift.find_authors(text, author_count=2)
    groups = tuple(replace(each, name=f"{each.author} {'W' * 30}") for each in found.groups)
    monkeypatch.setattr(figures, "saved", lambda figure, _: figure)
    figure = hands_figure(replace(found, groups=groups), "png")
    figure.draw_without_rendering()
    boxes = [each.get_window_extent() for each in figure.axes[1].get_xticklabels()]
    assert len(boxes) > 5
    assert all(one.x1 + 5 < two.x0 for one, two in pairwise(boxes))


def test_an_undecided_result_shows_its_reason_in_a_notebook():
    assert "Too little text" in handshift.find_authors("A few words.")._repr_html_()


def table(name):
    with Path("map", name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_map_writes_its_files_and_can_write_them_again(cli, book):
    Path("corpus").mkdir()
    for file in (EXAMPLES / "authors").glob("[hp]*/*.txt"):
        shutil.copy(file, f"corpus/{file.parent.name.replace('paine', '=Paine')}_{file.name}")
    Path("corpus/broken.docx").write_bytes(b"PK\x03\x04")
    run = cli("map", "corpus")
    assert (run.status, "broken.docx" in run.err) == (1, True)
    assert "4 are nearest to one of their author's" in " ".join(run.out.split())
    header, *rows = table("distances-cosine.csv")
    assert header[1:] == [row[0] for row in rows]
    assert rows[0][:2] == ["'=Paine_common-sense", "0.0"]
    assert {end for edge in table("edges.csv")[1:] for end in edge[:2]} == {
        node[0] for node in table("nodes.csv")[1:]
    }
    assert "=Paine_common-sense" in svg_texts(Path("map/consensus.svg").read_bytes())
    record = json.loads(cli("map", book, "--json", "--figure", "tree.svg").out)
    assert Path("map/dendrogram.nwk").read_text("utf-8") == record["dendrogram"] + "\n"
    assert "CHAPTER 4" in svg_texts(Path("tree.svg").read_bytes())


def test_map_keeps_a_users_file_and_explains_a_book_without_chapters(cli, book, example):
    assert "a map needs 3" in cli("map", example).err
    assert cli("map", book, "--words", 1).status == 2
    Path("map").mkdir()
    Path("map/words.csv").write_text("my,own,list")
    assert "not overwritten" in cli("map", book).err


def test_a_map_shows_its_plots_in_a_notebook(alternating):
    assert len(LexborHTMLParser(handshift.map_styles(alternating)._repr_html_()).css("img")) == 3
