"""One student across reports: their other work, and a portfolio of it."""

from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from handshift.web.pages import essay_url, page
from handshift.web.routes.requests import essay_of, job_of, site_of

if TYPE_CHECKING:
    from handshift.web.other_work import Found


def works(request: Request) -> Response:
    from handshift.web.other_work import other_work

    site, job = site_of(request), job_of(request)
    view, checked = essay_of(request)
    found = other_work(site.folder, job, checked.id)._asdict()
    values = {"job": site.status(job), "view": view, "checked": checked, "link": _link}
    return page("other_work.html", **values, **found)


def _link(found: "Found") -> str:
    if found.work.id:
        return essay_url(found.job.id, found.work.id)
    return found.job.url + "/files#added" * found.work.is_earlier


ROUTES = [Route("/work/{job}/essays/{essay}/works", works)]
