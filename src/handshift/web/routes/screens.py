"""The first screen, the questions, and a job's own page in whatever state it is."""

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from handshift.web.pages import embedded, page
from handshift.web.routes.checks import class_page
from handshift.web.routes.library import collection_page
from handshift.web.routes.requests import job_of, site_of
from handshift.web.storage.job import COLLECTIONS, QUESTIONS, GoneError

_REPORTS = ("check", *QUESTIONS)


def home(request: Request) -> Response:
    site = site_of(request)
    reports = site.listed(_REPORTS, drafts=True)
    response = page("home.html", reports=reports, collections=site.listed(COLLECTIONS))
    response.background = BackgroundTask(site.warm_up)
    return response


def reports(request: Request) -> Response:
    site = site_of(request)
    return page("reports.html", reports=site.listed(_REPORTS, drafts=True), data=site.folder.path)


def ask(request: Request) -> Response:
    if (kind := request.path_params["kind"]) not in QUESTIONS:
        raise GoneError(kind)
    return page("ask.html", kind=kind)


def work(request: Request) -> Response:
    site, job = site_of(request), job_of(request)
    status = site.status(job)
    if status.state == "draft":
        return page("draft.html", job=status)
    if status.kind in COLLECTIONS:
        return collection_page(job, status)
    if status.kind == "check" and status.outcome.runs:
        return class_page(site, job, status)
    uploads = [] if status.state == "unreadable" else job.uploads()
    if status.state == "done":
        answer = embedded(job.answer.read_text("utf-8"))
        return page("answer.html", job=status, uploads=uploads, answer=answer)
    return page("unfinished.html", job=status, uploads=uploads)


async def alive(_: Request) -> Response:
    """A tab that lost the server asks for this until it is let in again."""
    return Response(status_code=204)


ROUTES = [
    Route("/alive", alive),
    Route("/", home),
    Route("/reports", reports),
    Route("/ask/{kind}", ask),
    Route("/work/{job}", work),
]
