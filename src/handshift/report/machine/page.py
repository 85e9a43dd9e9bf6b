"""A search for machine writing as HTML."""

from markupsafe import Markup

from handshift.machine.result import MachineWriting
from handshift.report.machine import wording
from handshift.report.pages import render


def notebook_view(result: MachineWriting) -> Markup:
    return Markup(render("machine/notebook.html", machine=result, machine_words=wording, at=""))
