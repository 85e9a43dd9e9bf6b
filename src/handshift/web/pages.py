"""The app's templates, style sheets and scripts."""

from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from handshift.report.pages import render_from
from handshift.web import wording

_HERE = Path(__file__).parent
# Windows takes media types from its registry, where a script is often plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATIC = {f"/static/{each.name}": each for each in (_HERE / "static").iterdir()}
#: The styles of the static reports, whose templates the app's pages include.
_REPORT_STYLES = "/static/report.css"
ASSETS = {*_STATIC, _REPORT_STYLES}


def render(template: str, **values: object) -> str:
    return render_from(_HERE / "templates", f"app/{template}", {"words": wording, **values})


def page(template: str, **values: object) -> Response:
    return HTMLResponse(render(template, **values))


def problem(request: Request, status: int, title: str, message: str) -> Response:
    """A page for a person, or JSON for the script that asked on their behalf."""
    if request.method != "GET" or request.headers.get("accept") == "application/json":
        return JSONResponse({"problem": message}, status)
    return HTMLResponse(render("problem.html", title=title, message=message, status=status), status)


async def asset(request: Request) -> Response:
    path = request.scope["path"]
    return Response(_content(path), media_type=_TYPES[Path(path).suffix])


@cache
def _content(path: str) -> str:
    return render("report.css") if path == _REPORT_STYLES else _STATIC[path].read_text("utf-8")
