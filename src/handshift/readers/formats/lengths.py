"""Lengths as style sheets write them."""

import re

_LENGTH = re.compile(r"\s*(-?\d{0,9}\.?\d{1,20})\s*([a-z%]*)")
_POINTS = {
    "pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "em": 12, "rem": 12,
    "ex": 6, "ch": 6, "vw": 9.6, "vh": 6,  # On a desktop's screen.
}  # fmt: skip


def points(length: str, *, bare: float = 0, percent: float = 0) -> float:
    """A length in points, or 0. `bare` is the worth of a number with no unit, `percent` of 1%."""
    match = _LENGTH.match(length)
    if not match:
        return 0
    return float(match[1]) * {"": bare, "%": percent, **_POINTS}.get(match[2], 0)
