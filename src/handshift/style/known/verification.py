"""Whether the writer of some known texts wrote a questioned one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import exp

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.known import admission
from handshift.style.known.calibration import OTHERS, OWN, Judgement, shipped_calibration
from handshift.style.known.evidence import FEWEST_OTHERS, weigh
from handshift.style.known.likeness import Likeness, shipped_model
from handshift.style.known.reasons import find_habits
from handshift.style.known.result import Verdict, Verification
from handshift.style.known.writing import ENGLISH, Writing

#: `same-author` needs a likelihood ratio of at least this.
SAME_AUTHOR_RATIO = 10
#: Of a larger population, the texts nearest in kind are used, or an even sample if not English.
MOST_OTHERS = 60
#: A known text is called unlike the rest if so few honest texts would score as low.
_ODD_ONE_RATE = 0.01


def verify_writing(
    questioned: Writing,
    known: Sequence[Writing],
    population: Sequence[Writing],
    rate: float,
    warnings: Sequence[str] = (),
) -> Verification:
    """Text that the sides share must be gone already; `warnings` say what was done about it."""
    language = questioned.language
    own = admission.usable(known, language)
    others = admission.usable(population, language)
    result = Verification(
        verdict="undecided",
        reason=admission.why_too_short(questioned)
        or admission.why_too_little_known(known, language)
        or _why_no_impostors(language, len(others)),
        method=admission.method_for(questioned),
        false_alarm_rate=rate,
        signature=admission.signature(questioned, [known, population], rate=rate),
        questioned=questioned.sample(),
        known=tuple(each.sample() for each in own),
        warnings=(*warnings, *admission.reading_warnings(questioned, known)),
    )
    if result.reason:
        return result
    cautions = list(admission.kind_warnings(questioned, own))
    if left_out := len(population) - len(others):
        cautions.append(
            f"{left_out} of the population's texts are too short or in other languages."
        )
    if 0 < len(others) < FEWEST_OTHERS:
        cautions.append(f"The population was not used, since it has under {FEWEST_OTHERS} texts.")
        others = []
    result = replace(result, warnings=(*result.warnings, *cautions))
    return _compared(result, questioned, own, _nearest(questioned, others))


def judge(likeness: Likeness, questioned: Integers, known: Integers, others: Integers) -> Judgement:
    evidence = weigh(likeness, questioned, known, others)
    return shipped_calibration(evidence.setting).judge(evidence)


def _compared(
    result: Verification, questioned: Writing, known: list[Writing], others: list[Writing]
) -> Verification:
    texts = [questioned, *known, *others]
    asked, own, theirs = np.split(np.arange(len(texts)), [1, 1 + len(known)])
    if questioned.language == ENGLISH:
        likeness = Likeness.measured(shipped_model().measure(texts))
    else:
        likeness = Likeness.local(texts)
    found = judge(likeness, asked, own, theirs)
    score, threshold = float(found.score[0]), float(found.threshold(result.false_alarm_rate)[0])
    ratio = exp(found.log_ratio[0])
    verdict: Verdict = (
        "different-author" if score < threshold
        else "same-author" if ratio >= SAME_AUTHOR_RATIO else "undecided"
    )  # fmt: skip
    apart = list(_each_against_the_rest(likeness, own, theirs))
    own_scores: list[float | None] = [float(each.score[0]) for each in apart] or [None]
    their_scores = _others_scores(likeness, own, theirs)
    return replace(
        result,
        verdict=verdict,
        reason=_why_inconclusive(known, others) if verdict == "undecided" else None,
        questioned=questioned.sample(score),
        known=tuple(map(Writing.sample, known, own_scores)),
        population=tuple(map(Writing.sample, others, their_scores)),
        likelihood_ratio=float(f"{ratio:.3g}"),
        score=round(score, 4),
        threshold=round(threshold, 4),
        own_range=_range(found, OWN),
        others_range=_range(found, OTHERS),
        others=tuple(sorted(round(each, 4) for each in their_scores)),
        habits=find_habits(questioned, known, others),
        warnings=(*result.warnings, *_odd_one_warnings(known, apart)),
    )


def _each_against_the_rest(
    likeness: Likeness, known: Integers, others: Integers
) -> Iterator[Judgement]:
    if len(known) > 1:
        for place in range(len(known)):
            yield judge(likeness, known[place : place + 1], np.delete(known, place), others)


def _others_scores(likeness: Likeness, known: Integers, others: Integers) -> list[float]:
    """Each is scored as if it were the questioned text, which takes its place among the rest."""
    return [
        float(judge(likeness, row[None], known, np.where(others == row, 0, others)).score[0])
        for row in others
    ]


def _odd_one_warnings(known: Sequence[Writing], apart: Sequence[Judgement]) -> Iterator[str]:
    odd = [
        writing.name
        for writing, each in zip(known, apart, strict=False)
        if writing.words >= admission.FEWEST_QUESTIONED_WORDS
        and each.score[0] < each.threshold(_ODD_ONE_RATE)[0]
    ]
    if odd and len(known) == 2:
        yield "The two known texts are unlike each other. Check that one person wrote both."
    elif odd:
        yield (
            f"Unlike the other known texts: {', '.join(odd)}. Check who wrote "
            f"{'it' if len(odd) == 1 else 'them'}, since a stranger's text among the known ones "
            "weakens the comparison."
        )


def _nearest(questioned: Writing, others: list[Writing]) -> list[Writing]:
    if len(others) <= MOST_OTHERS:
        return others
    if questioned.language != ENGLISH:
        return sorted(others, key=lambda each: each.digest)[:MOST_OTHERS]
    ours, *theirs = (each.style.kind for each in shipped_model().measure([questioned, *others]))
    closeness: Floats = np.stack(theirs) @ ours
    return [others[place] for place in np.sort(np.argsort(-closeness)[:MOST_OTHERS])]


def _range(found: Judgement, side: int) -> tuple[float, float]:
    low, high = (round(float(found.quantile(side, share)[0]), 4) for share in (0.05, 0.95))
    return low, high


def _why_no_impostors(language: str, count: int) -> str | None:
    if language == ENGLISH or count >= FEWEST_OTHERS:
        return None
    return (
        f"The author model knows only English, so a text in “{language}” is compared with other "
        f"people's. Give at least {FEWEST_OTHERS} texts by other people, of the same kind and "
        "language; 20 would be better."
    )


def _why_inconclusive(known: Sequence[Writing], others: Sequence[Writing]) -> str:
    helps = "More known writing" if len(known) < 5 else "Known writing of the same kind"
    also = "" if others else ", or other people's texts on the same task,"
    return (
        "The text is neither unlike the known writing enough to be flagged, nor like it enough to "
        f"rule others out. {helps}{also} could settle it."
    )
