"""The earlier attempts that a download holds, as the drafts of each student's last one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from handshift.classroom.pairs import Member
from handshift.facts.drafts import draft_history
from handshift.facts.result import DraftHistory
from handshift.parallel.executor import Executor
from handshift.store.cache import Cache
from handshift.store.entries import Entry, Packed
from handshift.submissions.attempts import attempt_order, names_an_attempt
from handshift.submissions.students import Roll


def draft_histories(
    members: Sequence[Member], roll: Roll, executor: Executor, cache: Cache
) -> Mapping[str, DraftHistory]:
    """By the file of the last attempt. A student who handed in once costs nothing."""
    found, waiting = {}, []
    for *drafts, final in _attempts(members, roll):
        key = cache.key("drafts", [(e.name, e.digest, e.reader) for e in (*drafts, final)])
        if history := cache.get(key, DraftHistory):
            found[final.name] = history
        else:
            waiting.append((key, final, drafts))
    tasks = (((key, e.name), [each.packed() for each in (e, *own)]) for key, e, own in waiting)
    for (key, file), outcome in executor.run(_history, tasks) if waiting else ():
        if isinstance(outcome, DraftHistory):
            cache.put(key, outcome)
            found[file] = outcome
    return found


def _history(texts: list[Packed]) -> DraftHistory:
    final, *drafts = (each.unpack() for each in texts)
    return draft_history(final, drafts, "attempts")


def _attempts(members: Sequence[Member], roll: Roll) -> Iterator[list[Entry]]:
    """For each student with several, the longest file of each attempt, from first to last."""
    longest: dict[object, dict[Any, Member]] = defaultdict(dict)
    for member in sorted(members, key=lambda each: each.entry.words or 0):
        work = member.entry.submission
        if order := attempt_order(work):
            longest[member.students, work.assignment][order] = member
    for own in longest.values():
        *earlier, last = (own[order] for order in sorted(own))
        drafts = [
            each.entry
            for each in earlier
            if not roll.doubt(each.entry.name, last.entry.name)
            and (names_an_attempt(each.entry.submission) or last.matches.get(each))
        ]
        if drafts:
            yield [*drafts, last.entry]
