"""Running a task in a child process, so that a crash or a hang costs that task alone.

A process pool will not do: one dead worker fails every task in flight, and a running task cannot
be stopped. Nor can a Dask worker, being a daemon, start `multiprocessing` children. So each thread
that runs tasks, here or on a cluster, keeps one plain subprocess and replaces it when it dies.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from handshift.errors import HandshiftError


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a task gave no result. A refusal's message names its file; the others cannot."""

    kind: Literal["refused", "error", "crash", "timeout"]
    message: str

    def about(self, file: str) -> str:
        """One line with the file, the cause and the remedy."""
        return self.message if self.kind == "refused" else f"{file}: {self.message}"


class Child:
    """A process that runs one task at a time, started on first use."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def run(self, function: Callable[[Any], Any], argument: object, time_limit: float) -> Any:
        """`function(argument)`, or a Failure."""
        task = pickle.dumps((function, argument), pickle.HIGHEST_PROTOCOL)
        if self._process is None or self._process.poll() is not None:
            self._discard()
            self._process = _start()
        process, started = self._process, time.monotonic()
        assert process.stdin
        assert process.stdout
        try:
            if self._stopped:
                raise EOFError
            pickle.dump((task, time_limit), process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._discard()
        if time.monotonic() - started >= time_limit:
            return Failure(
                "timeout",
                f"gave no result within {time_limit:g} seconds. "
                "Save it again in another format, or raise the time limit.",
            )
        return Failure(
            "crash",
            f"the process working on it died (status {process.returncode}), perhaps for want of "
            "memory. Run again, or save it in another format.",
        )

    def interrupt(self) -> None:
        """Make `run` return at once, now and from now on. Safe to call from another thread."""
        self._stopped = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self._discard()

    def _discard(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # Closes the pipes and collects the exit status.
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }
    # -P: a file named numpy.py among the essays must not be imported.
    # A session of its own, or on Windows a process group: Ctrl-C is for the parent, which then
    # stops its children in order.
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def serve() -> None:
    """The child's side: answer tasks until the parent goes away."""
    answers, nowhere = os.fdopen(os.dup(1), "wb"), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)  # A library's stray print must not end up among the answers.
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            task, time_limit = pickle.load(sys.stdin.buffer)
            # This watchdog is a C thread: it fires even inside C code that holds the GIL, and
            # even if the parent has been killed.
            faulthandler.dump_traceback_later(time_limit, exit=True, file=nowhere)
            answer = _attempt(task)
            faulthandler.cancel_dump_traceback_later()
            answers.write(answer)
            answers.flush()
    os._exit(0)


def _attempt(task: bytes) -> bytes:
    try:
        function, argument = pickle.loads(task)
        return pickle.dumps(function(argument), pickle.HIGHEST_PROTOCOL)
    except HandshiftError as error:
        return pickle.dumps(Failure("refused", str(error)))
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        return pickle.dumps(
            Failure("error", f"Handshift failed on it ({cause}). Please report this as a bug.")
        )
