"""The routes put together behind the guard, and what each kind of failure looks like."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from handshift.errors import HandshiftError
from handshift.web.guard import Guard
from handshift.web.pages import ASSETS, asset, moved_style, problem
from handshift.web.routes import checks, downloads, jobs, library, screens, students
from handshift.web.routes.requests import Site
from handshift.web.running.runner import Runner
from handshift.web.storage.folder import DataFolder
from handshift.web.storage.job import GoneError
from handshift.web.wording import for_the_app


def make_app(folder: DataFolder, runner: Runner, port: int, token: str) -> Guard:
    parts = screens, jobs, checks, downloads, library, students
    routes = [route for part in parts for route in part.ROUTES]
    routes += [Route("/styles/{key}", moved_style), *(Route(path, asset) for path in ASSETS)]
    expected = HandshiftError, HTTPException, ClientDisconnect, OSError
    app = Starlette(
        routes=routes,
        exception_handlers=dict.fromkeys((*expected, Exception), _explain),
    )
    app.state.site = Site(folder, runner)
    return Guard(app, port, token)


def _explain(request: Request, error: Exception) -> Response:
    status = error.status_code if isinstance(error, HTTPException) else 400
    if isinstance(error, GoneError) or status == 404:
        message = "It may have been deleted, or replaced when the class was checked again."
        return problem(request, 404, "That is not here", f"It could not be found. {message}")
    if isinstance(error, HTTPException):
        message = error.detail
    elif isinstance(error, HandshiftError | ClientDisconnect):
        message = for_the_app(str(error))
    elif isinstance(error, OSError):
        status, message = 507, f"The disk could not be used ({error.strerror}). Check for room."
    else:
        status, message = 500, "This is a fault in Handshift. Its window has details to report."
    return problem(request, status, "That did not work", message)
