import pytest

from handshift.submissions.attempts import attempt_order
from handshift.submissions.model import Submission

DAY = "2026-03-02"


@pytest.mark.parametrize(
    ("first", "second", "day"),
    [
        ("Version 2", "Version 10", ""),
        ("#999", "#1000", ""),
        ("#2026-03-02-09-59-30", "#2026-03-02-10-01-00", DAY),
        ("#Mar 2, 2026 1210 AM", "#Mar 2, 2026 905 AM", DAY),
        ("#Mar 2, 2026 1130 AM", "#Mar 2, 2026 105 PM", DAY),
        ("#2 mars 2026 0905", "#2 mars 2026 1305", DAY),
    ],
)
def test_attempts_sort_from_first_to_last(first, second, day):
    one, other = (attempt_order(Submission(attempt=each, day=day)) for each in (first, second))
    assert one < other


@pytest.mark.parametrize("attempt", ["", "#02-03-2026 1010"])
def test_a_label_that_gives_no_order(attempt):
    assert attempt_order(Submission(attempt=attempt)) is None
