"""From a student's page to their case file, their other work and a portfolio, in Chromium."""

import io
import zipfile

import pypdfium2

from handshift import case_file
from tests.web.steps import decide, download, follow


def test_both_copies_follow_the_review_and_print_whole(app, tab, example, inspect, tmp_path):
    tab.goto(example)
    follow(tab, "Student B")
    decide(tab, tab.locator(".findings"), "Dismiss", "Dismissed")
    copies = {
        whose: download(tab, f"Case file for the {whose}").decode()
        for whose in ("panel", "student")
    }
    assert "Dismissed: a change of style." in copies["panel"]
    assert "Student A" in copies["panel"]
    assert not any(each in copies["student"] for each in ("Student A", "change of style"))
    with zipfile.ZipFile(io.BytesIO(app.client.get(f"{example}/report.zip").content)) as whole:
        whole.extractall(tmp_path)
    assert case_file(tmp_path, "Student B") == copies["panel"]

    sheet = tab.context.new_page()
    for html, size in zip(copies.values(), ("A4", "Letter"), strict=True):
        sheet.set_content(html)
        pages = list(pypdfium2.PdfDocument(sheet.pdf(format=size)))
        texts = [each.get_textpage() for each in pages]
        assert "What speaks for the student" in texts[0].get_text_range()
        assert sheet.locator(".hashes code").first.inner_text() in "".join(
            each.get_text_range() for each in texts
        )
        for page, text in zip(pages, texts, strict=True):
            right = max(text.get_rect(n)[2] for n in range(text.count_rects()))
            assert right <= page.get_width() - 40  # The margin is 45 points.
    sheet.set_viewport_size({"width": 390, "height": 800})
    assert sheet.evaluate("document.documentElement.scrollWidth") <= 390
