"""Many small tasks run a chunk at a time, since each trip to a worker has a cost."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from handshift.parallel.executor import Executor
from handshift.parallel.isolation import Failure
from handshift.progress import Track

Item = TypeVar("Item")
Result = TypeVar("Result")

CHUNK = 32


def map_in_chunks(
    executor: Executor,
    function: Callable[[Item], Result],
    items: Sequence[Item],
    track: Track,
    label: str,
) -> list[Result | Failure]:
    """`function(item)` for each item, in order. A failed chunk is run again an item at a time."""

    def run(chunks: Iterator[range]) -> Iterator[tuple[int, Result | Failure]]:
        failed: list[int] = []
        tasks = ((chunk, (function, items[chunk.start : chunk.stop])) for chunk in chunks)
        for chunk, results in executor.run(_apply, tasks):
            if not isinstance(results, Failure):
                yield from zip(chunk, results, strict=True)
            elif len(chunk) == 1:
                yield chunk[0], results
            else:
                failed += chunk
        if failed:
            yield from run(range(at, at + 1) for at in failed)

    whole = range(len(items))
    done = dict(track(run(whole[at : at + CHUNK] for at in whole[::CHUNK]), label, len(items)))
    return [done[at] for at in whole]


def _apply(task: tuple[Callable[[Any], Any], Sequence[Any]]) -> list[Any]:
    function, items = task
    return [function(item) for item in items]
