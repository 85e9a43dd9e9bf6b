"""Which of several candidates wrote a text, if any did.

Each candidate is verified on their own, and Bayes' rule turns the likelihood ratios into
probabilities. Someone else has a ratio of 1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log

import numpy as np

from handshift.models.archive import Floats
from handshift.style.known import admission
from handshift.style.known.calibration import STRONGEST_RATIO
from handshift.style.known.evidence import FEWEST_OTHERS
from handshift.style.known.likeness import Likeness, shipped_model
from handshift.style.known.result import Attribution, Candidate
from handshift.style.known.verification import MOST_OTHERS, judge
from handshift.style.known.writing import ENGLISH, Writing

NONE_PRIOR = 1 / 3
#: The probabilities from which a candidate is named, and from which none is.
ATTRIBUTED, NONE_OF_THESE = 0.75, 0.5


def attribute_writing(
    questioned: Writing,
    candidates: Mapping[str, Sequence[Writing]],
    closed: bool,
    warnings: Sequence[str] = (),
) -> Attribution:
    """With `closed`, the writer is known to be one of the candidates."""
    language, names = questioned.language, sorted(candidates)
    lacks = {name: admission.why_too_little_known(candidates[name], language) for name in names}
    works = {n: admission.usable(candidates[n], language) for n in names if not lacks[n]}
    fewest = 2 if closed or language != ENGLISH else 1
    reason = admission.why_too_short(questioned)
    if not reason and len(works) < fewest:
        reason = next(filter(None, lacks.values()), "At least two candidates are needed.")
    result = Attribution(
        verdict="undecided",
        reason=reason,
        method=admission.method_for(questioned),
        signature=admission.signature(questioned, [candidates[n] for n in names], closed=closed),
        questioned=questioned.sample(),
        warnings=tuple(warnings),
    )
    if reason:
        return result
    cautions = (
        *(f"{name} could not be considered. {lack}" for name, lack in lacks.items() if lack),
        *admission.reading_warnings(questioned, [w for name in works for w in candidates[name]]),
        *admission.kind_warnings(questioned, [w for texts in works.values() for w in texts]),
    )
    *chances, none = probabilities(_log_ratios(questioned, list(works.values())), closed).tolist()
    ranking = tuple(
        Candidate(name, round(chance, 6), sum(each.words for each in works[name]))
        for chance, name in sorted(zip(chances, works, strict=True), key=lambda pair: -pair[0])
    )
    result = replace(
        result,
        ranking=ranking,
        none_probability=None if closed else round(none, 6),
        warnings=(*warnings, *cautions),
    )
    if ranking[0].probability >= ATTRIBUTED:
        return replace(result, verdict="attributed", author=ranking[0].name)
    if none >= NONE_OF_THESE:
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


def _log_ratios(questioned: Writing, works: list[list[Writing]]) -> Floats:
    """Without the author model, each candidate's impostors are the other candidates."""
    texts = [(owner, text) for owner, own in enumerate(works) for text in own]
    impostors = texts
    if questioned.language == ENGLISH:
        impostors = []
        likeness = Likeness.measured(shipped_model().measure([questioned, *(t for _, t in texts)]))
    elif len(texts) - max(map(len, works)) >= FEWEST_OTHERS:
        likeness = Likeness.local([questioned, *(text for _, text in texts)])
    else:
        impostors = [(owner, part) for owner, text in texts for part in text.parts(FEWEST_OTHERS)]
        likeness = Likeness.local([questioned, *(text for _, text in texts + impostors)])
    first_impostor = len(likeness.tokens) - len(impostors)
    ratios = []
    for candidate in range(len(works)):
        known = 1 + np.flatnonzero([owner == candidate for owner, _ in texts])
        others = first_impostor + np.flatnonzero([owner != candidate for owner, _ in impostors])
        others = others[:: 1 + len(others) // (4 * MOST_OTHERS)]
        ratios.append(judge(likeness, np.array([0]), known, others).unbounded_log_ratio[0])
    return np.array(ratios)
