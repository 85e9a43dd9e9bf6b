"""The app opens a release's data folder whole, and the teacher's decisions still hold."""

import io
import json
import shutil
import zipfile
from pathlib import Path, PurePosixPath

import pytest

from handshift.web.storage.job import Job
from tests.released.browsing import act, controls, essays, fetch, page, texts, upload
from tests.released.stored import OLD_EXAMPLES, SECOND, recorded, rows
from tests.web.conftest import Server

SHOWN = recorded(SECOND, "app")
CHECK = SHOWN["check"]
SUMMARY = (SECOND / "app-summary.csv").read_bytes()
#: A new run does not repeat the false alarm in `houses.md`, though its dismissal stays on record.
RERUN = SUMMARY.replace(b"Dismissed: style, ", b"Dismissed: ")
CELLS = ("student", "reused_share", "quoted_share", "share_before_review", "review")


@pytest.fixture
def app():
    shutil.copytree(SECOND / "app", "app")
    for folder in SHOWN["empty_folders"]:  # Git does not keep them.
        Path(folder).mkdir(exist_ok=True)
    server = Server(Path("app").absolute())
    yield server
    server.kill()


def cells(table):
    """By the essay's own name, which stays when the zip gets another."""
    return sorted([PurePosixPath(row["file"]).name, *map(row.get, CELLS)] for row in rows(table))


def summary(app):
    return fetch(app, f"{CHECK}/summary.csv").content


def text_of(app, url):
    return texts(page(app, url), "main")[0]


def assert_reviewed_as_recorded(app, expected=SUMMARY):
    assert cells(summary(app)) == cells(expected)
    listed = text_of(app, f"{CHECK}/decisions")
    assert [each for each in SHOWN["decisions"] if each not in listed] == []
    assert len(controls(page(app, f"{CHECK}/decisions"), "Undo")) == len(SHOWN["decisions"])
    assert "no longer in the report" not in listed


def test_every_page_and_download_of_every_job_opens(app):
    lists = [page(app, each) for each in ("/", "/reports", "/library")]
    links = {link.attributes.get("href") for each in lists for link in each.css("a")}
    for url, title in SHOWN["titles"].items():
        assert url in links
        assert texts(page(app, url), "h1") == [title]
    for url, names in SHOWN["collections"].items():
        listed = text_of(app, url)
        assert [name for name in names if name not in listed] == []
    [answer] = SHOWN["answer"]
    assert answer in text_of(app, SHOWN["question"])
    assert answer in texts(page(app, f"{SHOWN['question']}/answer.html"), "body")[0]

    uploads = text_of(app, f"{CHECK}/files")
    assert [name for name in ("submissions.zip", "late.txt") if name not in uploads] == []
    students = []
    for url in set(essays(app, CHECK).values()):
        students += texts(page(app, url), "h1")
        assert students[-1] in fetch(app, f"{url}/hand-out").text
    assert sorted(students) == sorted(row["student"] for row in rows(SUMMARY))
    with zipfile.ZipFile(io.BytesIO(fetch(app, f"{CHECK}/report.zip").content)) as whole:
        assert {row["page"] for row in rows(SUMMARY)} <= set(whole.namelist())
        assert cells(whole.read("summary.csv")) == cells(SUMMARY)


def test_the_decisions_hold_as_stored_and_can_be_undone(app):
    assert_reviewed_as_recorded(app)
    for undoing in controls(page(app, f"{CHECK}/decisions"), "Undo"):
        if undoing["kind"] != "student":
            act(app, CHECK, "decide", **undoing)
    assert {row["file"]: (row["reused_share"], row["review"]) for row in rows(summary(app))} == {
        row["file"]: (row["share_before_review"], "") for row in rows(SUMMARY)
    }


def test_the_decisions_hold_when_the_check_is_run_again(app):
    act(app, CHECK, "start")
    assert_reviewed_as_recorded(app, RERUN)


@pytest.mark.parametrize("removed_first", [False, True])
def test_the_decisions_hold_when_the_zip_is_replaced_by_its_copy(app, removed_first):
    def remove(name):
        [button] = page(app, f"{CHECK}/files").css(f'[aria-label="Remove {name}"]')
        return json.loads(button.attributes["data-body"])["uploads"]

    files = {"Essay (1).zip": (OLD_EXAMPLES / "submissions.zip").read_bytes()}
    old = remove("submissions.zip")
    if removed_first:  # With the late file too, so that the report has no essays for a while.
        job = Job(app.folder(CHECK))
        [late] = (each for each in job.uploads() if each.name == "late.txt")
        files["late.txt"] = (job.files / late.key).read_bytes()
        app.post(f"{CHECK}/remove", uploads=[*old, late.number]).raise_for_status()
    act(app, CHECK, "start", uploads=[upload(app, CHECK, *each) for each in files.items()])
    if not removed_first:
        act(app, CHECK, "remove", uploads=old)
    assert_reviewed_as_recorded(app, RERUN)
