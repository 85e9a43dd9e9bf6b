"""Keeping NumPy's linear algebra on one thread.

Our matrices are small, so further threads only spin: they cost five to ten times the CPU and save
no time. The limit is the process's, so it is lifted only when the last caller has left.
"""

import sys
import threading
from contextlib import ContextDecorator, ExitStack
from functools import lru_cache

from threadpoolctl import ThreadpoolController


class _OneThread(ContextDecorator):
    def __init__(self) -> None:
        self._lock, self._callers, self._limit = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._callers:
                self._limit.enter_context(_pools(len(sys.modules)).limit(limits=1))
            self._callers += 1

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._callers -= 1
            if not self._callers:
                self._limit.close()


@lru_cache(maxsize=1)
def _pools(_modules_imported: int) -> ThreadpoolController:
    """Looking for the libraries takes milliseconds, and only an import can add one."""
    return ThreadpoolController()


#: A decorator, or a context.
one_thread = _OneThread()
