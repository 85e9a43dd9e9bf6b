"""Citations against the list of references. Nothing is looked up, so a work may not exist.

Doubt always goes the writer's way: a citation must be plain to be reported, while any likeness to
an entry clears it, and any mention of an entry's author clears the entry.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from handshift.facts.cited import NUMBERS, YEAR, Cited, cited_works, numbers_in
from handshift.facts.impossible import impossible
from handshift.facts.names import NameIndex, initials, name_parts
from handshift.facts.references import DITTO, Entry, ReferenceList, reference_list
from handshift.facts.result import CitationCheck, CitationFact, CitationKind, CitationStyle, Gap
from handshift.spans import Span
from handshift.text.document import Document, Paragraph

#: So many faults, if they are also more than half, point to a misread list or to a bibliography.
MANY_FAULTS = 6
_ANY_NUMBERS = re.compile(
    rf"(?:[\[(;] ?|\[[^\[\]\d]{{1,30}}|\b[Rr]ef(?:erence)?s?\.? )({NUMBERS})(?!\d)"
)
_AUTHORS_END = re.compile(r"[(\d“\"]|(?<=\w\w)\.(?: |$)|$")
_LONG_NAME = re.compile(r"[A-Z][a-z]\w*(?: (?:(?:of|for|and|the) ){0,2}[A-Z]\w+){2,8}")
_LABEL_INSIDE = re.compile(r"[\[ ](\d{1,3})[\].] ")  # Where entries were read as one paragraph.
_NO_YEAR = ""
_TITLE = re.compile(r"[“\"‘]([^”\"]{3,200})|\. ([^.]{3,200})")


class _Fault(NamedTuple):
    kind: CitationKind
    span: Span
    #: The entry that it lies in, or that is nearest to what was cited.
    entry: Span | None = None


def check_citations(document: Document, this_year: int | None = None) -> CitationCheck:
    """A year later than the one after `this_year`, which is today's by default, is impossible."""
    listed = reference_list(document)
    entries = listed.entries
    starts = [entry.span.start for entry in entries]

    def is_listed(paragraph: Paragraph) -> bool:
        place = bisect_right(starts, paragraph.start)
        return (
            place > 0 and paragraph.start < entries[place - 1].span.end and paragraph.role != "note"
        )

    text = [each for each in document.paragraphs if not is_listed(each)]
    faults = list(_impossible(document, entries, text, this_year or date.today().year))
    style, count, gaps, more = _compared(listed, text, document)
    faults += more
    paragraph_starts = [each.start for each in document.paragraphs]
    facts = (
        CitationFact(
            kind,
            span.of(document.text),
            span.start,
            span.end,
            bisect_right(paragraph_starts, span.start),
            entry.of(document.text) if entry else None,
        )
        for kind, span, entry in sorted(dict.fromkeys(faults), key=lambda each: each.span)
    )
    return CitationCheck(style, count, len(entries), tuple(facts), tuple(gaps))


def _impossible(
    document: Document, entries: list[Entry], text: list[Paragraph], this_year: int
) -> Iterator[_Fault]:
    for entry in entries:
        for kind, span in impossible(entry.text, this_year):
            yield _Fault(kind, _moved(span, entry.span.start), entry.span)
    for note in (each for each in text if each.role == "note"):
        for kind, span in impossible(note.text, this_year):
            # A note may speak of the future. In brackets, as a date of publication is, it cannot.
            is_a_date = note.text.startswith(")", span.end)
            if is_a_date or kind != "future-year":
                yield _Fault(kind, _moved(span, note.start), Span(note.start, note.end))


def _moved(span: Span, offset: int) -> Span:
    return Span(span.start + offset, span.end + offset)


def _compared(
    listed: ReferenceList, text: list[Paragraph], document: Document
) -> tuple[CitationStyle | None, int, list[Gap], list[_Fault]]:
    """The style, how many citations are in it, what was not checked, and the faults."""
    if not listed.entries:
        return None, 0, ["no-list"], []
    works, cited = _Works(listed.entries), cited_works(document, text)
    faults = {each: works.fault(each) for each in cited}
    style = _style(faults, works, has_raised_numbers=_has_raised_numbers(document))
    if not style:
        return None, 0, ["unknown-style"], []
    cited = [each for each in cited if each.style == style]
    by_work = {works.identity(each): faults[each] for each in reversed(cited)}
    missing = [fault for fault in by_work.values() if fault]
    if _are_too_many(missing, len(by_work)) and not listed.is_plain:
        return style, len(cited), ["few-match"], []
    if listed.is_bibliography:
        return style, len(cited), ["bibliography"], missing
    unused = works.unnumbered(text) if style == "numeric" else works.unmentioned(text, style)
    near = {fault.entry for fault in missing}
    uncited = [_Fault("never-cited", each.span) for each in unused if each.span not in near]
    if _are_too_many(uncited, len(listed.entries)):
        return style, len(cited), ["few-cited"], missing
    return style, len(cited), [], [*missing, *uncited]


def _are_too_many(faults: list[_Fault], total: int) -> bool:
    return len(faults) >= MANY_FAULTS and 2 * len(faults) > total


def _has_raised_numbers(document: Document) -> bool:
    """Markers that lead to no notes are citations, whose numbers the reader did not keep."""
    return len(document.note_marks) > sum(each.role == "note" for each in document.paragraphs)


def _style(
    faults: dict[Cited, _Fault | None], works: "_Works", *, has_raised_numbers: bool
) -> CitationStyle | None:
    """The form that most often leads to an entry. With none that does, only a date is plain."""
    forms = Counter(each.style for each in faults)
    matched = Counter(each.style for each, fault in faults.items() if not fault)
    if has_raised_numbers and works.is_numbered:
        return None
    if not works.is_numbered and not {1, 2} <= {each.number for each in faults}:
        del matched["numeric"]
    if matched:
        return matched.most_common(1)[0][0]
    return "author-date" if forms["author-date"] > 1 and not works.is_numbered else None


class _Works:
    """The entries, to be found by their numbers or by the names in them."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self.is_numbered = any(each.number for each in entries)
        self._authors: list[str] = []
        for entry in entries:
            opening = re.sub(r"^[\W\d]*", "", entry.text[:300])
            end = _AUTHORS_END.search(opening)
            is_ditto = self._authors and DITTO.match(entry.text)
            self._authors.append(self._authors[-1] if is_ditto else opening[: end and end.start()])
        pairs = list(zip(entries, self._authors, strict=True))
        self._years = NameIndex(
            (
                [*name_parts(f"{authors} {each.text}"), *_short_forms(authors, each)],
                _years(each.text),
            )
            for each, authors in pairs
        )
        firsts = {tuple(name_parts(authors)[:1]): each.span for each, authors in reversed(pairs)}
        self._first_entries = NameIndex((name, [span]) for name, span in firsts.items())
        self._numbers = self._numbered()

    def _numbered(self) -> set[int]:
        """A word processor keeps its numbers outside the text, so paragraphs are counted."""
        numbers: set[int] = set()
        following = 1
        for entry in self._entries:
            first = entry.number or following
            following = first + entry.paragraphs
            inside = _LABEL_INSIDE.findall(entry.text) if entry.number else []
            numbers.update(range(first, following), map(int, inside))
        return numbers

    @staticmethod
    def identity(cited: Cited) -> object:
        """What is the same each time that a work is cited."""
        return cited.number or (*name_parts(cited.names)[:1], cited.years)

    def fault(self, cited: Cited) -> _Fault | None:
        if cited.number:
            return None if cited.number in self._numbers else _Fault("no-entry", cited.span)
        parts = name_parts(cited.names)
        years = self._years.find([*parts, *initials(cited.names)])
        if not parts or (years & {_NO_YEAR, *cited.years} if cited.years else years):
            return None
        if by_them := self._first_entries.find(parts):
            return _Fault("other-year", cited.span, min(by_them))
        return _Fault("no-entry", cited.span)

    def unnumbered(self, text: list[Paragraph]) -> list[Entry]:
        """Those whose number is in no brackets of any kind."""
        found = (match for each in text for match in _ANY_NUMBERS.finditer(each.text))
        numbers = {number for match in found for number in numbers_in(match[1])}
        if not self.is_numbered and any(each.paragraphs > 1 for each in self._entries):
            return []
        return [
            entry
            for place, entry in enumerate(self._entries, 1)
            if entry.must_be_cited and (entry.number or place) not in numbers
        ]

    def unmentioned(self, text: list[Paragraph], style: CitationStyle) -> list[Entry]:
        """Those whose author and title are named nowhere, or never with this one of their years."""
        texts = [each.text for each in text if each.role != "margin"]
        mentions = NameIndex((name_parts(each), _years(each)) for each in texts)
        whole = cache(lambda: " ".join(name_parts(" ".join(texts), every_word=True)))
        firsts = Counter(tuple(name_parts(each)[:1]) for each in self._authors)

        def is_mentioned(entry: Entry, authors: str) -> bool:
            names = name_parts(authors)
            surnames = names[: 1 if "," in authors else 4]
            years, own = (
                mentions.find([*surnames, *_short_forms(authors, entry)]),
                _years(entry.text),
            )
            has_others = style == "author-date" and firsts[tuple(names[:1])] > 1
            if years and has_others and _NO_YEAR not in own:
                return bool(own & years)
            return not names or bool(years) or any(each in whole() for each in _titles(entry))

        pairs = zip(self._entries, self._authors, strict=True)
        return [
            each
            for each, authors in pairs
            if each.must_be_cited and not is_mentioned(each, authors)
        ]


def _years(text: str) -> set[str]:
    years = set(YEAR.findall(text))
    return years if years and "n.d." not in text else {_NO_YEAR, *years}


def _short_forms(authors: str, entry: Entry) -> list[str]:
    """The initials of an organisation or of a title, and any that the entry itself gives."""
    titled = (form for name in _LONG_NAME.findall(entry.text) for form in initials(name))
    given = re.findall(r"[\[(]([A-Z]{2,9})[\])]", entry.text)
    return [*initials(authors), *(each for each in titled if len(each) > 2), *map(str.lower, given)]


def _titles(entry: Entry) -> Iterator[str]:
    """The first words of whatever may be its title, by which a work may be cited."""
    for found in list(_TITLE.finditer(entry.text))[:2]:
        words = name_parts(found[1] or found[2], every_word=True)
        if len(words) > 2 or (found[1] and words):
            yield " ".join(words[:4])
