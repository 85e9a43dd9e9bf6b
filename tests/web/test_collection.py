"""A collection of papers, and the drawing of who shares with whom, in Chromium."""

import re

from tests.web.files import prose
from tests.web.steps import decide, download, expect, follow, offer, press

OF_A_CLASS = re.compile(r".{0,30}(?:student|classmate|\bclass|essay|teacher).{0,30}", re.IGNORECASE)
# With what dialogs and closed parts hold, and without the papers' own text.
OUR_WORDS = """() => {
    const roots = [document, ...[...document.querySelectorAll("template")].map((t) => t.content)];
    const all = roots.flatMap((root) => [...root.querySelectorAll("*")]);
    return all.filter((each) => !each.closest("noscript, .text p, .sides td p")).flatMap((each) => [
        ...[...each.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
        each.ariaLabel, each.placeholder,
    ]).join(" ");
}"""


def test_an_editor_checks_a_folder_of_papers(app, tab, inspect):
    papers = {"a.txt": prose(0, 1), "b.txt": prose(0, 2), "c.txt": prose(1, 3), "d.doc": b"?"}
    table = b"file,authors,date\na.txt,Ann Lee,2019\nb.txt,Lee Ann,2021\nc.txt,Cy Wu,2020\n"
    offer(tab, "essays", papers)
    offer(tab, "roster", {"authors.csv": table})
    tab.get_by_label("These are a collection of papers").check()
    press(tab, "Check the essays")
    expect(tab.get_by_role("link", name="Documents 4")).to_be_visible()
    url, said = tab.url, [tab.evaluate(OUR_WORDS)]
    expect(tab.locator(".roll tbody tr").first).to_contain_text("This is later than a.txt.")
    expect(tab.locator(".roll")).to_contain_text("By Ann Lee, 2019 (from the table).")
    tab.get_by_text("Download", exact=True).click()
    assert b",other_documents," in download(tab, "The spreadsheet")

    follow(tab, "Who shares")
    expect(tab.locator(".sharing text:not(.detail)")).to_have_text(["a.txt", "c.txt", "b.txt"])
    expect(tab.locator(".sharing .arc")).to_have_count(2)
    inspect(tab)
    said.append(tab.evaluate(OUR_WORDS))
    tab.locator(".sharing a", has_text="c.txt").locator("text").first.click()
    expect(tab.locator(".passage")).to_contain_text("The text there is the earlier.")
    said.append(tab.evaluate(OUR_WORDS))
    decide(tab, tab.locator(".passage"), "Dismiss", "Dismissed")
    tab.goto(f"{url}/sharing")
    expect(tab.locator(".sharing .arc")).to_have_class(["arc recycled"])

    for path in ("decisions", "files"):
        tab.goto(f"{url}/{path}")
        said.append(tab.evaluate(OUR_WORDS))
    assert not OF_A_CLASS.findall(" ".join(said))
    expect(tab.get_by_label("These are a collection of papers")).to_be_checked()


def test_a_page_says_what_its_hand_out_leaves_out(app, tab):
    offer(tab, "essays", {"Eva Roth.txt": prose(0), "t on Eva Roth.txt": prose(1)})
    offer(tab, "roster", {"class.csv": b"student\nEva Roth\nTheo Berg\n"})
    press(tab, "Check the essays")
    follow(tab, "Eva Roth")
    expect(tab.get_by_text("It leaves out")).to_contain_text("t on Eva Roth.txt")
    tab.get_by_role("link", name="Next").first.click()
    expect(tab.get_by_text("so its hand-out holds no other")).to_be_visible()
