"""An index that a release wrote still has every text, and knows whose each is."""

import json
import shutil
from pathlib import Path

import pytest

from tests.released import record
from tests.released.stored import (
    SECOND,
    assert_kept,
    both_releases,
    json_lines,
    recorded,
    restore,
    results,
)

LISTED = json_lines((SECOND / "index-list.jsonl").read_text("utf-8"))


def listed(cli):
    return json_lines(cli(*record.LISTING.split()).out)


def assert_found_again(cli, release, name):
    found = cli(*record.JSON_COMMANDS[name].split(), "--json").out
    assert_kept(recorded(release, name), json.loads(found))


def passages(cli, *essays):
    assert cli("check", *essays, "--sources", "library.idx", "-o", "new", "-j", 1).status == 0
    return [each["passages"] for each in results("new").values()]


@both_releases
def test_it_finds_the_same_passages_without_the_originals(cli, release):
    restore(release)
    shutil.rmtree("library")
    assert_found_again(cli, release, "reuse-index")


@both_releases
def test_it_takes_more_documents_and_keeps_its_own(cli, release):
    restore(release)
    shutil.rmtree("library")
    before = {each["file"] for each in listed(cli)}
    assert cli("index", "authors/hardy", "-o", "library.idx", "-j", 1).status == 0
    added = {each.as_posix() for each in Path("authors/hardy").iterdir()}
    assert {each["file"] for each in listed(cli)} == before | added
    assert_found_again(cli, release, "reuse-index")


def test_it_lists_the_same_documents_and_students_before_and_after_a_change(cli):
    restore(SECOND)
    assert_kept(LISTED, listed(cli))
    assert cli("index", "assignment.txt", "-o", "library.idx", "-j", 1).status == 0
    assert_kept(LISTED, [each for each in listed(cli) if each["file"] != "assignment.txt"])


def test_a_stranger_who_copies_the_kept_essays_is_told_whose_they_are(cli):
    restore(SECOND)
    shutil.rmtree("downloads")
    assert_found_again(cli, SECOND, "reuse-kept")
    found = [each for essay in passages(cli, "authors/hardy") for each in essay]
    assert {(each["matched_file"], each["matched_student"]) for each in found} == {
        (each["file"], each["student"]) for each in LISTED if each["kept"]
    }
    assert {each["relation"] for each in found} == {"source"}


@pytest.mark.parametrize("platform", record.DOWNLOADS)
def test_a_download_that_it_keeps_is_not_its_own_source(cli, platform):
    restore(SECOND)
    essays = passages(cli, *record.DOWNLOADS[platform].split())
    matched = sorted([each["matched_file"] for each in essay] for essay in essays)
    assert matched == [[], ["library/thoreau-a-winter-walk.txt"]]
