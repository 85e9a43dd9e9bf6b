import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import handshift
from handshift.store.index import open_index


def update(cli, *paths):
    run = cli("index", *paths, "-o", "library.idx", "--jobs", 1)
    return run.out.removeprefix("library.idx: ").strip()


def stored():
    with open_index(Path("library.idx")) as index:
        return {entry.name: entry.document() for entry in index.entries()}


@pytest.fixture
def indexed(classroom, checked):
    shutil.copy(checked.path / "report/.progress/sources.idx", "library.idx")


def test_an_index_follows_its_folders_and_keeps_the_others(classroom, cli):
    assert update(cli, "library") == "3 documents (3 added, 0 changed, 0 unchanged, 0 removed)."
    Path("library/mill-on-liberty.txt").write_text("Something else entirely.")
    Path("library/thoreau-a-winter-walk.txt").unlink()
    Path(os.fsdecode(b"library/caf\xe9.txt")).write_text("A name that is not UTF-8.")
    assert update(cli, "library") == "3 documents (1 added, 1 changed, 1 unchanged, 1 removed)."
    Path("library").rename("moved")
    assert update(cli, "essays/lumber.docx").startswith("4 documents")
    assert update(cli, "moved") == "4 documents (3 added, 0 changed, 0 unchanged, 3 removed)."
    assert stored() == {name: handshift.read(name) for name in stored()}
    assert stored()["moved/mill-on-liberty.txt"].text == "Something else entirely."


def test_a_pipe_is_refused_and_not_waited_for(classroom, cli):
    os.mkfifo("pipe.txt")
    run = cli("index", "pipe.txt", "-o", "library.idx")
    assert (run.status, run.err) == (1, "pipe.txt: not a regular file. Save its text to one.\n")


def test_a_kill_in_the_middle_of_a_write_leaves_the_index_as_it_was(indexed):
    before, untouched = stored(), Path("library.idx").read_bytes()
    spoil = (
        "import os, sqlite3; index = sqlite3.connect('library.idx');"
        "index.execute('PRAGMA cache_size = 1');"
        "index.execute('UPDATE contents SET content = zeroblob(999999)'); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", spoil], check=False)
    assert Path("library.idx").read_bytes() != untouched
    assert stored() == before


def test_fingerprints_of_another_release_are_made_again_from_the_text(indexed):
    with closing(sqlite3.connect("library.idx")) as database, database:
        database.execute("UPDATE documents SET release = '0.0.1', fingerprints = x''")
    with open_index(Path("library.idx")) as index:
        found = likely_sources(handshift.read("essays/lumber.docx"), index.entries())
    assert "library/rousseau-social-contract.txt" in [document.file for document in found]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 3", "index format 3 is newer than this release reads (2)"),
        ("PRAGMA application_id = 0", "not a Handshift index"),
        ("DROP TABLE documents", "not a Handshift index"),
        (None, "not a Handshift index"),
    ],
)
def test_a_file_that_is_not_our_index_is_refused_and_left_alone(indexed, cli, statement, message):
    if statement:
        with closing(sqlite3.connect("library.idx")) as database:
            database.execute(statement)
    else:
        Path("library.idx").write_text("My notes, which happen to have this name.")
    before = Path("library.idx").read_bytes()
    for command in (("index", "library", "-o"), ("check", "essays", "--sources")):
        run = cli(*command, "library.idx")
        assert (run.status, run.err.count("\n")) == (1, 1)
        assert run.err.startswith(f"library.idx: {message}")
    assert Path("library.idx").read_bytes() == before
