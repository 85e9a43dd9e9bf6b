"""Verifications and attributions as HTML."""

from collections.abc import Sequence

from markupsafe import Markup

from handshift.report.known import wording
from handshift.report.known.plot import verification_plot
from handshift.report.pages import render
from handshift.style.known.result import Attribution, Verification


def verification_page(result: Verification) -> str:
    return render("known/verification.html", result=result, section=verification_section(result))


def verification_section(result: Verification) -> Markup:
    """To embed in another page. It brings its own style, and names no one in the population."""
    plot = verification_plot(result)
    return Markup(render("known/section.html", result=result, plot=plot, wording=wording))


def attribution_page(results: Sequence[Attribution]) -> str:
    return render("known/attribution.html", results=results, wording=wording)
