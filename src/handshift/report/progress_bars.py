"""Progress bars on standard error, drawn only where someone is watching."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich import progress

from handshift.progress import Item, Track, untracked
from handshift.report.terminal import console


@contextmanager
def progress_bars() -> Iterator[Track]:
    """One bar for each stage that is tracked; they vanish when the work is done."""
    screen = console(stderr=True)
    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=screen,
        transient=True,
        refresh_per_second=4,
    )

    def track(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
        bar = bars.add_task(label, total=total, visible=total > 0)
        for item in items:
            yield item
            bars.advance(bar)

    if screen.is_terminal:
        with bars:
            yield track
    else:
        yield untracked
