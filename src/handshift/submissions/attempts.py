"""The order of a student's attempts at one assignment."""

import re

from handshift.submissions.model import UNIQUE, Submission

_CLOCK = re.compile(r"(\d{1,2}):?(\d\d) ?(?:([ap])\.? ?m\.?)?$", re.IGNORECASE)


def attempt_order(submission: Submission) -> tuple[object, ...] | None:
    """A key that sorts attempts from first to last, or None if the platform's label gives none.

    The label is a version's number, a file's number that rises with time, or a time.
    """
    numbers = [int(each) for each in re.findall(r"\d{1,30}", submission.attempt)]
    if len(numbers) == 1 or (
        numbers and submission.day.startswith(f"{numbers[0]}-") and len(numbers) > 4
    ):
        return submission.day, *numbers
    if submission.day and (clock := _CLOCK.search(submission.attempt)):
        hour = int(clock[1]) % 12 + 12 * (clock[3].lower() == "p") if clock[3] else int(clock[1])
        return submission.day, hour, int(clock[2])
    return None


def names_an_attempt(submission: Submission) -> bool:
    """Whether another label means another attempt. Canvas numbers each file of one apart."""
    return bool(submission.day or not submission.attempt.startswith(UNIQUE))
