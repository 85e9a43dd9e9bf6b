"""Making a job, giving it files, and starting, stopping and deleting it."""

import time
from collections.abc import Collection
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Annotated

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from handshift.errors import HandshiftError
from handshift.web import wording
from handshift.web.routes.requests import Nothing, Reply, Site, action, job_of, site_of
from handshift.web.storage.job import COLLECTIONS, ROLES, GoneError, Job, Options, Status, Upload
from handshift.web.storage.uploads import Incoming, TooLargeError, copy_in

TITLE_CHARACTERS = 120
_PACKAGED = Path(__file__).parents[1] / "examples"
#: A wheel has its own copy of the checkout's folder.
EXAMPLES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[4] / "examples"
_EXAMPLES = {
    "check": ("Example class", {
        "essays": "submissions.zip", "sources": "library/*",
        "assignment": "assignment.txt", "roster": "roster.csv",
    }),
    "authors": ("Example: Jerome, with a passage by Paine", {"text": "two-authors.docx"}),
    "verify": ("Example: Thomas Hardy, passed off as Paine", {
        "text": "authors/hardy/tess-*", "known": "authors/paine/*",
    }),
}  # fmt: skip

Title = Annotated[str, msgspec.Meta(max_length=TITLE_CHARACTERS)]


class NewJob(msgspec.Struct):
    kind: str


class Start(msgspec.Struct):
    uploads: tuple[Annotated[int, msgspec.Meta(ge=0, le=2**53)], ...] = ()
    title: Title = ""
    options: Options | None = None


class Removal(msgspec.Struct):
    uploads: frozenset[int]


class Renaming(msgspec.Struct):
    title: Title


class Deletion(msgspec.Struct):
    library_copies: bool = False


def create(request: Request, body: NewJob) -> Reply:
    if body.kind not in ROLES:
        raise GoneError(body.kind)
    return {"url": site_of(request).folder.create(body.kind).status().url}


def example(request: Request, body: NewJob) -> Reply:
    if body.kind not in _EXAMPLES:
        raise GoneError(body.kind)
    site, (title, patterns) = site_of(request), _EXAMPLES[body.kind]
    job = site.folder.create(body.kind)
    files = [(role, path) for role in patterns for path in sorted(EXAMPLES.glob(patterns[role]))]
    return begin(site, job, [copy_in(job, role, path.name, path) for role, path in files], title)


async def upload(request: Request) -> Response:
    job, query = job_of(request), request.query_params
    needed, optional = ROLES[(await run_in_threadpool(job.status)).kind]
    if (role := query.get("role", "")) not in (*needed, *optional):
        raise HandshiftError("That kind of file has no place here.")
    declared = int(request.headers.get("content-length", 0))
    try:
        with await run_in_threadpool(Incoming, job, role, query.get("name", ""), declared) as file:
            async for piece in request.stream():
                await run_in_threadpool(file.write, piece)
            return JSONResponse({"number": await run_in_threadpool(file.keep)})
    except TooLargeError as error:
        raise HTTPException(413, str(error)) from error


def start(request: Request, body: Start) -> Reply:
    return begin(site_of(request), job_of(request), body.uploads, body.title, body.options)


def begin(
    site: Site, job: Job, numbers: Collection[int], title: str, options: Options | None = None
) -> Reply:
    status, chosen = job.status(), set(numbers)
    with job.database() as database:
        stored = [Upload(*row) for row in database.rows("SELECT * FROM uploads")]
    uploads = [each for each in stored if each.batch or each.number in chosen]
    if chosen - {each.number for each in uploads}:
        raise HandshiftError("Handshift was restarted while the files were copied. Try again.")
    _require_roles(status, uploads)
    if status.state == "draft":
        title = _unused(site, status, title.strip() or _title_from(status, uploads))
    job.start(chosen, title if status.state == "draft" else "", options)
    site.runner.submit(job)
    return {"go": status.url}


def progress(request: Request) -> Response:
    site, job = site_of(request), job_of(request)
    status, run = site.status(job), site.runner.run_of(job)
    stage, fraction, left = "Waiting for other work to finish", 0.0, ""
    if run:
        stage, done, total, fraction = run.progress
        stage = wording.STAGES.get(stage, stage) + f": {done:,} of {total:,}" * (total > 1)
        left = wording.time_left(run.pace.seconds_left(time.monotonic())) if total else ""
    return JSONResponse({"state": status.state, "stage": stage, "fraction": fraction, "left": left})


def stop(request: Request, _: Nothing) -> Reply:
    job = job_of(request)
    job.stop()
    site_of(request).runner.interrupt(job)
    return {}


def remove(request: Request, body: Removal) -> Reply:
    site, job = site_of(request), job_of(request)
    status, uploads = job.status(), job.uploads()
    _require_roles(status, [each for each in uploads if each.number not in body.uploads])
    job.remove_uploads([each for each in uploads if each.number in body.uploads], run_again=True)
    site.runner.submit(job)
    return {"said": "Removed."}


def rename(request: Request, body: Renaming) -> Reply:
    job = job_of(request)
    if not body.title.strip():
        raise HandshiftError("Give it a name.")
    job.rename(_unused(site_of(request), job.status(), body.title.strip()))
    return {"said": "Renamed."}


def delete(request: Request, body: Deletion) -> Reply:
    site, job = site_of(request), job_of(request)
    is_collection = job.status().kind in COLLECTIONS
    for each in site.listed(COLLECTIONS) if body.library_copies else ():
        if each.options.copied_from == job.id:
            site.delete(site.folder.job(each.id))
    site.delete(job)
    said = "Deleted, with its copies of the files."
    return {"go": "/library" if is_collection else "/reports", "said": said}


def _require_roles(status: Status, uploads: list[Upload]) -> None:
    if status.kind in COLLECTIONS and status.state != "draft":
        return  # Its files are removed once they have been read.
    for role in ROLES[status.kind][0]:
        if not any(each.role == role for each in uploads):
            raise HandshiftError(f"At least one file is needed under “{wording.ROLES[role]}”.")


def _title_from(status: Status, uploads: list[Upload]) -> str:
    """The name of the one file, download or folder that it is about."""
    role = "text" if status.kind == "compare" else ROLES[status.kind][0][0]
    tops = {PurePosixPath(each.name).parts[0] for each in uploads if each.role == role}
    name = tops.pop().removesuffix(".zip") if len(tops) == 1 else ""
    return name[:TITLE_CHARACTERS] or f"{wording.ROLES[role]} of {wording.day(status.created)}"


def _unused(site: Site, status: Status, title: str) -> str:
    """A collection's title opens the names of its documents, which must differ."""
    kinds = COLLECTIONS if status.kind in COLLECTIONS else (status.kind,)
    taken = {each.title for each in site.listed(kinds) if each.id != status.id}
    numbered = (f"{title}, no. {number}" for number in count(2))
    return title if title not in taken else next(each for each in numbered if each not in taken)


ROUTES = [
    action("/work", create, NewJob),
    action("/example", example, NewJob),
    Route("/work/{job}/upload", upload, methods=["POST"]),
    Route("/work/{job}/progress", progress),
    action("/work/{job}/start", start, Start),
    action("/work/{job}/stop", stop, Nothing),
    action("/work/{job}/remove", remove, Removal),
    action("/work/{job}/rename", rename, Renaming),
    action("/work/{job}/delete", delete, Deletion),
]
