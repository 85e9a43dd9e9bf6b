"""The question about parallels, in a browser."""

from handshift.web.routes.jobs import EXAMPLES
from tests.web.files import DAMAGED_ZIP
from tests.web.steps import MARKUP, choose, download, expect, follow, offer, press


def test_parallels_are_ranked_and_a_reader_sees_more_or_fewer(tab, inspect):
    follow(tab, "Where are the parallels?")
    inspect(tab)
    choose(tab, "text", EXAMPLES / "essays/lumber.docx")
    rousseau = (EXAMPLES / "library/rousseau-social-contract.txt").read_bytes()
    sentence = b"The first list we made had to be thrown away. " + MARKUP.encode()
    offer(tab, "sources", {"rousseau.txt": rousseau, "note.txt": sentence, "a.zip": DAMAGED_ZIP})
    press(tab, "Find the parallels")
    shown = tab.locator(".passage:visible")
    expect(shown.first).to_contain_text("rousseau.txt, paragraph")
    expect(tab.locator(".notice:visible")).to_contain_text("a.zip")
    inspect(tab)
    counts = []
    for score in (50, 6):
        tab.get_by_role("radio", name=f"{score} or more").check()
        counts.append(int(tab.locator(".thresholds tr:has(:checked) td").first.inner_text()))
        expect(shown).to_have_count(counts[-1])
        expect(tab.locator("[data-for]:visible")).to_contain_text(f"a score of {score} or more")
    assert 0 < counts[0] < counts[1]
    assert b"Show more or fewer" in download(tab, "Download")
