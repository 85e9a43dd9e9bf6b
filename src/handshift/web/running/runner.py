"""The queue of jobs. Single questions have a lane of their own, so a class never holds them up."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import msgspec

from handshift.errors import HandshiftError
from handshift.progress import Progress
from handshift.web.running.pace import Pace
from handshift.web.running.worker import Message
from handshift.web.storage.folder import DataFolder
from handshift.web.storage.job import QUESTIONS, Job, Outcome, Status

_DIED = "The work stopped unexpectedly, perhaps for want of memory. What was finished is kept."


class Run:
    """A job's process. Closing its input stops it, and so the server's death does too."""

    def __init__(self, folder: DataFolder, job: Job) -> None:
        self.progress, self.pace = Progress("Getting ready", 0, 0, 0.0), Pace()
        self.was_interrupted = False
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "handshift.web.running.worker", folder.path, job.id],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
            | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )

    def follow(self) -> Outcome | str:
        """Wait for the outcome, or the reason why there is none."""
        result: Outcome | str = _DIED
        with self.process:
            for line in self.process.stdout or ():
                with suppress(msgspec.DecodeError):  # A kill can cut a line short.
                    message = msgspec.json.decode(line, type=Message)
                    if message.progress:
                        self.progress = message.progress
                        self.pace.mark(time.monotonic(), message.progress.fraction)
                    result = message.outcome or message.error or result
        return result

    def interrupt(self) -> None:
        self.was_interrupted = True
        if self.process.stdin:
            self.process.stdin.close()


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

    def delete(self, job: Job) -> None:
        """Its process must end first, or it would write again, and Windows would refuse."""
        while True:
            with self._lock:
                if not (run := self._runs.get(job.id)):
                    return self._folder.delete(job)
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
