"""The style verdict in words. The terminal, the pages and the spreadsheet all take it from here."""

from handshift.style.result import Authorship

_HEADLINES = {
    "one-author": "No second hand was found",
    "several-authors": "Reads as more than one hand",
    "undecided": "Undecided",
}


def verdict_words(verdict: str) -> str:
    """The headline for a value of `verdict`, with no full stop."""
    return _HEADLINES[verdict]


def verdict_details(result: Authorship) -> list[str]:
    """The sentences that follow the headline: the reason, or how often such a verdict is wrong."""
    if result.verdict == "undecided":
        return [result.reason or ""]
    several = result.verdict == "several-authors"
    details = [f"The paragraphs fall into {len(result.groups)} groups."] if several else []
    if result.probability is not None:
        # With no rate the verdict is the user's own, and the probability owes nothing to it.
        opening = "The" if result.false_alarm_rate else "By style alone, the"
        details.append(f"{opening} probability of a second hand is {_percent(result.probability)}.")
    if several and (rate := result.false_alarm_rate):
        details.append(f"About {rate * 100:g} in 100 texts by one writer are flagged by mistake.")
        if result.miss_rate is not None:  # Only the essay method has this measure.
            details.append("That happens more often when the writer changes subject.")
    elif not several and result.miss_rate is not None:
        details.append(
            "In a text of this length, a passage by someone else is missed about "
            f"{_percent(result.miss_rate)} of the time."
        )
    elif result.false_alarm_rate:
        details.append("A short passage, or one in a similar style, can go unnoticed.")
    if pages := result.flagged_doubtful_pages:
        named = f"page {pages[0]}" + (f" and {len(pages) - 1} more" if pages[1:] else "")
        details.append(
            f"The change of style falls on {named}, which may have been misread. "
            "A misreading can look like a second hand, so check the text first."
        )
    return details


def _percent(share: float) -> str:
    """A percentage that is never 0 or 100, and is over 50 if the share is over one half."""
    return f"{min(max(share, 0.51 if share > 0.5 else 0.01), 0.99):.0%}"
