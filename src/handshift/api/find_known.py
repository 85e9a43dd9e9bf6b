"""Which parts of a document read like a known writer, and which do not."""

from collections.abc import Sequence
from dataclasses import replace

from handshift.api.find_machine_writing import machine_caveat
from handshift.api.shared_text import Body, separate
from handshift.api.verify import QUESTIONED
from handshift.parallel.threads import one_thread
from handshift.style import analysis
from handshift.style.essays.guided import Guide
from handshift.style.known import input_checks
from handshift.style.known.verification import Question, verify_writing
from handshift.style.known.writing import ENGLISH, Writing
from handshift.style.result import Authorship
from handshift.style.settings import Settings
from handshift.text.document import Document

_CLAIMS = {
    "same-author": "reads like the known writer",
    "different-author": "reads unlike the known writer",
    "undecided": "is neither clearly like the known writer nor clearly unlike",
}


@one_thread
def find_known(document: Document, known: Sequence[Body], settings: Settings) -> Authorship:
    """Paragraphs unlike the known writing form a group, and a note says which."""
    body = Body(document, QUESTIONED)
    _, works, warnings = separate(body, known, cut_both=False)
    own = input_checks.usable(works, body.whole)
    notes = [*warnings, *input_checks.reading_warnings(body.whole, works)]
    if body.whole.language != ENGLISH:
        lack: str | None = "It can be used for English only."
    else:
        lack = input_checks.why_too_little_known(works, body.whole)
    if lack:
        from handshift.style.methods import analyse

        result = analyse(document, settings)
        unused = f"The known writing was not used. {lack}"
        return replace(result, notes=(unused, *notes, *result.notes))
    guide = Guide(own)
    result = analysis.analyse(document, settings, guide.method)
    signature = f"{result.signature}|known:{input_checks.digest([own])}"
    if result.groups:
        nearer = 2 if guide.opens_with_stranger else 1
        comparison = _comparison(result, nearer, own, settings.false_alarm_rate)
        notes[:0] = [*machine_caveat(document), comparison]
        notes += input_checks.kind_warnings(body.whole, own)
    return replace(result, signature=signature, notes=(*notes, *result.notes))


def _comparison(result: Authorship, nearer: int, known: Sequence[Writing], rate: float) -> str:
    """The search set one group apart as unlike the writer. The other is verified."""
    paragraphs = [each.text for each in result.paragraphs if each.author == nearer]
    question = Question(Writing("", paragraphs, ENGLISH), known)
    claim = _CLAIMS[verify_writing(question, [], rate).verdict]
    if len(result.groups) == 1:
        return f"The text as a whole {claim}."
    return f"Author {nearer} {claim}. Author {3 - nearer} reads unlike the known writer."
