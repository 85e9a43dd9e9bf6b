"""An authorship result in a terminal. Each author has a letter or digit, so colour only adds."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean

from rich.console import Console
from rich.table import Table
from rich.text import Text

from handshift.report.authors.hands import section_name
from handshift.report.authors.verdict import verdict_details, verdict_words
from handshift.report.terminal import console, opening_words, printable, show_item
from handshift.report.wording import percent
from handshift.style.result import NEAREST_TO, AttributedParagraph, Authorship

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
_COLOURS = ("#56B4E9", "#E69F00", "#009E73", "#F0E442", "#CC79A7", "#D55E00")
_MARKS = "123456789ABCDEFGHIJKLMNOPQRSTU"
_LEFT_OUT = "."
MOST_PASSAGES, MOST_PASSAGES_OF_A_BOOK = 12, 30


def show_authorship(result: Authorship) -> None:
    out = console()
    width = min(out.width, 100)
    out.print(Text(printable(result.document.file), "bold"), soft_wrap=True)
    out.print(_verdict(result), width=width)
    if result.groups:
        out.print()
        out.print(_strip(result, width))
        out.print()
    for group in result.groups:
        if group.name:
            verb = "is" if group.name.startswith(NEAREST_TO) else "is nearest to"
            share = percent(group.words / sum(each.words for each in result.groups))
            line = f" {verb} {printable(group.name)} ({share} of the words)."
            out.print(Text.assemble("Author ", _mark(group.author), line), width=width)
            if group is result.groups[-1]:
                out.print()
    if len(result.groups) > 1:
        _show_passages(out, result, width)
        _show_reasons(out, result, width)
    for note in (*_left_out(result), *result.notes, *result.document.warnings):
        show_item(out, "Note:", printable(note), width)
    if result.verdict == "several-authors" and result.false_alarm_rate:
        show_item(
            out, "Note:", "A change of style is a reason to look, not proof of anything.", width
        )
    out.print()


def _verdict(result: Authorship) -> Text:
    headline = f"{verdict_words(result.verdict)}."
    return Text.assemble((headline, "bold"), " ", " ".join(verdict_details(result)))


def _strip(result: Authorship, width: int) -> Text:
    """A cell for each equal share of the text; no author's passage is too short to show."""
    paragraphs = result.paragraphs
    ends = list(accumulate(len(paragraph.text) for paragraph in paragraphs))
    scale = ends[-1] / width
    cells = [paragraphs[bisect_right(ends, (cell + 0.5) * scale)].author for cell in range(width)]
    main = max(result.groups, key=lambda group: group.words).author
    for paragraph, end in zip(paragraphs, ends, strict=True):
        if paragraph.author not in (None, main):
            cells[min(int((end - len(paragraph.text) / 2) / scale), width - 1)] = paragraph.author
    return Text.assemble(*(_mark(author) if author else (_LEFT_OUT, "dim") for author in cells))


def _mark(author: int) -> tuple[str, str]:
    return _MARKS[(author - 1) % len(_MARKS)], f"black on {_COLOURS[(author - 1) % len(_COLOURS)]}"


def _show_passages(out: Console, result: Authorship, width: int) -> None:
    numbers = {each.start: number for number, each in enumerate(result.paragraphs, 1)}
    most = MOST_PASSAGES_OF_A_BOOK if result.method == "rolling" else MOST_PASSAGES
    runs = result.runs
    sizes = [sum(len(each.text) for each in run) for run in runs]
    whole = sum(sizes)
    has_sections = result.method == "rolling" and len(result.sections) > 1
    columns: dict[str, Sequence[Text | str]] = {
        "Author": [Text.assemble(_mark(run[0].author or 0)) for run in runs],
        "Paragraphs": [_range(numbers[run[0].start], numbers[run[-1].start]) for run in runs],
        "Sections": [_sections(result, run) if has_sections else "" for run in runs],
        "Pages": [_range(run[0].page, run[-1].page) for run in runs],
        "Share": [percent(size / whole) for size in sizes],
        "Confidence": [_confidence(run) for run in runs],
    }
    shown = {name: cells for name, cells in columns.items() if any(cells)}
    table = Table(*shown, "Opens in" if has_sections else "Opening words", box=None, pad_edge=False)
    room = max(
        16, width - sum(max(len(name), *map(len, cells)) + 2 for name, cells in shown.items())
    )
    for run, *cells in zip(runs[:most], *shown.values(), strict=False):
        opening = (has_sections and _section_title(result, run[0])) or run[0].text
        table.add_row(*cells, Text(opening_words(opening, room), no_wrap=True))
    out.print(table, width=width)
    if len(runs) > most:
        out.print(f"… and {len(runs) - most} more passages; --json and --html have them all.")
    out.print()


def _show_reasons(out: Console, result: Authorship, width: int) -> None:
    # With two groups, the larger one's reasons only mirror the smaller one's.
    by_size = sorted(result.groups, key=lambda group: group.words)
    for group in by_size[:1] if len(by_size) == 2 else result.groups:
        out.print(Text.assemble("How author ", _mark(group.author), " differs from the rest:"))
        for reason in group.reasons or ["no single readable habit differs beyond chance"]:
            show_item(out, "  -", reason, width)
        out.print()


def _left_out(result: Authorship) -> list[str]:
    roles = Counter(each.role for each in result.paragraphs if each.author is None)
    if not roles or not result.groups:
        return []
    listed = ", ".join(f"{role} ({count})" for role, count in roles.items())
    return [f"Left out, and shown as dots: {listed}."]


def _sections(result: Authorship, run: Sequence[AttributedParagraph]) -> str:
    """Their places in the list of sections, from 1."""
    starts = [section.start for section in result.sections]
    first, last = (bisect_right(starts, each.start) for each in (run[0], run[-1]))
    return _range(max(first, 1), last) if last else ""


def _section_title(result: Authorship, paragraph: AttributedParagraph) -> str:
    for number, section in enumerate(result.sections, 1):
        if section.start <= paragraph.start < section.end:
            return section_name(section, number)
    return ""


def _range(first: int | None, last: int | None) -> str:
    return "" if first is None else str(first) if first == last else f"{first}-{last}"


def _confidence(run: tuple[AttributedParagraph, ...]) -> str:
    known = [each.confidence for each in run if each.confidence is not None]
    return f"{min(fmean(known), 0.99):.0%}" if known else ""
