"""A search for machine writing in a terminal."""

from rich.text import Text

from handshift.machine.result import MachineWriting
from handshift.report.machine import wording
from handshift.report.terminal import console, opening_words, printable, show_item

MOST_ITEMS = 12


def show_machine_writing(result: MachineWriting) -> None:
    out = console()
    out.width = width = min(out.width, 100)
    out.print(Text(printable(result.document.file), "bold"), soft_wrap=True)
    verdict = f"{wording.VERDICTS[result.verdict]}."
    out.print(Text.assemble((verdict, "bold"), " ", wording.headline(result)))
    if result.known:
        out.print(wording.against_earlier_work(result.known))

    def show_list(heading: str, items: list[str], caveat: str = "") -> None:
        if items:
            out.print(f"\n{heading}:")
            for item in items[:MOST_ITEMS]:
                show_item(out, "  -", item, width)
            if len(items) > MOST_ITEMS:
                out.print(f"  … and {len(items) - MOST_ITEMS} more; --json and --html have all.")
            if caveat:
                show_item(out, " ", caveat, width)

    texts = [each.text for each in result.document.paragraphs]
    runs = [
        f"{wording.paragraphs(first, last)}: {opening_words(texts[first - 1], 70)}"
        for first, last in result.runs
    ]
    phrases = [
        f"“{printable(each.text)}” (paragraph {each.paragraph}): {wording.usage(each)}"
        for each in result.reasons
    ]
    leftovers = [
        f"{wording.LEFTOVERS[e.kind]} (paragraph {e.paragraph}): {opening_words(e.text, 80)}"
        for e in result.leftovers
    ]
    show_list("Marked", runs)
    show_list(wording.REASONS, phrases, wording.REASONS_CAVEAT)
    show_list("A chatbot’s leftovers", leftovers, wording.LEFTOVERS_CAVEAT)
    caution = [wording.CAUTION] * (result.verdict == "machine-like")
    if notes := [*result.notes, *result.document.warnings, *caution]:
        out.print()
    for note in notes:
        show_item(out, "Note:", printable(note), width)
    out.print()
