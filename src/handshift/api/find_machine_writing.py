"""`find_machine_writing`: whether a text reads like a language model's writing."""

from dataclasses import replace

from handshift.api.documents import Text, Texts, as_document
from handshift.defaults import MACHINE_RATE
from handshift.machine.analysis import control, detect
from handshift.machine.result import MACHINE_CAVEAT, Control, MachineWriting, check_rate
from handshift.text.document import Document


def find_machine_writing(
    text: Text, *, known: Texts | None = None, false_alarm_rate: float = MACHINE_RATE
) -> MachineWriting:
    """Find whether a text, or a run of its paragraphs, reads like a language model's writing.

    Args:
        text: The text.
        known: The writer's earlier work. It never changes the verdict, and the result's `known`
            says whether it reads the same way.
        false_alarm_rate: The most that people's documents may be called `machine-like`.

    Example:
        >>> result = handshift.find_machine_writing(Path("examples/machine-essay.txt"))
        >>> result.verdict
        'machine-like'
    """
    check_rate(false_alarm_rate)
    result = detect(as_document(text), false_alarm_rate)
    if known is None or result.verdict != "machine-like":
        return result
    return replace(result, known=earlier_control(result.document, known))


def check_machine_options(*, false_alarm_rate: float = MACHINE_RATE) -> None:
    """Refuse options as `find_machine_writing` would, before any text is read.

    Args:
        false_alarm_rate: As there.

    Example:
        >>> handshift.check_machine_options(false_alarm_rate=0.5)
        Traceback (most recent call last):
        handshift.errors.OptionError: the false-alarm rate must be from 0.001 to 0.2
    """
    check_rate(false_alarm_rate)


def earlier_control(document: Document, known: Texts) -> Control:
    """A copy or a draft of the document would excuse it, so that is no earlier work."""
    from handshift.api.shared_text import Body, bodies

    body = Body(document, "the text")
    return control(each.document for each in bodies(known, "known text") if not each.repeats(body))


def machine_caveat(document: Document) -> tuple[str, ...]:
    """The warning to give before any verdict on authorship, if the text reads as a machine's."""
    return (MACHINE_CAVEAT,) * (detect(document, MACHINE_RATE).verdict == "machine-like")
