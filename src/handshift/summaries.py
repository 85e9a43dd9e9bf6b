"""A `repr` for results, which hold whole texts and thousands of items."""

from collections.abc import Sized
from dataclasses import fields, is_dataclass
from typing import Any

_LONGEST_TEXT, _LONGEST_COLLECTION = 48, 60


def short_repr(result: Any) -> str:
    """A dataclass's fields, with long texts cut and collections counted."""
    shown = (f"{each.name}={_brief(getattr(result, each.name))}" for each in fields(result))
    return f"{type(result).__name__}({', '.join(shown)})"


def _brief(value: object) -> str:
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_TEXT else value[:_LONGEST_TEXT] + "…")
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, Sized) and len(value) > 4:
        return f"<{len(value):,} items>"
    if len(whole := repr(value)) <= _LONGEST_COLLECTION:
        return whole
    if isinstance(value, Sized) and not is_dataclass(value):
        return f"<{len(value)} item{'s' * (len(value) > 1)}>"
    return f"{type(value).__name__}(…)"
