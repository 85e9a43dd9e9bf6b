"""Whose each file is, and what the teacher decided about it, in Chromium."""

import io
import zipfile

from handshift import case_file
from tests.web.files import prose, zipped
from tests.web.steps import (
    decide,
    download,
    expect,
    follow,
    offer,
    press,
    remove,
    students,
)

TASK = "Write about one custom of your town, and explain how it came about and whom it serves."


def checked(app, tab, **roles):
    url = app.begin("check", **roles)
    assert app.wait(url)["state"] == "done"
    tab.goto(url)
    return url


def correct(tab, name, others=None):
    tab.get_by_text("Correct the student").click()
    tab.get_by_label("This file belongs to").fill(name)
    if others:
        tab.get_by_label(others).check()
    decide(tab, tab, "Save the name", "Saved.")


def row(tab, text):
    return tab.locator(".roll tbody tr", has=tab.locator("th", has_text=text))


def test_a_zip_that_is_dropped_again_doubles_nobody_and_takes_over_the_decisions(app, tab):
    files = {"ann.txt": prose(0, 1), "bob.txt": prose(2, 1), "cy.txt": prose(3)}
    url = checked(app, tab, essays={"Essay.zip": zipped(files)})
    follow(tab, "ann.txt")
    decide(tab, tab.locator(".passage"), "Dismiss", "Dismissed")
    tab.get_by_label("Your note on this essay").fill("They worked together.")
    decide(tab, tab.locator(".margin-notes"), "Save the note", "Note saved.")
    tab.goto(f"{url}/files")
    offer(tab, "essays", {"Essay (1).zip": zipped(files | {"di.txt": prose(4)})})
    press(tab, "Add to this report")
    expect(tab.get_by_role("link", name="Students 4")).to_be_visible()
    follow(tab, "Files")
    remove(tab, "Essay.zip")
    assert app.wait(url)["state"] == "done"
    tab.goto(url)
    expect(students(tab)).to_have_text(["ann.txt", "bob.txt", "cy.txt", "di.txt"])
    expect(tab.locator(".share b")).to_have_text(["0%"] * 4)
    expect(row(tab, "ann.txt")).to_contain_text("They worked together.")


def test_corrections_keep_files_together_and_go_to_the_library_with_the_class(app, tab):
    files = {"draft.txt": prose(0), "final.txt": prose(0, 1), "other.txt": prose(2)}
    url = checked(app, tab, essays=files)

    def correct_in(link, *how):
        follow(tab, link)
        correct(tab, *how)
        assert app.wait(url)["state"] == "done"
        tab.goto(url)

    correct_in("draft.txt", "FINAL.TXT")
    expect(students(tab)).to_have_count(2)
    correct_in("draft.txt", "Ann Lee")
    assert sorted(students(tab).all_inner_texts()) == ["Ann Lee", "other.txt"]
    correct_in("other.txt", "ann lee")
    expect(students(tab)).to_have_text(["Ann Lee"])
    correct_in("other.txt", "Bob Ray", "Only this file")
    expect(students(tab)).to_have_text(["Ann Lee", "Bob Ray"])

    kept = app.post(f"{url}/keep", title="Spring").json()["go"]
    assert app.wait(kept)["state"] == "done"
    tab.goto(kept)
    expect(tab.locator(".listing li", has_text="Ann Lee")).to_have_count(2)
    checked(app, tab, collections=[kept], essays={"essays.zip": zipped(files)})
    expect(tab.get_by_text("The sources hold this class itself")).to_be_visible()
    expect(tab.get_by_text("Matches a source")).to_have_count(0)


def test_one_source_is_excluded_and_only_a_published_one_reaches_the_hand_out(app, tab, inspect):
    url = checked(
        app,
        tab,
        essays={"ann.txt": prose(0, 9, 1, 11, 2)},
        sources={"reading.txt": prose(0), "week2/reading.txt": prose(1)},
        published={"tract.txt": prose(2)},
    )
    follow(tab, "ann.txt")
    handout = download(tab, "Download the hand-out")
    assert (b"tract.txt" in handout, b"reading.txt" in handout) == (True, False)
    decide(tab, tab.locator(".passage"), "Exclude this source", "Source excluded")
    tab.goto(url)
    expect(row(tab, "ann.txt")).to_contain_text("Matches tract.txt and week2/reading.txt.")
    expect(row(tab, "ann.txt")).to_contain_text(", which you excluded, were left out.")
    inspect(tab)


def test_what_was_set_aside_or_not_searched_is_said_and_can_be_reviewed(
    app, tab, inspect, tmp_path
):
    essays = {f"{n}.txt": TASK.encode() * (n < 2) + b"\n\n" + prose(n) for n in range(5)}
    essays["quoter.txt"] = b'"' + prose(4) + b'"'
    empty = app.begin("past", "Last year", documents={"scan.pdf": b"%PDF-1.4\n cut off"})
    app.wait(empty)
    url = checked(app, tab, collections=[empty], essays=essays)
    expect(tab.get_by_text("The collection “Last year” was not searched")).to_be_visible()
    expect(students(tab)).to_have_text(["quoter.txt", "4.txt", "0.txt", "1.txt", "2.txt", "3.txt"])
    expect(row(tab, "0.txt")).to_contain_text("Taken for given text: “Write about one custom")
    tab.get_by_text("Quotes much").click()
    expect(students(tab)).to_have_text(["quoter.txt"])
    follow(tab, "quoter.txt")
    inspect(tab)
    decide(tab, tab.locator(".findings"), "Dismiss", "Dismissed")
    tab.goto(url)
    expect(tab.get_by_text("Quotes much")).to_have_count(0)
    with zipfile.ZipFile(io.BytesIO(app.client.get(f"{url}/report.zip").content)) as report:
        report.extractall(tmp_path)
    assert "Dismissed: much quotation without credit." in case_file(tmp_path, "quoter.txt")
    page = (tmp_path / "index.html").read_text("utf-8")
    assert "was not searched" in page
    assert not ("--assume" in page or "<code>" in page)
