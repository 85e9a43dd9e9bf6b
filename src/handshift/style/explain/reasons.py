"""How each group reads differently from the rest, in words and numbers that a reader can check."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from handshift.models.archive import Floats, Integers
from handshift.style.explain.chance import (
    Mask,
    beyond_chance,
    choice_p_value,
    mean_p_values,
    rate_p_values,
)
from handshift.style.explain.choices import SPELLING, choice_of
from handshift.style.prose import Prose
from handshift.style.represent.features import FEATURES, FeatureSums, feature_sums, has_tag

MOST_REASONS = 5
# A gap in the quoted share of two groups beyond which a reader should suspect the quoting.
QUOTED_GAP = 0.2
# In a long book any difference is beyond chance; a reader can only notice a sizeable one.
_NOTICEABLE_RATIO = 1.15

_COUNTED = {
    "commas": "commas",
    "colons": "colons",
    "semicolons": "semicolons",
    "first_person": "first-person pronouns",
    "second_person": "second-person pronouns",
    "third_person": "third-person pronouns",
    "nouns": "nouns",
    "verbs": "verbs",
    "adjectives": "adjectives",
    "adverbs": "adverbs",
    "prepositions": "prepositions",
    "determiners": "determiners",
    "past_tense": "past-tense verbs",
    "present_tense": "present-tense verbs",
}
_AVERAGED = {
    "word_length": "words average {:.1f} letters here and {:.1f} elsewhere",
    "dale_chall": "{:.0%} of the words are everyday ones (Dale-Chall) here and {:.0%} elsewhere",
    "formality": "the vocabulary's formality is {:+.2f} here and {:+.2f} elsewhere (from -1 to +1)",
    "type_token_ratio": "{:.0%} of the words are not recent repeats here and {:.0%} elsewhere",
    "extremity": "words carry {:.3f} of sentiment here and {:.3f} elsewhere (from 0 to 1)",
}
_ENDS_SENTENCE = has_tag(".") > 0

# A p-value, and the sentence to show if it is beyond chance (empty if too slight to show).
Finding = tuple[float, str]
# For each pair of options, the paragraphs in which each was used, with the word.
Uses = dict[tuple[str, str], list[tuple[int, int, str]]]


def explain(prose: Prose, authors: Integers) -> dict[int, tuple[str, ...]]:
    """Each author's strongest differences from everyone else, of those beyond chance."""
    numbers = np.unique(authors).tolist()
    if len(numbers) == 1:
        return {numbers[0]: ()}
    features, words = feature_sums(prose), prose.words
    sentences, uses = _sentence_lengths(prose), _choices_made(prose)
    reasons = {}
    for author in numbers:
        inside = authors == author
        findings = [
            _sentence_finding(sentences, inside),
            *_feature_findings(features, words, inside),
            *_choice_findings(uses, inside),
        ]
        passing = (findings[rank][1] for rank in beyond_chance([p for p, _ in findings]))
        reasons[author] = tuple(filter(None, passing))[:MOST_REASONS]
    return reasons


def quotation_notes(prose: Prose, authors: Integers) -> list[str]:
    """A caution if the groups differ in how much of them is speech or quotation."""
    quoted = np.bincount(authors, prose.totals(prose.is_quoted & prose.is_word))[1:]
    shares = quoted / np.maximum(np.bincount(authors, prose.words)[1:], 1)
    if np.ptp(shares) < QUOTED_GAP:
        return []
    return [
        f"The split coincides with dialogue or quotation: {shares.max():.0%} of author "
        f"{shares.argmax() + 1}'s words are in quotation marks, against {shares.min():.0%} of "
        f"author {shares.argmin() + 1}'s. One writer can sound like two that way."
    ]


def _feature_findings(features: FeatureSums, words: Floats, inside: Mask) -> Iterator[Finding]:
    sizes = words[inside].sum(), words[~inside].sum()
    if not all(sizes):
        return
    counts = features.sums[:, list(map(FEATURES.index, _COUNTED))]
    tested = rate_p_values(counts, words, inside), inside @ counts, ~inside @ counts
    for label, p_value, here, elsewhere in zip(_COUNTED.values(), *tested, strict=True):
        rates = here / sizes[0], elsewhere / sizes[1]
        if min(here, elsewhere) < 10:
            text = (
                f"{label}: {_count(here)} in {sizes[0]:,.0f} words here, against "
                f"{_count(elsewhere)} in {sizes[1]:,.0f} elsewhere"
            )
        else:
            ours, theirs = (f"{100 * rate:.1f}" for rate in rates)
            text = f"{label}: {ours} per 100 words here and {theirs} elsewhere"
        is_noticeable = max(rates) >= _NOTICEABLE_RATIO * min(rates)
        yield p_value, text if is_noticeable else ""
    columns = list(map(FEATURES.index, _AVERAGED))
    sums, squares = features.sums[:, columns], features.squares[:, columns]
    means = inside @ sums / sizes[0], ~inside @ sums / sizes[1]
    tested = mean_p_values(sums, squares, words, inside), *means
    for sentence, p_value, here, elsewhere in zip(_AVERAGED.values(), *tested, strict=True):
        text = sentence.format(here, elsewhere)
        looks_same = text == sentence.format(here, here)
        yield p_value, "" if looks_same else text


def _sentence_lengths(prose: Prose) -> tuple[Floats, Floats, Floats]:
    """Per paragraph: the words in its sentences, their squares, and the number of sentences."""
    ends = np.union1d(
        np.flatnonzero(_ENDS_SENTENCE[prose.tags]), prose.bounds[prose.bounds > 0] - 1
    )
    lengths = np.zeros(len(prose.tokens))
    lengths[ends] = np.diff(np.cumsum(prose.is_word)[ends], prepend=0)
    return prose.totals(lengths), prose.totals(lengths**2), prose.totals(lengths > 0)


def _sentence_finding(sentences: tuple[Floats, Floats, Floats], inside: Mask) -> Finding:
    words, squares, counts = sentences
    here, elsewhere = (words[side].sum() / max(counts[side].sum(), 1) for side in (inside, ~inside))
    text = f"sentences average {here:.0f} words here and {elsewhere:.0f} elsewhere"
    is_noticeable = max(here, elsewhere) >= _NOTICEABLE_RATIO * min(here, elsewhere)
    (p_value,) = mean_p_values(words[:, None], squares[:, None], counts, inside)
    return p_value, text if is_noticeable else ""


def _choices_made(prose: Prose) -> Uses:
    choices = {token: choice_of(token.strip().lower()) for token in dict.fromkeys(prose.tokens)}
    owners = np.repeat(np.arange(len(prose.bounds) - 1), np.diff(prose.bounds)).tolist()
    uses: Uses = defaultdict(list)
    for token, paragraph in zip(prose.tokens, owners, strict=True):
        if choice := choices[token]:
            uses[choice.options].append((paragraph, choice.side, token.strip().lower()))
    return uses


def _choice_findings(uses: Uses, inside: Mask) -> Iterator[Finding]:
    for options, made in uses.items():
        tally = Counter((bool(inside[paragraph]), side) for paragraph, side, _ in made)
        a, b, c, d = (tally[here, side] for here in (True, False) for side in (0, 1))
        if min(a + b, c + d, a + c, b + d) < 2:
            continue  # No such table can be beyond chance, so it is not counted as a test.
        examples = {side: word for _, side, word in reversed(made)}
        first, second = (
            f"{option} (such as “{examples[side]}”)" if options == SPELLING else f"“{option}”"
            for side, option in enumerate(options)
        )
        text = f"{first} against {second}: {a} to {b} here, {c} to {d} elsewhere"
        is_noticeable = abs(a / (a + b) - c / (c + d)) >= 0.2
        yield choice_p_value(a, b, c, d), text if is_noticeable else ""


def _count(number: float) -> str:
    return f"{number:,.0f}" if number else "none"
