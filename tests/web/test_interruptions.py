"""Uploads that are cut off, pages that are redrawn, and restarts, in Chromium."""

import pytest

from handshift.web.storage.job import Job
from tests.web.steps import MARKUP, expect, follow, offer, press

WORDS = b"Words that only this student wrote."
TWO_FILES = {"first.txt": WORDS, "second.txt": b"Other words."}


def hold_back(tab, pattern):
    """Such requests wait until the test lets them go."""
    waiting = []
    tab.route(pattern, lambda route: waiting.append(route))
    return waiting


def seem_busy(app, url):
    """Gives the means to end work that nothing is doing, so that the test chooses the moment."""
    job = Job(app.folder(url))
    job.start()
    return lambda: job.finish(job.status().revision, job.status().outcome)


@pytest.mark.parametrize(
    ("page", "role", "button"),
    [
        ("/", "essays", "Check the essays"),
        ("/library", "documents", "Add to the library"),
        ("{}/files", "essays", "Add to this report"),
    ],
)
def test_what_a_closed_tab_left_is_listed_and_can_be_deleted(
    app, tab, example, inspect, page, role, button
):
    closed = tab.context.new_page()
    closed.goto(page.format(example))
    hold_back(closed, "**/upload?*second*")
    offer(closed, role, TWO_FILES)
    if role == "documents":
        closed.get_by_label("Past students’ work").check()
    with closed.expect_request("**/upload?*second*"):
        press(closed, button)
    closed.close()
    assert app.holds(WORDS)
    tab.goto("/library" if role == "documents" else "/reports")
    tab.locator("li", has_text="Needs attention").get_by_role("link").click()
    expect(tab.locator("[data-pending]")).to_contain_text("first.txt")
    if page == "/":
        inspect(tab)
    press(tab, "Delete what it left")
    expect(tab.locator("#toast")).to_contain_text("eleted")
    assert not app.holds(WORDS)
    assert list(app.jobs.iterdir()) == [app.folder(example)]


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize("mishap", ["cancel", "cut", "failed start"])
def test_an_upload_that_fails_is_deleted_at_once(app, tab, example, is_late, mishap):
    tab.goto(f"{example}/files" if is_late else "/")
    stopped = "**/start" if mishap == "failed start" else "**/upload?*second*"
    tab.route(stopped, lambda route: None if mishap == "cancel" else route.abort())
    offer(tab, "essays", TWO_FILES)
    with tab.expect_response("**/discard"):
        with tab.expect_request(stopped):
            press(tab, "Add to this report" if is_late else "Check the essays")
        if mishap == "cancel":
            press(tab, "Cancel")
    tab.unroute(stopped)
    expect(tab.locator(".chosen li")).to_have_count(2)
    assert not app.holds(WORDS)
    assert list(app.jobs.iterdir()) == [app.folder(example)]


def test_keeping_a_class_leaves_nothing_if_it_fails_half_way(app, tab, example):
    job = Job(app.folder(example))
    (job.files / job.uploads()[-1].key).unlink()  # The class list, which is copied last.
    tab.goto(example)
    tab.get_by_text("More", exact=True).click()
    press(tab, "Keep in the library")
    press(tab, "Keep them")
    expect(tab.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    assert list(app.jobs.iterdir()) == [job.path]


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_form_outlasts_the_end_of_other_work(app, tab, example, is_deleted):
    end = seem_busy(app, example)
    tab.reload()
    offer(tab, "essays", TWO_FILES)
    tab.get_by_text("Add sources, the assignment").click()
    tab.get_by_text("Or paste the text").click()
    tab.get_by_label("text, pasted").fill(MARKUP)
    tab.get_by_label("Name of the report").fill("Hisory ")
    for _ in "ory ":
        tab.keyboard.press("ArrowLeft")
    app.post(f"{example}/delete") if is_deleted else end()
    expect(tab.get_by_text("In progress")).to_have_count(0)
    tab.keyboard.type("t")
    expect(tab.get_by_label("Name of the report")).to_have_value("History ")
    expect(tab.get_by_label("text, pasted")).to_be_visible()
    expect(tab.get_by_label("text, pasted")).to_have_value(MARKUP)
    expect(tab.locator(".chosen li")).to_have_count(2)


def test_ticks_a_dialog_and_an_upload_outlast_a_redrawing(app, tab, example):
    end = seem_busy(app, example)
    tab.goto(f"{example}/files")
    tab.get_by_label("Flag style more cautiously").check()
    tab.get_by_label("Guess which text was given").uncheck()
    waiting = hold_back(tab, "**/upload?*")
    offer(tab, "essays", {"late.txt": WORDS})
    press(tab, "Add to this report")
    tab.get_by_text("More", exact=True).click()
    press(tab, "Rename")
    tab.get_by_label("Name", exact=True).fill("Half a na")
    end()
    expect(tab.locator(".working")).to_have_count(0)
    tab.keyboard.type("me")
    expect(tab.get_by_label("Name", exact=True)).to_have_value("Half a name")
    tab.keyboard.press("Escape")
    expect(tab.get_by_text("More", exact=True)).to_be_focused()
    expect(tab.get_by_label("Flag style more cautiously")).to_be_checked()
    expect(tab.get_by_label("Guess which text was given")).not_to_be_checked()
    expect(tab.get_by_text("Copying file 1 of 1")).to_be_visible()
    waiting[0].abort()
    tab.unroute("**/upload?*")
    expect(tab.get_by_role("alert")).to_contain_text("late.txt could not be copied")


def test_typed_text_stays_even_when_its_page_has_gone(app, tab, example):
    seem_busy(app, example)
    tab.goto(example)
    follow(tab, "Student E")
    tab.get_by_text("Correct the student").click()
    tab.get_by_label("This file belongs to").fill("Someone else")
    app.post(f"{example}/delete")
    expect(tab.locator("h1")).to_have_text("That is not here")
    expect(tab.get_by_label("This file belongs to")).to_have_value("Someone else")


def test_an_open_tab_carries_on_after_a_restart(app, tab, example, inspect):
    tab.goto(example)
    follow(tab, "Student E")
    note, banner = tab.get_by_label("Your note on this essay"), tab.locator("#connection")
    note.fill("Typed before the restart")
    app.upload(app.draft(), "first.txt", WORDS)
    app.upload(example, "late.txt", WORDS)
    app.kill()
    try:
        press(tab.locator(".margin-notes"), "Save the note")
        expect(banner).to_contain_text("Handshift is not answering")
        expect(tab.locator("#toast")).to_contain_text("not saved")
    finally:
        app.start(app.port)
    assert not app.holds(WORDS)
    expect(banner).to_contain_text("Open the link from its window")
    inspect(tab)
    tab.context.new_page().goto(app.link)
    expect(banner).to_be_empty()
    press(tab.locator(".margin-notes"), "Save the note")
    expect(tab.locator("#toast")).to_contain_text("Note saved")
    assert "Typed before the restart" in app.client.get(f"{example}/decisions").text
