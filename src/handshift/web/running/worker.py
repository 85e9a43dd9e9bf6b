"""The process in which one job runs. It writes a `Message` a line, and ends when its input does."""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock

from handshift.errors import HandshiftError
from handshift.progress import Cancelled, Progress
from handshift.web.storage.folder import DataFolder
from handshift.web.storage.job import Outcome

_SECONDS_TO_STOP = 2


class Message(msgspec.Struct, omit_defaults=True):
    progress: Progress | None = None
    outcome: Outcome | None = None
    error: str | None = None


def main() -> None:
    # Neither may stay a standard stream: a library's stray print is no message, and on Windows a
    # thread that waits on standard input blocks the loading of extension modules.
    orders, messages, nowhere = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if hasattr(os, "nice"):
        os.nice(5)  # The pages come first.
    cancel = threading.Event()

    def watch() -> None:
        os.read(orders, 1)
        cancel.set()
        time.sleep(_SECONDS_TO_STOP)
        os._exit(1)

    def send(message: Message) -> None:
        with suppress(OSError):
            os.write(messages, msgspec.json.encode(message) + b"\n")

    threading.Thread(target=watch, daemon=True).start()
    from handshift.web.running.tasks import perform

    folder = DataFolder(Path(sys.argv[1]))
    try:
        job = folder.job(sys.argv[2])
        # A killed server's run may still be ending.
        with FileLock(job.path / "run.lock", mode=0o600):
            send(Message(outcome=perform(folder, job, lambda now: send(Message(now)), cancel)))
    except Cancelled:
        pass
    except (HandshiftError, OSError) as error:
        send(Message(error=str(error)))
    except Exception as error:
        send(Message(error=f"Handshift failed ({error!r}). Please report this as a bug."))
        raise


if __name__ == "__main__":
    main()
