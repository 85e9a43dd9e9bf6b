"""Links between students in the app, and a portfolio's page, in Chromium."""

import handshift
from handshift.report.portfolio.page import portfolio_page
from handshift.text.document import Block, Document, Properties
from tests.fixtures.revisions import paragraph, run, word
from tests.style.known.test_verify import dutch, work
from tests.web.steps import MARKUP, decide, download, expect, follow
from tests.web.test_class import checked


def test_linked_students_are_shown_together_and_their_link_takes_a_decision(app, tab, inspect):
    names = [MARKUP, MARKUP, "Writer Two", "Writer Three"]
    essays = {
        f"Student {letter}.docx": word(paragraph(run(dutch(number, number))), author=name)
        for number, (letter, name) in enumerate(zip("ABCD", names, strict=True))
    }
    url = checked(app, tab, essays=essays)
    expect(tab.locator(".lead")).to_contain_text("2 of 4 students have something to review")
    tab.get_by_role("link", name="See how").click()
    group = tab.locator("#links + .group")
    expect(group).to_contain_text(MARKUP)
    expect(group.get_by_role("link")).to_have_text(["Student A.docx", "Student B.docx"])
    group.get_by_role("link").last.click()
    expect(tab.locator("h1")).to_contain_text("Student B")
    finding = tab.locator(".findings li", has_text="Linked to")
    expect(finding).to_contain_text(MARKUP)
    inspect(tab)
    decide(tab, finding, "Confirm", "Confirmed")
    assert "Confirmed: a link to other" in download(tab, "Case file for the panel").decode()
    follow(tab, "Student A.docx")
    decide(tab, finding, "Undo", "Undone")
    decide(tab, finding, "Dismiss", "Dismissed")
    panel, own = (download(tab, f"Case file for the {e}").decode() for e in ("panel", "student"))
    assert "Dismissed: a link to other students" in panel
    assert not any("finding-links" in each or "Student B" in each for each in (panel, own))
    tab.goto(url)
    expect(tab.locator(".lead")).to_contain_text("Nothing is left to review")
    expect(tab.locator("#links")).to_have_count(0)


def test_a_portfolios_timeline_goes_by_date_and_fits_a_phone(tab, inspect):
    def saved(title, name, day):
        found = Document.from_blocks(map(Block, work(title)), name)
        said = Properties(author=MARKUP, modified=f"2026-03-0{day}T10:00:00+00:00")
        return Document(found.text, found.paragraphs, name, properties=said)

    given = (
        ("crime", "late", 9),
        ("rights", MARKUP[:28], 1),
        ("notes-from", "b", 2),
        ("common", "c", 3),
    )
    tab.goto("about:blank")  # Away from the app, whose policy is not the page's own.
    tab.set_content(portfolio_page(handshift.portfolio([saved(*each) for each in given])))
    expect(tab.locator(".timeline h3 .file")).to_have_text([MARKUP[:28], "b", "c", "late"])
    expect(tab.locator(".timeline .hand")).to_have_text(["Group 2", "Group 1"] * 2)
    expect(tab.locator(".timeline dd").first).to_have_text(MARKUP)
    assert tab.locator("img").count() == 0
    inspect(tab)
