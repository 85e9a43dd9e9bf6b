"""One student across reports: their other work, and a portfolio of it."""

from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from handshift.errors import HandshiftError
from handshift.web.pages import essay_url, page
from handshift.web.routes.jobs import begin
from handshift.web.routes.requests import Reply, action, essay_of, job_of, site_of
from handshift.web.storage.job import KeptWork, Options
from handshift.web.titles import TITLE_CHARACTERS

if TYPE_CHECKING:
    from handshift.web.other_work import Found


def works(request: Request) -> Response:
    from handshift.web.other_work import other_work

    site, job = site_of(request), job_of(request)
    view, checked = essay_of(request)
    found = other_work(site.folder, job, checked.id)._asdict()
    values = {"job": site.status(job), "view": view, "checked": checked, "link": _link}
    return page("other_work.html", **values, **found)


def portfolio(request: Request, ticks: dict[str, bool]) -> Reply:
    """`ticks` has `use` and `supervised` for each work, each followed by its hash."""
    from handshift.web.other_work import other_work

    site, (view, checked) = site_of(request), essay_of(request)
    if checked.students[1:]:
        raise HandshiftError("A portfolio is of one person. Start from one member’s own essay.")
    chosen = tuple(
        KeptWork(each.job.id, digest, _name(each), is_supervised, each.tie != "account")
        for each in other_work(site.folder, job_of(request), checked.id).found
        for digest in [each.work.digest]
        if (is_supervised := ticks.get(f"supervised {digest}", False)) or ticks.get(f"use {digest}")
    )
    if not chosen[1:]:
        raise HandshiftError("Tick the works to include. One alone cannot be compared.")
    title = f"Portfolio of {view.called(checked.student)}"[:TITLE_CHARACTERS]
    with site.drafting("portfolio") as job:
        return begin(site, job, (), title, Options(works=chosen))


def _name(found: "Found") -> str:
    """With no slash, since only the end of a path would be shown."""
    return f"{found.job.title}: {found.name}".replace("/", "-")


def _link(found: "Found") -> str:
    if found.work.id:
        return essay_url(found.job.id, found.work.id)
    return found.job.url + "/files#added" * found.work.is_earlier


ROUTES = [
    Route("/work/{job}/essays/{essay}/works", works),
    action("/work/{job}/essays/{essay}/portfolio", portfolio, dict[str, bool]),
]
