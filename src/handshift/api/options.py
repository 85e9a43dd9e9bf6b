"""The options of the style analyses, checked before any text is read."""

import os
from pathlib import Path
from typing import Any

from handshift.errors import OptionError
from handshift.style.settings import Settings


def check_style_options(
    *,
    model: str | os.PathLike[str] | None = None,
    known: object = None,
    candidates: object = None,
    **options: Any,
) -> None:
    """Refuse options as `find_authors`, `verify` or `portfolio` would, before any text is read.

    Args:
        model: A file from `train`. It is opened, to see that it is one.
        known: Anything but None, if the call will have known writing.
        candidates: The same, for candidates.
        options: The other options of `find_authors`. The other two have `false_alarm_rate`.

    Example:
        >>> handshift.check_style_options(expect="insertion", author_count=3)
        Traceback (most recent call last):
        handshift.errors.OptionError: an insertion means two authors: leave out the author count
    """
    check_combination(Settings(**options), model, known, candidates)


def check_combination(
    settings: Settings, model: str | os.PathLike[str] | None, known: object, candidates: object
) -> None:
    if candidates is not None and (model or known or not settings.decides):
        raise OptionError(
            "candidates go with neither known writing, a model, the method brooke, "
            "an expectation nor an author count"
        )
    if known is not None and (model or settings.method != "learned" or settings.author_count):
        raise OptionError("known writing goes with neither a method, a model nor an author count")
    if model:
        from handshift.style.methods import choose_method

        choose_method(settings, Path(model))


def style_rate(false_alarm_rate: float) -> float:
    return Settings(false_alarm_rate=false_alarm_rate).false_alarm_rate
