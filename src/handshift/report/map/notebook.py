"""A map as a notebook shows it."""

from base64 import b64encode

from handshift.report.map.plots import PLOTS
from handshift.report.map.terminal import summary
from handshift.report.pages import render
from handshift.style.maps.result import StyleMap


def notebook_view(found: StyleMap) -> str:
    plots = {name: b64encode(plot(found, "svg")).decode() for name, plot in PLOTS.items()}
    return render("map/notebook.html", found=found, summary=summary(found), plots=plots)
