"""How long a run has left."""

from collections import deque

#: A resumed run leaps over what is done, so only its recent pace counts.
_WINDOW_SECONDS = 30
_SETTLING_SECONDS = 2


class Pace:
    def __init__(self) -> None:
        self._marks: deque[tuple[float, float]] = deque()

    def mark(self, now: float, fraction: float) -> None:
        self._marks.append((now, fraction))
        while len(self._marks) > 2 and now - self._marks[1][0] > _WINDOW_SECONDS:
            self._marks.popleft()

    def seconds_left(self, now: float) -> float | None:
        """None until there is a pace to go by."""
        if not self._marks:
            return None
        (then, start), (_, reached) = self._marks[0], self._marks[-1]
        if now - then < _SETTLING_SECONDS or reached <= start:
            return None
        return (1 - reached) * (now - then) / (reached - start)
