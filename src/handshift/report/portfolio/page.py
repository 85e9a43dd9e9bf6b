"""A portfolio as HTML."""

from markupsafe import Markup

from handshift.classroom.portfolio import Portfolio
from handshift.report.facts.file import about_file
from handshift.report.known.wording import CAUTION
from handshift.report.pages import render
from handshift.report.portfolio import wording
from handshift.report.portfolio.timeline import timeline


def portfolio_page(result: Portfolio) -> str:
    return render("portfolio/portfolio.html", result=result, section=portfolio_section(result))


def portfolio_section(result: Portfolio) -> Markup:
    """To embed in another page. It brings its own style, and names no one in the population."""
    values = {"result": result, "entries": timeline(result), "caution": CAUTION}
    return Markup(render("portfolio/section.html", wording=wording, about=about_file, **values))
