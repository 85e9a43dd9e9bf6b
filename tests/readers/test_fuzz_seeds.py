"""The fuzzer's seeds, among which are the inputs that it has found faults with."""

import pytest

from benchmarks.fuzz.targets import TARGETS, attempt, seeds


@pytest.mark.parametrize("target", TARGETS)
def test_each_input_ends_in_a_sound_result_or_a_one_line_error(target):
    assert seeds(target)
    for data in seeds(target):
        attempt(target, data)
