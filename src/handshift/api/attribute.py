"""`attribute`: which of several candidates wrote a text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from handshift.api.find_machine_writing import likeness_caveat
from handshift.api.shared_text import Body, Texts, bodies, claimed_twice, separate
from handshift.api.verify import QUESTIONED
from handshift.parallel.threads import one_thread
from handshift.style.known.attribution import attribute_writing
from handshift.style.known.result import Attribution
from handshift.text.document import Document


def attribute(
    questioned: Document | str, candidates: Mapping[str, Texts], *, closed: bool = False
) -> Attribution:
    """Rank the candidates, each given by a name and their known texts.

    The answer may be `none-of-these`, unless `closed` says that the writer is among them.
    A string is the text itself, not a path.
    """
    return attribute_among(questioned, candidate_bodies(candidates), closed)


def candidate_bodies(candidates: Mapping[str, Texts]) -> dict[str, list[Body]]:
    """To be kept for several questioned texts, so that each known one is measured once."""
    return {name: bodies(texts, f"{name}'s text") for name, texts in candidates.items()}


@one_thread
def attribute_among(
    questioned: Document | str, candidates: Mapping[str, Sequence[Body]], closed: bool
) -> Attribution:
    body = Body(questioned, QUESTIONED)
    shared, works, warnings = body.nothing(), {}, list(body.document.warnings)
    # A copy would explain its twin wholly, and leave no likeness to either writer.
    doubtful = claimed_twice(candidates)
    for name, known in candidates.items():
        warnings += (
            f"{each.name} was left out: another candidate has the same text, or much of it."
            for each in known
            if each in doubtful
        )
        shared, works[name], more = separate(body, [e for e in known if e not in doubtful], shared)
        warnings += more
    result = attribute_writing(body.without(shared), works, closed, warnings)
    return replace(result, warnings=(*likeness_caveat(body.document), *result.warnings))
