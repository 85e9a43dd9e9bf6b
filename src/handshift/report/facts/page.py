"""What a file shows, for a page."""

from typing import Any

from handshift.facts.result import Facts
from handshift.report.facts import wording
from handshift.report.facts.file import about_file
from handshift.report.pages import render


def facts_values(
    facts: Facts, *, is_handout: bool = False, was_asked: bool = False
) -> dict[str, Any]:
    """For `facts/sections.html`. Unless it `was_asked` for, an empty part is left out."""
    return {
        "facts": facts,
        "facts_words": wording,
        "facts_asked": was_asked,
        "about_file": about_file(facts.document, is_handout=is_handout),
        "inserted": wording.inserted(facts, is_handout),
        "draft_rows": wording.draft_rows(facts.history, is_handout) if facts.history else [],
    }


def notebook_view(facts: Facts) -> str:
    return render("facts/sections.html", **facts_values(facts, was_asked=True), at=None)
