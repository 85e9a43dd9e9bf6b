"""Which of several candidates wrote a text, if any did.

Each candidate gets a likelihood ratio, and Bayes' rule turns these into probabilities. Someone else
has a ratio of 1. In English the ratios are fitted to line-ups: unlike a verification, a line-up
shows how like everyone the text is, and a rival may have written on its very subject.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log

import numpy as np

from handshift.models.archive import Floats
from handshift.style.known import admission
from handshift.style.known.calibration import STRONGEST_RATIO
from handshift.style.known.evidence import COHERENCE, FEWEST_OTHERS, KNOWN_KINSHIP, TRAITS, weigh
from handshift.style.known.likeness import Likeness, Measured, shipped_model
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


def describe_lineup(questioned: Measured, works: Sequence[Sequence[Measured]]) -> Floats:
    """What speaks for each candidate: (candidates, features)."""
    rows, count = [], len(works)
    for texts in works:
        known = 1 + np.arange(len(texts))
        evidence = weigh(Likeness.measured([questioned, *texts]), np.array([0]), known, known[:0])
        kinds = np.stack([text.style.kind for text in texts]) @ questioned.style.kind
        shared = kinds.mean(), kinds.max() * abs(kinds.max())
        rows.append([*shared, *evidence.terms[0], *evidence.circumstances[0]])
    table = np.array(rows)
    kind, _, similarity, asked_commonplace, known_commonplace = table[:, :5].T
    given = table[:, 5:]
    sizes = (given[:, 0] - 6.8).clip(-1.5, 1.5), (given[:, 1] - 7.5).clip(-2, 2)
    amounts = [*sizes, given[:, 3], given[:, COHERENCE].clip(0, 0.6)]
    scales = [*amounts, asked_commonplace, known_commonplace, kind, *given[:, KNOWN_KINSHIP].T]
    rivals = [(each.sum() - each) / count for each in (similarity, known_commonplace, kind)]
    share = np.full(count, 1 - 1 / count)
    columns = [*table[:, :5].T, *amounts, given[:, 2].clip(max=2), *given[:, TRAITS].T]
    columns += [similarity * scale for scale in scales]
    return np.column_stack([*columns, *rivals, share, share * asked_commonplace, np.ones(count)])


def _english_log_ratios(questioned: Writing, works: list[list[Writing]]) -> Floats:
    model = shipped_model()
    model.measure([questioned, *(text for texts in works for text in texts)])
    features = describe_lineup(model.measure([questioned])[0], list(map(model.measure, works)))
    ratios: Floats = features @ model.arrays["lineups.weights"]
    return ratios


def _log_ratios(questioned: Writing, works: list[list[Writing]]) -> Floats:
    """Without the author model, each candidate's impostors are the other candidates."""
    if questioned.language == ENGLISH:
        return _english_log_ratios(questioned, works)
    texts = [(owner, text) for owner, own in enumerate(works) for text in own]
    impostors = texts
    if len(texts) - max(map(len, works)) >= FEWEST_OTHERS:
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
