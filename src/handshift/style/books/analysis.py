"""From a long document to a verdict, in any language."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

import numpy as np

from handshift.languages.generic.tokens import Tokens
from handshift.models.archive import Floats, Integers, fingerprint
from handshift.style.answer import (
    NO_SECTIONS,
    decided,
    numbered,
    setting_notes,
    signature,
    undecided,
    with_probability,
)
from handshift.style.books import verdict
from handshift.style.books.candidates import name_hands, profile_of
from handshift.style.books.pairs import pair_groups
from handshift.style.books.search import Search
from handshift.style.books.spaces import VARIETIES, block_bounds, space_for, variety_of, weights_of
from handshift.style.books.text import FEWEST_WORDS, FLOW, HEADING, BookText
from handshift.style.books.units import Units, measure
from handshift.style.explain.markers import marker_reasons
from handshift.style.result import Authorship
from handshift.style.settings import Settings
from handshift.text.document import Document

Candidates = Mapping[str, Sequence[Tokens]]
_OTHER_PEOPLE = 0.85
_NO_RIVALS = (
    "One candidate is too few, since any writer of the same period and kind would resemble the "
    "text. Add at least one other of that period and kind."
)
_RIVALS = (
    "A part is named only if it is much nearer to one candidate than to the others. That is "
    "evidence only if all of them are of the text's own period and kind."
)
_SPLIT_BY_NAMES = (
    "Without candidates, fewer hands are found. Parts that differ only in the name that they get "
    "may still be by one writer."
)
_CAUTIONS = {
    verdict.ENGLISH: "",
    verdict.PLAYS: "The text reads as an early modern play, and was measured against such plays. "
    "Many shared plays go unflagged, so finding one hand proves little.",
    verdict.TRAINED: "The false-alarm rate for {} is an estimate, from novels of up to 20,000 "
    "words in five languages.",
    verdict.UNTRAINED: "Training did not include this language (it reads as “{}”). The "
    "false-alarm rate is an estimate from novels in six others.",
    verdict.UNSPACED: "This language is written without spaces, so characters were counted as "
    "words. The method is unmeasured on such text, so its false-alarm rate may not hold, and it "
    "reports no more than two hands unless it is given the count or candidates.",
}


def analyse_book(
    document: Document, book: BookText, settings: Settings, candidates: Candidates | None = None
) -> Authorship:
    settings = replace(settings, method="rolling")
    reason = _NO_RIVALS if len(candidates or ()) == 1 else _why_undecided(book, settings)
    variety = variety_of(book.language, book.tokens)
    signed = _signature(document, book, variety, settings, candidates)
    blank = replace(undecided(document, settings, signed, reason), language=book.language)
    if reason:
        return blank
    works = [work for each in (candidates or {}).values() for work in each]
    space = space_for(variety, [book.tokens, *works])
    units, vectors = measure(book.tokens, book.breaks, space, variety not in VARIETIES)
    search = Search(units, whole_sections=settings.by == "section")
    family = verdict.family_of(variety, book.tokens)
    calibration = verdict.shipped_calibration(family)
    hands = verdict.find_hands(search, settings, calibration)
    caution = _CAUTIONS[family].format(VARIETIES.get(book.language, book.language))
    notes = [caution] * bool(caution and settings.decides)
    if candidates:
        profiles = {name: profile_of(each, space) for name, each in candidates.items()}
        unaided = len(set(hands.labels))
        hands, names = name_hands(search, vectors, hands.labels, profiles, settings, calibration)
        notes += [_RIVALS, *[_SPLIT_BY_NAMES] * (len(set(hands.labels)) > unaided)]
    else:
        notes += _hand_notes(units, hands.labels, settings)
    rows = _paragraph_units(book, units)
    authors = numbered(hands.labels[rows])
    result = decided(
        blank,
        book.places,
        authors,
        book.tokens.words,
        hands.confidence[rows],
        _main_axis(search, hands.labels)[rows],
        marker_reasons(book.tokens, authors, book.language),
    )
    if candidates:
        labels = dict(zip(authors, hands.labels[rows], strict=True))
        groups = tuple(replace(each, name=names[labels[each.author]]) for each in result.groups)
        result = replace(result, groups=groups)
    result = replace(
        result,
        false_alarm_rate=None if hands.threshold is None else settings.false_alarm_rate,
        score=None if hands.score is None else round(hands.score, 3),
        threshold=None if hands.threshold is None else round(hands.threshold, 3),
        notes=(*notes, *setting_notes(settings, book.foreign), *blank.notes),
    )
    probability = hands.probability
    if probability and settings.decides and len(result.groups) == 1:
        probability = min(probability, 0.499)  # The second hand may have got no paragraph.
    return with_probability(result, probability)


def _paragraph_units(book: BookText, units: Units) -> Integers:
    """The unit that holds each paragraph's middle. One that opens at a break opens just there."""
    starts, ends = book.tokens.bounds[:-1], book.tokens.bounds[1:]
    edges = block_bounds(len(book.tokens.ids))[units.bounds[:-1]]
    firsts = np.searchsorted((starts + ends) / 2, edges)
    for unit in np.flatnonzero(units.breaks != FLOW):
        alike = np.flatnonzero(book.breaks == units.breaks[unit])
        firsts[unit] = alike[np.abs(starts[alike] - edges[unit]).argmin()]
    firsts[0] = 0
    return np.searchsorted(np.maximum.accumulate(firsts), np.arange(len(starts)), "right") - 1


def _main_axis(search: Search, labels: Integers) -> Floats:
    """Each unit's place along the direction in which the segments differ most.

    A unit is placed by its similarity to the others alone, or any direction would seem to fit.
    """
    stretches = np.unique(search.segments * (labels.max() + 1) + labels, return_inverse=True)[1]
    is_apart = stretches[:, None] != stretches
    products = search.centred * (
        is_apart if stretches.max() > 3 else ~np.eye(len(labels), dtype=bool)
    )
    places = products @ np.linalg.eigh(products)[1][:, -1] / search.sizes
    places -= np.average(places, weights=search.sizes)
    side = 1 if places[labels == labels[0]].sum() + 1e-9 * places[0] >= 0 else -1
    scaled: Floats = side * places / max(places.std(), 1e-9)
    return scaled


def _why_undecided(book: BookText, settings: Settings) -> str | None:
    if book.words < FEWEST_WORDS:
        return (
            f"Too little text: {book.words:,} words of the author's own, and the method for "
            f"books needs at least {FEWEST_WORDS:,}."
        )
    needed = max(2, settings.author_count or 0)
    if (found := np.count_nonzero(book.tokens.words)) < needed:
        return f"Too few paragraphs to compare: {found}, and at least {needed} are needed."
    if settings.by == "section" and not (book.breaks[1:] == HEADING).any():
        return NO_SECTIONS
    return None


def _hand_notes(units: Units, labels: Integers, settings: Settings) -> list[str]:
    if (settings.author_count or 0) > labels.max() + 1:
        return [f"The text has room for only {labels.max() + 1} hand(s) of a measurable length."]
    if not labels.any():
        return ["A passage of under about 1,500 words is too short to be found in a long text."]
    pairs = pair_groups(units, labels)
    if pairs.shares @ pairs.strangers > _OTHER_PEOPLE:
        return [
            "The hands have few names in common, so the subject changes with the style. "
            "Separate works by one writer are flagged more often than one work is."
        ]
    return []


def _signature(
    document: Document,
    book: BookText,
    variety: str,
    settings: Settings,
    candidates: Candidates | None,
) -> str:
    spaces = [weights_of(variety)] if variety in VARIETIES else []
    text = signature(document, settings, fingerprint(verdict.WEIGHTS, *spaces))
    if not candidates:
        return f"{text}|language:{book.language}"
    digest = sha256()
    for name, works in candidates.items():
        for work in works:
            digest.update(ascii((name, work.forms)).encode() + work.ids.astype("<i4").tobytes())
    return f"{text}|language:{book.language}|candidates:{digest.hexdigest()[:16]}"
