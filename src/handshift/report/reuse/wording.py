"""What the terminal and the pages both say of a passage."""

from handshift.reuse.result import Passage

WEAKER_EVIDENCE = (
    "This is weaker evidence than shared wording: "
    "two writers can make the same points in the same order."
)


def credit(passage: Passage) -> str:
    """Which of the four ways a passage is credited."""
    if passage.quoted:
        return "Quoted and cited" if passage.cited else "Quoted, not cited"
    return "Cited, not quoted" if passage.cited else "Neither quoted nor cited"
