"""The index as a file: damage, kills, other versions and other programs' files."""

import multiprocessing
import os
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import handshift
from handshift.api.sources import SourcesOf
from handshift.store import index as index_module
from handshift.store.index import open_index, open_to_search

RELEASED = Path(__file__).parents[1] / "released/cc7014e/library.idx"
INDEX = Path("library.idx")
ROUSSEAU = "library/rousseau-social-contract.txt"


@pytest.fixture
def indexed(classroom):
    """An index of the example library, as version 1 wrote it."""
    shutil.copy(RELEASED, INDEX)


def sql(statement):
    with closing(sqlite3.connect(INDEX)) as database, database:
        return database.execute(statement).fetchall()


def stored():
    with open_index(INDEX) as index:
        return {entry.name: entry.packed().content for entry in index.entries()}


def sources_found():
    return [source.file for source in SourcesOf(handshift.read("essays/lumber.docx"), [INDEX])]


def before_each_connection(monkeypatch, prepare):
    connect = sqlite3.connect

    def prepared(*arguments, **options):
        connection = connect(*arguments, **options)
        prepare(connection, arguments[0])
        return connection

    monkeypatch.setattr(sqlite3, "connect", prepared)


def test_version_1_opens_whole_and_is_searched_through_postings(indexed, monkeypatch):
    old = {name.decode(): content for name, content in sql("SELECT name, content FROM documents")}
    assert ROUSSEAU in sources_found()
    assert (sql("PRAGMA user_version"), stored()) == ([(3,)], old)
    monkeypatch.setattr(index_module, "DOCUMENTS_PER_LOOK_UP", 0)
    assert ROUSSEAU in sources_found()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a forked copy of the test")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    ("moment", "version"),
    [
        ("CREATE TABLE contents", 1),
        ("DROP TABLE documents_1", 1),
        ("COMMIT", 1),
        ("DROP TABLE documents_2", 1),
        ("UPDATE contents", 3),
        ("INSERT INTO postings (rowid", 3),
    ],
)
def test_a_kill_during_the_migration_loses_nothing(indexed, monkeypatch, moment, version):
    old = {name.decode(): content for name, content in sql("SELECT name, content FROM documents")}

    def arm(connection, _):
        connection.execute("PRAGMA cache_size = 1")  # So that half-done work reaches the file.
        connection.set_trace_callback(lambda statement: moment in statement and os._exit(9))

    def migrate():
        before_each_connection(monkeypatch, arm)
        with open_to_search(INDEX):
            pass

    process = multiprocessing.get_context("fork").Process(target=migrate)
    process.start()
    process.join()
    assert process.exitcode == 9
    assert (sql("PRAGMA user_version"), sql("PRAGMA integrity_check")) == ([(version,)], [("ok",)])
    assert stored() == old
    assert ROUSSEAU in sources_found()


def test_a_version_1_index_that_cannot_be_written_is_searched_as_it_is(indexed, monkeypatch):
    # Permissions would not stop a test that is run as root.
    before_each_connection(
        monkeypatch, lambda connection, path: path and connection.execute("PRAGMA query_only = ON")
    )
    assert ROUSSEAU in sources_found()
    assert INDEX.read_bytes() == RELEASED.read_bytes()


def test_fingerprints_of_another_scheme_are_made_again_from_the_text(indexed, monkeypatch):
    sources_found()
    postings = sql("SELECT * FROM posting_places")
    sql("INSERT INTO postings (postings) VALUES ('delete-all')")
    sql("INSERT INTO postings (rowid, fingerprints) SELECT id, '01020304' FROM documents")
    sql("UPDATE contents SET fingerprints = x'01020304'")
    sql("UPDATE documents SET scheme = 'other', posted = 'other'")
    assert ROUSSEAU in sources_found()
    assert sql("SELECT * FROM posting_places") == postings


def test_a_path_is_never_taken_for_a_uri(classroom):
    """SQLite refuses the URI of a Windows network path, which starts with two slashes."""
    path = Path(f"/{Path.cwd()}/50% of #1?.idx" if os.name == "posix" else "50% of #1.idx")
    with open_index(path, create=True) as index:
        assert len(index) == 0
    assert [each.name for each in Path().glob("*.idx")] == [path.name]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 4", "index format 4 is newer than this release reads (3)"),
        ("PRAGMA application_id = 0", "not a Handshift index"),
        ("DROP TABLE documents", "not a Handshift index"),
        (None, "not a Handshift index"),
    ],
)
def test_a_file_that_is_not_our_index_is_refused_and_left_alone(indexed, cli, statement, message):
    if statement:
        sql(statement)
    else:
        Path("library.idx").write_text("My notes, which happen to have this name.")
    before = Path("library.idx").read_bytes()
    for command in (("index", "library", "-o"), ("check", "essays", "--sources")):
        run = cli(*command, "library.idx")
        assert (run.status, run.err.count("\n")) == (1, 1)
        assert run.err.startswith(f"library.idx: {message}")
    assert Path("library.idx").read_bytes() == before


def test_a_database_is_made_where_sqlite_cannot_serialize(classroom, monkeypatch):
    class Lacking(sqlite3.Connection):
        serialize = None

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Lacking))
    with open_index(INDEX, create=True) as index:
        assert not list(index.entries())
    assert sql("PRAGMA page_size") == [(16384,)] and sql("PRAGMA journal_mode") == [("delete",)]
