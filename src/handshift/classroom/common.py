"""Passages that two classmates share because both repeat a reading that we were not given."""

from collections.abc import Sequence

from handshift.classroom.pairs import Member
from handshift.reuse.result import Match


def common_matches(essays: Sequence[Member]) -> dict[tuple[Member, Member], list[Match]]:
    return {}
