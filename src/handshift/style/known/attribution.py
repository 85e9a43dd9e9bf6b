"""Which of several candidates wrote a text, if any did.

Each candidate gets a likelihood ratio, with the other candidates as rivals, and Bayes' rule turns
these into probabilities. Someone else has a ratio of 1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log

import numpy as np

from handshift.models.archive import Floats
from handshift.style.cohort import has_space
from handshift.style.known import input_checks
from handshift.style.known.comparison import (
    STRONGEST_RATIO,
    Comparison,
    against_others,
    in_lineup,
)
from handshift.style.known.result import Attribution, Candidate
from handshift.style.known.writing import Writing, scorer_of
from handshift.style.tunables import ATTRIBUTED, NONE_PRIOR


def attribute_writing(
    questioned: Writing,
    candidates: Mapping[str, Sequence[Writing]],
    closed: bool,
    warnings: Sequence[str] = (),
) -> Attribution:
    """With `closed`, the writer is known to be one of the candidates."""
    language, names = questioned.language, sorted(candidates)
    lacks = {
        name: input_checks.why_too_little_known(candidates[name], questioned) for name in names
    }
    works = {n: input_checks.usable(candidates[n], questioned) for n in names if not lacks[n]}
    fewest = 2 if closed or not has_space(language) else 1
    reason = input_checks.why_too_short(questioned)
    if not reason and len(works) < fewest:
        reason = next(filter(None, lacks.values()), "At least two candidates are needed.")
    if not (reason or closed) and _are_too_few(language, list(works.values())):
        reason = (
            f"Handshift has no reference texts in “{language}”, so it takes more of the "
            "candidates' to rule out someone else. Give each a second text, add a candidate, or "
            "say that the writer is one of these."
        )
    result = Attribution(
        verdict="undecided",
        reason=reason,
        method=input_checks.method_for(questioned),
        signature=input_checks.signature(questioned, [candidates[n] for n in names], closed=closed),
        questioned=questioned.sample(),
        warnings=tuple(warnings),
    )
    if reason:
        return result
    cautions = (
        *(f"{name} could not be considered. {lack}" for name, lack in lacks.items() if lack),
        *input_checks.reading_warnings(questioned, [w for name in works for w in candidates[name]]),
        *input_checks.kind_warnings(questioned, [w for texts in works.values() for w in texts]),
    )
    compared = _compared(questioned, list(works.values()))
    ratios = np.array([each.judgement.log_ratio for each in compared])
    order = np.argsort(-ratios, kind="stable")
    likeliest = order[0]
    uncapped = probabilities(ratios, closed)
    # Among candidates who are known to include the writer, a similarity in kind counts too.
    if not closed:
        # No other candidate may gain by the ceiling on the likeliest.
        ratios = np.minimum(ratios, compared[likeliest].proven_log_ratio)
    *chances, none = probabilities(ratios, closed).tolist()
    ranking = tuple(
        Candidate(name, round(chance, 6), sum(each.words for each in works[name]))
        for chance, name in ((chances[place], list(works)[place]) for place in order)
    )
    result = replace(
        result,
        ranking=ranking,
        none_probability=None if closed else round(none, 6),
        warnings=(*warnings, *cautions),
    )
    # Nobody is ruled out whose similarity only met its ceiling, or who could not be considered.
    is_none = none >= ATTRIBUTED
    if len(works) < len(names) and (closed or is_none):
        return replace(
            result,
            reason="The writer may be a candidate who could not be considered. Give more of "
            "their own writing, or remove them.",
        )
    if ranking[0].probability >= ATTRIBUTED:
        return replace(result, verdict="attributed", author=ranking[0].name)
    is_doubtful = is_none and uncapped[-1] < ATTRIBUTED
    if not closed and (
        compared[likeliest].lacks_rivals or is_doubtful or uncapped[likeliest] >= ATTRIBUTED
    ):
        return replace(
            result,
            reason=f"The text is most like the writing of {list(works)[likeliest]}, but that may "
            "come from its genre, period or subject, since no other candidate is close enough. "
            "The probabilities leave that likeness out. "
            "More candidates who wrote the same kind of text, at about the same length, could "
            "settle it.",
        )
    if is_none:
        return replace(result, verdict="none-of-these")
    return replace(
        result,
        reason=f"The likeliest candidate is {ranking[0].name}, but a probability of "
        f"{ATTRIBUTED:.0%} is needed to name one. More known writing could settle it.",
    )


def probabilities(log_ratios: Floats, closed: bool) -> Floats:
    """Of each candidate, and last of someone else."""
    log_ratios = log_ratios - max(0, log_ratios.max() - log(STRONGEST_RATIO))
    odds = np.exp(log_ratios.clip(-50)) * (1 - NONE_PRIOR) / len(log_ratios)
    odds = np.append(odds, 0 if closed else NONE_PRIOR)
    shares: Floats = odds / odds.sum()
    return shares


def _are_too_few(language: str, works: list[list[Writing]]) -> bool:
    """Whether a candidate has only one rival text, and no cohort to make up for it."""
    return not has_space(language) and sum(sorted(map(len, works))[:-1]) < 2


def _compared(questioned: Writing, works: list[list[Writing]]) -> list[Comparison]:
    if _are_too_few(questioned.language, works):
        works = [own if own[1:] else own[0].parts(2) for own in works]
    scorer = scorer_of([questioned, *(text for own in works for text in own)])
    sizes = list(map(len, works))
    return in_lineup(scorer, sizes) if sizes[1:] else [against_others(scorer, sizes[0])]
