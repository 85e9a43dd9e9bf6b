"""What a caller may ask of a search for parallels. Checking it loads nothing heavy."""

from math import inf

from handshift.errors import HandshiftError
from handshift.reuse.parallels.chance import LEAST_SCORE

DEFAULT_SCORE = 10.0


def check_parallels(parallels: bool, min_score: float | None, across_languages: bool) -> None:
    if parallels and across_languages:
        raise HandshiftError("parallels are not found across languages. Ask for one or the other.")
    if min_score is None:
        return
    if not parallels:
        raise HandshiftError("only parallels have a score. Ask for them, or give no least score.")
    if not LEAST_SCORE <= min_score < inf:
        raise HandshiftError(
            f"the least score cannot be {min_score:g}. Give a number from {LEAST_SCORE:g} up, "
            "since chance accounts for nearly all that is weaker."
        )
