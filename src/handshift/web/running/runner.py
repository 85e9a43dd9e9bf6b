"""The queue of jobs. Single questions have a lane of their own, so a class never holds them up."""

import threading
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from handshift.errors import HandshiftError
from handshift.parallel.isolation import Child, Failure, Tell
from handshift.progress import Cancel, Cancelled, Progress
from handshift.web.running.pace import Pace
from handshift.web.storage.folder import DataFolder
from handshift.web.storage.job import QUESTIONS, Job, Outcome, Status

_DIED = "The work stopped unexpectedly, perhaps for want of memory. What was finished is kept."


class Run:
    """A job in a process of its own, which yields to the pages and ends if the server dies."""

    def __init__(self, folder: DataFolder, job: Job) -> None:
        self.progress, self.pace = Progress("Getting ready", 0, 0, 0.0), Pace()
        self.was_interrupted = False
        self._child, self._address = Child(background=True), (folder.path, job.id)

    def follow(self) -> Outcome | str:
        """Do the job, and return its outcome or the reason why there is none."""
        with closing(self._child):
            result: Outcome | str | Failure = self._child.follow(_work, self._address, self._hear)
        if isinstance(result, Failure):
            return _DIED if result.kind == "crash" else result.message
        return result

    def interrupt(self) -> None:
        self.was_interrupted = True
        self._child.stop()

    def _hear(self, progress: Progress) -> None:
        self.progress = progress
        self.pace.mark(time.monotonic(), progress.fraction)


def _work(address: tuple[Path, str], tell: Tell, cancel: Cancel) -> Outcome | str:
    """Runs in the job's process, which alone needs what `tasks` imports."""
    from handshift.web.running.tasks import perform

    folder = DataFolder(address[0])
    try:
        job = folder.job(address[1])
        # A killed server's run may still be ending.
        with FileLock(job.path / "run.lock", mode=0o600):
            return perform(folder, job, tell, cancel)
    except Cancelled:
        return _DIED
    except (HandshiftError, OSError) as error:
        return str(error)
    except Exception as error:
        traceback.print_exc()
        return f"Handshift failed ({error!r}). Please report this as a bug."


class Runner:
    def __init__(self, folder: DataFolder) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self._classes, self._questions = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._runs: dict[str, Run] = {}
        #: Failures that could not be stored, as on a full disk, by job and revision.
        self._unstored: dict[tuple[str, int], str] = {}
        self._closing = False

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        """The jobs stay `waiting`, and go on at the next start."""
        with self._lock:
            self._closing = True
            for run in self._runs.values():
                run.interrupt()
        for lane in (self._classes, self._questions):
            lane.shutdown(cancel_futures=True)

    def resume(self) -> None:
        for status in reversed(self._folder.listed()):
            if status.state == "waiting":
                self.submit(self._folder.job(status.id))

    def submit(self, job: Job) -> None:
        """A run of this job that is under way gives place to the new one."""
        self.interrupt(job)
        lane = self._questions if job.status().kind in QUESTIONS else self._classes
        lane.submit(self._run, job)

    def interrupt(self, job: Job) -> None:
        with self._lock:
            if run := self._runs.get(job.id):
                run.interrupt()

    @contextmanager
    def halted(self, job: Job) -> Iterator[None]:
        """For deleting its files. Its process would write them again, and Windows would refuse."""
        while True:
            with self._lock:
                if not (run := self._runs.get(job.id)):
                    yield
                    return
                run.interrupt()
            time.sleep(0.05)

    def run_of(self, job: Job) -> Run | None:
        return self._runs.get(job.id)

    def status(self, stored: Status) -> Status:
        error = self._unstored.get((stored.id, stored.revision))
        return stored._replace(state="failed", error=error) if error else stored

    def _run(self, job: Job) -> None:
        status = None
        try:
            with self._lock:
                status = job.status()
                if self._closing or status.state != "waiting":
                    return
                run = self._runs[job.id] = Run(self._folder, job)
            result = run.follow()
            if isinstance(result, Outcome) or not run.was_interrupted:
                job.finish(status.revision, result)
        except (HandshiftError, OSError) as error:
            if status:
                self._unstored[job.id, status.revision] = str(error)
        finally:
            with self._lock:
                self._runs.pop(job.id, None)
