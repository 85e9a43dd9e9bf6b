"""Tracked changes, citations and drafts in a browser."""

from tests.fixtures.revisions import changed, paragraph, run, word
from tests.web.files import prose
from tests.web.steps import MARKUP, decide, expect, follow, offer, press, students

OWN, ADDED = (" ".join(prose(each).decode().split()[:80]) for each in (0, 1))
PARTS = (
    run(f"{OWN} (Darwin, 1859; Mendel, 1866)."),
    changed(MARKUP, run(ADDED)),
    run("References"),
    run("Darwin, C. (1859). On the origin of species. London: John Murray."),
)
ESSAY = word("".join(map(paragraph, PARTS)), author="Student A")


def test_what_does_the_file_show(tab, inspect):
    follow(tab, "What does the file show?")
    inspect(tab)
    offer(tab, "text", {"final.docx": ESSAY})
    offer(tab, "drafts", {"draft 1.txt": OWN.encode()})
    press(tab, "Look at the file")
    expect(tab.locator(".findings")).to_contain_text(f"under another name, {MARKUP}")
    expect(tab.locator(".sheet")).to_contain_text("Cited, with no entry (paragraph 1): Mendel")
    expect(tab.locator(".sheet")).to_contain_text("new in the final text (paragraph")
    inspect(tab)


def test_an_insertion_in_a_class_is_filtered_and_dismissed(app, tab, inspect):
    tab.goto(app.origin + app.begin("check", essays={"a.docx": ESSAY, "b.txt": prose(2)}))
    tab.get_by_text("Under another name 1").click()
    expect(students(tab)).to_have_count(1)
    students(tab).click()
    expect(tab.locator("p .inserted").last).to_have_text(ADDED)
    inspect(tab)
    decide(tab, tab.locator(".findings li", has_text="another name"), "Dismiss", "Dismissed")
    follow(tab, "← All students")
    expect(tab.get_by_text("Under another name 1")).to_have_count(0)
