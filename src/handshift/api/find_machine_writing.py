"""`find_machine_writing`: whether a text reads like a language model's writing."""

from dataclasses import replace
from typing import TYPE_CHECKING

from handshift.api.documents import as_document
from handshift.machine.analysis import control, detect
from handshift.machine.result import DEFAULT_RATE, LIKENESS_CAVEAT, Control, MachineWriting
from handshift.text.document import Document

if TYPE_CHECKING:
    from handshift.api.shared_text import Texts


def find_machine_writing(
    text: Document | str, *, known: "Texts | None" = None, false_alarm_rate: float = DEFAULT_RATE
) -> MachineWriting:
    """Find whether a text, or a run of its paragraphs, reads like a language model's writing.

    `false_alarm_rate` is the most that people's documents may be called `machine-like`. `known` is
    the writer's earlier work, which never changes the verdict: the result's `known` says whether
    that work reads the same way. A string is the text itself, not a path.
    """
    result = detect(as_document(text), false_alarm_rate)
    if known is None or result.verdict != "machine-like":
        return result
    return replace(result, known=earlier_control(result.document, known))


def earlier_control(document: Document, known: "Texts") -> Control:
    """A copy or a draft of the document would excuse it, so that is no earlier work."""
    from handshift.api.shared_text import Body, bodies

    body = Body(document, "the text")
    return control(each.document for each in bodies(known, "known text") if not each.repeats(body))


def likeness_caveat(document: Document) -> tuple[str, ...]:
    """What must be said before a text is likened to anyone's known writing, if anything."""
    return (LIKENESS_CAVEAT,) * (detect(document, DEFAULT_RATE).verdict == "machine-like")
