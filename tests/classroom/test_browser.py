import json
import shutil
from itertools import pairwise

import pypdfium2
import pytest

from handshift.classroom.folder import page_name
from handshift.report.pages import ERROR_RATES

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")


@pytest.fixture(scope="module")
def tab():
    """A tab that records each error, dialog, and request for anything but a report's own page."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        tab = browser.new_context(offline=True).new_page()
        tab.trouble = []
        for event in ("pageerror", "console", "dialog"):
            tab.on(event, lambda each: tab.trouble.append(each))
        tab.on("request", lambda r: r.is_navigation_request() or tab.trouble.append(r.url))
        yield tab
        browser.close()


def visit(tab, room, file=None):
    name = f"documents/{page_name(file)}" if file else "index.html"
    tab.goto((room.path / "report" / name).as_uri())


def test_the_table_sorts_and_a_passage_is_reached_by_keyboard_alone(tab, checked):
    visit(tab, checked)
    names = tab.locator(".students tbody th")
    assert names.first.inner_text() == "lumber.docx"

    def press_on(name):
        for _ in range(30):
            tab.keyboard.press("Tab")
            if tab.evaluate("document.activeElement.innerText").strip() == name:
                return tab.keyboard.press("Enter")
        return pytest.fail(f"{name} cannot be reached")

    press_on("Student")
    assert names.all_inner_texts() == sorted(path.name for path in checked.path.glob("essays/*"))
    press_on("Words")
    words = tab.locator(".students tbody td:nth-child(2)")
    counts = [int(text.replace(",", "")) for text in words.all_inner_texts()]
    assert counts == sorted(counts, reverse=True)
    tab.keyboard.press("Space")
    assert [int(text.replace(",", "")) for text in words.all_inner_texts()] == sorted(counts)
    assert tab.locator("th[aria-sort=ascending]").inner_text() == "Words"

    press_on("lumber.docx")
    tab.wait_for_url("**/lumber-*")
    press_on("1")
    here, there = (side.bounding_box() for side in tab.locator(":target .sides p").all()[:2])
    assert here["y"] == there["y"]
    assert here["x"] + here["width"] <= there["x"]
    assert tab.locator(":target .replace").count()
    assert tab.trouble == []


def test_every_page_shows_its_whole_text_as_text_and_fits_a_phone(tab, unruly):
    tab.set_viewport_size({"width": 360, "height": 700})
    pages = {file: record for file, record in unruly.records().items() if "error" not in record}
    for file in (None, *pages):
        visit(tab, unruly, file)
        facts = tab.evaluate("""({
            injected: document.querySelectorAll('img, main script').length,
            spills: document.documentElement.scrollWidth > innerWidth,
            lost: [...document.querySelectorAll('a[href^="#"]')]
                .filter(a => !document.querySelector(a.getAttribute('href'))).length,
            texts: [...document.querySelectorAll('.paragraph p')].map(p => [...p.childNodes]
                .filter(node => node.nodeName != 'A').map(node => node.textContent).join('')),
        })""")
        texts = [paragraph["text"] for paragraph in pages[file]["paragraphs"]] if file else []
        assert facts == {"injected": 0, "spills": False, "lost": 0, "texts": texts}, file
    assert tab.trouble == []
    tab.set_viewport_size({"width": 1280, "height": 720})


def test_urdu_runs_from_the_right_and_chinese_is_marked_as_chinese(tab, unruly):
    visit(tab, unruly, "essays/urdu.txt")
    assert tab.locator(".paragraph p").evaluate("p => getComputedStyle(p).direction") == "rtl"
    visit(tab, unruly, "essays/chinese.txt")
    assert tab.locator(".paragraph p:lang(zh)").count() == 1


def test_in_print_authors_are_named_and_patterned_and_navigation_is_gone(tab, spliced):
    visit(tab, spliced, "essays/two-authors.docx")
    tab.emulate_media(media="print")
    assert not tab.locator("nav").is_visible()
    assert "Author 2" in tab.locator(".margin b").all_inner_texts()
    band = tab.locator(".paragraph.fill-2").first
    assert "repeating" in band.evaluate("band => getComputedStyle(band).backgroundImage")
    assert band.evaluate("band => getComputedStyle(band).printColorAdjust") == "exact"
    tab.emulate_media(media="null")


@pytest.fixture
def phone(tab):
    tab.set_viewport_size({"width": 390, "height": 800})
    yield tab
    tab.set_viewport_size({"width": 1280, "height": 720})


def boxes(tab, selector):
    """Those of the text in each visible element, as left, top, right, bottom and the text."""
    return tab.locator(f"{selector} >> visible=true").evaluate_all("""all => all.map(element => {
        const range = document.createRange();
        range.selectNodeContents(element);
        const box = range.getBoundingClientRect();
        return [box.left, box.top, box.right, box.bottom, element.textContent.trim()];
    })""")


def test_on_a_phone_every_finding_of_the_class_is_in_sight(phone, checked):
    visit(phone, checked)
    cells = boxes(phone, ".students tr:has-text('kings.txt') td")
    assert all(left >= 0 and right <= 390 for left, _, right, *_ in cells)
    shown = " ".join(text for *_, text in cells)
    assert all(each in shown for each in ("10%", "mill-on-liberty.txt", "disguised"))
    assert max(right for _, _, right, *_ in boxes(phone, ".verdict")) <= 390


def test_on_a_phone_each_block_has_its_label_and_nothing_collides_or_breaks(phone, checked):
    visit(phone, checked, "essays/lumber.docx")
    blocks = sorted(boxes(phone, ".sides :is(th, .side-label, p)"), key=lambda box: box[1])
    labels = [text.split()[0].rstrip(",") for *_, text in blocks[::2]]
    assert labels == ["Here", "In"] * phone.locator(".sides tbody tr").count()
    ticks = boxes(phone, ".chart g text")
    assert len(ticks) > 2
    assert all(one[2] + 4 < other[0] for one, other in pairwise(ticks))
    visit(phone, checked, "essays/kings.txt")
    assert all(bottom - top < 30 for _, top, _, bottom, _ in boxes(phone, ".disguises bdi"))
    assert all(one[2] < other[0] for one, other in pairwise(boxes(phone, ".disguises th")))


def test_a_link_to_a_classmate_opens_at_the_shared_passage(phone, checked):
    visit(phone, checked, "essays/fashion.txt")
    phone.locator(".findings a:has-text('houses.md')").click()
    phone.wait_for_url("**/houses-*")
    card = phone.locator(".passage:has(:target)")
    assert 0 <= card.bounding_box()["y"] < 100
    assert "fashion.txt" in card.inner_text()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_on_paper_a_comparison_has_its_labels_on_every_sheet_and_only_there(tab, checked, paper):
    visit(tab, checked, "essays/lumber.docx")
    tab.add_style_tag(content=".sides p::before, .sides p::after { content: ' QQQ ' }")
    sheets = [
        sheet.get_textpage().get_text_range()
        for sheet in pypdfium2.PdfDocument(tab.pdf(format=paper))
    ]
    compared = ["QQQ" in sheet for sheet in sheets]
    assert sum(compared) > 1
    for label in ("Here, from paragraph", "In library/rousseau"):
        assert [label in sheet for sheet in sheets] == compared


def test_in_grey_a_source_differs_from_an_author_and_from_a_disguise(tab, checked):
    visit(tab, checked, "essays/kings.txt")

    def style(selector, name):
        return tab.locator(selector).first.evaluate(f"each => getComputedStyle(each).{name}")

    is_patterned = [style(f".swatch .fill-{n}", "fill").startswith("url") for n in (1, "source")]
    assert is_patterned == [False, True]
    for name in ("outlineStyle", "fontWeight"):
        assert style(".text .disguised", name) != style(".text .source:not(.disguised)", name)


@pytest.mark.parametrize("file", [None, "essays/pleasures.txt"])
def test_a_page_gives_the_measured_error_rates_and_what_they_cannot_show(tab, checked, file):
    measured = json.loads(ERROR_RATES.read_text(encoding="utf-8"))
    visit(tab, checked, file)
    cells = tab.locator(".limits tr:has(th:text-is('University papers')) td").all_inner_texts()
    assert [float(cell.rstrip("%")) / 100 for cell in cells] == pytest.approx(
        [
            measured[key]["University papers"]
            for key in ("untouched_flagged", "own_passages_flagged", "strangers_located")
        ]
    )
    assert "paraphrasing often defeats the test" in tab.locator(".limits").inner_text()
