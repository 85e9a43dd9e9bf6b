"""Why a submission needs a look. Every output and the order of the rows come from this."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, get_args

from handshift.classroom.runs import Run, Runs, length, less
from handshift.reuse.locate.verbatim import SHORTEST_COPY

if TYPE_CHECKING:
    from handshift.classroom.result import CheckedDocument, CheckedPassage

#: From the strongest reason to the weakest.
Code = Literal[
    "style-at-source", "quotation", "source", "classmate", "leftovers", "inserted", "machine",
    "known", "disguise", "missed", "style", "own", "set-aside", "incomplete", "unread",
]  # fmt: skip
CODES: tuple[Code, ...] = get_args(Code)

#: Honest students quote a sentence or two of a reading. This many words are more.
MANY_WORDS = 50
#: Doubtful quotations are much of an essay from this share of it, or from this many words.
MUCH_QUOTED_SHARE, MUCH_QUOTED_WORDS = 1 / 3, 300
_NEARLY_ALL = 0.8


def attention_of(document: "CheckedDocument") -> tuple[Code, ...]:
    quotes = document.is_flagged("quotation")
    holds = {
        "style-at-source": document.coincides,
        "quotation": quotes,
        "source": document.sources,
        "classmate": document.classmates or (quotes and quoted_classmates(document)),
        "leftovers": document.is_flagged("leftovers"),
        "inserted": document.is_flagged("inserted"),
        "machine": document.is_flagged("machine"),
        "known": document.is_flagged("known"),
        "disguise": document.is_flagged("disguises"),
        "missed": document.is_flagged("missed"),
        "style": document.is_flagged("style"),
        "own": document.own,
        "set-aside": document.is_flagged("set-aside"),
        "incomplete": document.not_compared,
    }
    return tuple(code for code in CODES if holds.get(code))


def flags_raised(document: "CheckedDocument") -> list[str]:
    """The findings that are no single passage, which a teacher can confirm or dismiss."""
    raised = {
        "style": document.verdict == "several-authors",
        "known": document.known and document.known.verdict == "different-author",
        "machine": document.machine and document.machine.verdict == "machine-like",
        "leftovers": document.machine and document.machine.leftovers,
        "inserted": document.inserted,
        "disguises": document.disguised_words,
        "missed": document.missed,
        "quotation": _quotes_much(document),
        "set-aside": _rests_on_a_weak_guess(document),
    }
    return [kind for kind in raised if raised[kind]]


def doubtful_quotations(document: "CheckedDocument") -> Runs:
    """The words that are quoted without a citation, or that are another student's own prose."""
    doubtful = [each for each in document.passages if not each.cited and each.relation != "own"]
    cleared = (p for p in document.set_aside if p.set_aside in ("dismissed", "excluded", "given"))
    return less(
        [*document.uncited, *_quoted(doubtful), *_quoted_prose(document, document.passages)],
        [
            *(run for each in cleared for run in each.runs),
            *(run for each in document.passages for run in each.left_out),
        ],
    )


def quoted_classmates(document: "CheckedDocument") -> list["CheckedPassage"]:
    """The passages in which it quotes a classmate's own prose."""
    theirs = (each for each in document.passages if each.relation == "classmate")
    return [each for each in theirs if each.own_prose_there and each.quoted]


def quoting_ids(documents: Sequence["CheckedDocument"]) -> frozenset[str]:
    """A cited quotation may be of a reading that the other pasted, unless it is all their essay."""
    flagged = (each for each in documents if each.is_flagged("quotation"))
    cited = {p.id: p.cited for each in flagged for p in quoted_classmates(each)}
    ids = {name for name in cited if not cited[name]}
    for document in documents if cited else ():
        theirs = [each for each in document.passages if each.id in cited and not each.quoted]
        if length(run for p in theirs for run in p.runs) > _NEARLY_ALL * document.searched_words:
            ids.update(each.id for each in theirs)
    return frozenset(ids)


def priority(document: "CheckedDocument", quoted_by_others: frozenset[str]) -> tuple[float, ...]:
    """Sorts first whoever most needs a look: by the share in question, then by the other reasons.

    Of two who share a passage, the one who put it in quotation marks has said who wrote it first.
    """
    taken = (p for p in document.passages if _may_be_taken(p) and p.id not in quoted_by_others)
    runs = [run for each in taken for run in less(each.runs, each.cover.quoted)]
    runs += doubtful_quotations(document) if "quotation" in document.attention else ()
    first, *rest = (code not in document.attention for code in CODES)
    return first, -length(runs) / max(1, document.searched_words), *rest


def _may_be_taken(passage: "CheckedPassage") -> bool:
    """In a collection, a passage is cleared by sure dates, sure names, or being quoted there."""
    if not (standing := passage.standing):
        return passage.relation != "own"
    is_the_earlier = standing.earlier == "this" and not standing.is_weakly_dated
    if passage.quoted_there and standing.earlier != "other":
        return False
    return not is_the_earlier and (passage.relation != "own" or bool(standing.doubt))


def _quotes_much(document: "CheckedDocument") -> bool:
    much = min(MUCH_QUOTED_WORDS, MUCH_QUOTED_SHARE * document.searched_words)
    uncredited = _quoted_prose(document, (each for each in document.passages if not each.cited))
    return (
        length(doubtful_quotations(document)) >= max(much, MANY_WORDS)
        or length(uncredited) >= MANY_WORDS
        or length(_quoted_prose(document, document.passages)) >= 2 * MANY_WORDS
    )


def _quoted_prose(document: "CheckedDocument", passages: Iterable["CheckedPassage"]) -> Runs:
    """Words that a source has too are that source's, and no student's."""
    sourced = (each for each in document.passages if each.relation == "source" and not each.past)
    theirs = _quoted(each for each in passages if each.own_prose_there)
    return less(theirs, (run for each in sourced for run in each.runs)) if theirs else ()


def _quoted(passages: Iterable["CheckedPassage"]) -> list[Run]:
    return [run for each in passages for run in each.cover.quoted]


def _rests_on_a_weak_guess(document: "CheckedDocument") -> bool:
    """Whether few have what was set aside, or it is a long exact copy, or most of the essay."""
    copied: dict[str, list[Run]] = defaultdict(list)
    for each in document.set_aside:
        if each.set_aside == "common" and each.kind == "verbatim":
            copied[each.matched_file] += each.runs
    return (
        any(length(runs) >= 2 * SHORTEST_COPY for runs in copied.values())
        or document.has_doubtful_copies
        or any(each.doubtful for each in document.assumed)
        or 2 * sum(each.words for each in document.assumed) > document.words
    )
