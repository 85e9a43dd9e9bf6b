"""Which of a document's findings count under a review, and the shares that follow."""

from collections.abc import Iterable
from dataclasses import replace

from handshift.classroom.coinciding import coinciding_runs
from handshift.classroom.given import SHORTEST_WORDS
from handshift.classroom.result import CheckedDocument, CheckedPassage, SetAside
from handshift.classroom.review import Review
from handshift.reuse.exclusions import is_excluded
from handshift.reuse.shares import Shares, shares
from handshift.text.words import Mask


def counted(found: CheckedDocument, review: Review, given: Mask | None = None) -> CheckedDocument:
    """`found` is as it was before any review. `given` marks its words in the review's texts."""
    kept, set_aside = [], list(found.set_aside)
    for passage in found.passages:
        if reason := _reason_to_set_aside(passage, review, given):
            set_aside.append(replace(passage, set_aside=reason, at_style_change=False))
        else:
            kept.append(passage)
    dismissed = tuple(kind for kind, name in found.flags.items() if name in review.dismissed)
    if len(kept) == len(found.passages) and not dismissed and given is None:
        return found
    return replace(
        with_shares(found, kept, given),
        set_aside=tuple(sorted(set_aside, key=lambda each: (each.reused, each.matched_file))),
        dismissed_flags=dismissed,
    )


def with_shares(
    document: CheckedDocument, passages: Iterable[CheckedPassage], given: Mask | None = None
) -> CheckedDocument:
    """With these as the passages that count."""
    kept = tuple(passages)
    if document.verdict == "several-authors":
        runs = coinciding_runs(document.authored, [p.reused for p in kept if _is_taken(p)])
        kept = tuple(
            replace(each, at_style_change=_is_taken(each) and any(map(each.reused.overlap, runs)))
            for each in kept
        )
    covers = ((each.kind, each.cover) for each in kept if each.relation != "own")
    share = shares(document.searched_words, covers, given) if kept else Shares(0.0, 0.0, 0.0)
    return replace(
        document,
        passages=kept,
        reused_share=share.reused,
        quoted_share=share.quoted,
        reworded_share=share.reworded,
    )


def _is_taken(passage: CheckedPassage) -> bool:
    """A classmate's text does not count: that would be a claim about who copied."""
    return passage.relation == "source" and not passage.quoted


def _reason_to_set_aside(
    passage: CheckedPassage, review: Review, given: Mask | None
) -> SetAside | None:
    if passage.id in review.dismissed:
        return "dismissed"
    if passage.relation != "classmate" and is_excluded(passage.matched_file, review.excluded):
        return "excluded"
    if given is not None:
        inside = int(given[passage.cover.start : passage.cover.stop].sum())
        if inside and passage.words - inside < SHORTEST_WORDS:
            return "given"
    return "short" if passage.words < review.min_words else None
