"""The chart of a book's hands for its page, and a result as a notebook shows it."""

from markupsafe import Markup

from handshift.report.authors import hands
from handshift.report.authors.verdict import verdict_details, verdict_words
from handshift.report.pages import render
from handshift.style.result import Authorship

#: In per cent of the chart's width, on a wide screen and on a phone.
_CHARACTER_WIDTHS = {"wide": 1.15, "narrow": 3.2}


def hands_chart(result: Authorship, at: str | None = "") -> Markup:
    """`at` opens the ids of the paragraphs that marks link to. With None, nothing is a link."""
    axes = {screen: hands.axis(result, width) for screen, width in _CHARACTER_WIDTHS.items()}
    values = {"marks": hands.marks(result), "axes": axes, "style_range": hands.STYLE_RANGE}
    return Markup(render("authors/chart.html", **values, **_shared(result, at)))


def sections_table(result: Authorship, at: str | None = "") -> Markup:
    numbers = {each.start: number for number, each in enumerate(result.paragraphs, 1)}
    rows = [
        (hands.section_name(section, number), numbers.get(section.start, 1), section)
        for number, section in enumerate(result.sections, 1)
    ]
    return Markup(render("authors/sections.html", rows=rows, **_shared(result, at)))


def notebook_view(result: Authorship) -> str:
    return render(
        "authors/notebook.html",
        verdict=verdict_words(result.verdict),
        details=verdict_details(result),
        chart=hands_chart(result, None) if result.groups else "",
        sections=sections_table(result, None),
        **_shared(result, None),
    )


def _shared(result: Authorship, at: str | None) -> dict[str, object]:
    names = {group.author: hands.hand_name(result, group.author) for group in result.groups}
    return {"result": result, "names": names, "at": at}
