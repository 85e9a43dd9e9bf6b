"""The static report, the spreadsheet, hand-outs, case files and answers, as reviewed."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from markupsafe import Markup
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from handshift.errors import HandshiftError
from handshift.parallel.executor import open_executor
from handshift.parallel.isolation import Failure
from handshift.web.pages import render
from handshift.web.routes.requests import essay_of, job_of, site_of
from handshift.web.storage.job import GoneError

if TYPE_CHECKING:
    from handshift import Review

_PACKING_SECONDS = 1800


def whole_report(request: Request) -> Response:
    """Hundreds of pages take seconds to draw, so that is done in another process."""
    job = job_of(request)
    review = site_of(request).reviewed(job).report.review
    scratch = Path(tempfile.mkdtemp(dir=job.scratch))
    with open_executor(1, time_limit=_PACKING_SECONDS) as executor:
        [(_, packed)] = executor.run(pack, [(None, (job.path, review, scratch))])
    clean_up = BackgroundTask(shutil.rmtree, scratch, ignore_errors=True)
    if isinstance(packed, Failure):
        shutil.rmtree(scratch, ignore_errors=True)
        raise HandshiftError(packed.about("The report"))
    headers = _saved_as(f"{job.status().title}.zip")
    return FileResponse(packed, headers=headers, media_type="application/zip", background=clean_up)


def pack(task: tuple[Path, "Review", Path]) -> str:
    from handshift import open_report

    output, review, scratch = task
    stored = open_report(output)
    stored.write(stored.reviewed(review), scratch / "r", handouts=True, from_app=True)
    return shutil.make_archive(str(scratch / "report"), "zip", scratch / "r")


def spreadsheet(request: Request) -> Response:
    job = job_of(request)
    view = site_of(request).reviewed(job)
    headers = _saved_as(f"{job.status().title}.csv")
    return Response(view.stored.spreadsheet(view.report), headers=headers, media_type="text/csv")


def handout(request: Request) -> Response:
    view, document = essay_of(request)
    headers = _saved_as(f"Hand-out for {view.called(document.student)}.html")
    html = view.stored.handout(view.report, document.student, document.file)
    return Response(html, headers=headers, media_type="text/html")


def case_file(request: Request) -> Response:
    view, document = essay_of(request)
    is_students = request.query_params.get("copy") != "panel"
    whose = "for the student" if is_students else "for the panel"
    headers = _saved_as(f"Case file on {view.called(document.student)}, {whose}.html")
    html = view.stored.case_file(
        view.report, document.student, document.file, student_copy=is_students
    )
    return Response(html, headers=headers, media_type="text/html")


def answer(request: Request) -> Response:
    job = job_of(request)
    if not job.answer.exists():
        raise GoneError(job.id)
    status = job.status()
    html = render("saved_answer.html", job=status, answer=Markup(job.answer.read_text("utf-8")))
    return Response(html, headers=_saved_as(f"{status.title}.html"), media_type="text/html")


def _saved_as(name: str) -> dict[str, str]:
    safe = re.sub(r"[^\w ,.()-]+", "_", name)[-150:]
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(safe)}"}


ROUTES = [
    Route("/work/{job}/report.zip", whole_report),
    Route("/work/{job}/summary.csv", spreadsheet),
    Route("/work/{job}/essays/{essay}/hand-out", handout),
    Route("/work/{job}/essays/{essay}/case-file", case_file),
    Route("/work/{job}/answer.html", answer),
]
