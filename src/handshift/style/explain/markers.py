"""The common words and marks that one hand of a long text uses more or less than the rest."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import erfc

from handshift.languages.generic.tokens import SENTENCE_ENDS, Tokens
from handshift.models.archive import Floats, Integers
from handshift.style.explain.chance import beyond_chance

MOST_MARKERS = 6
_COMMON_FORMS, _STRETCH_TOKENS = 300, 1000
_NOTICEABLE_RATIO, _NOTICEABLE_SENTENCE_RATIO = 1.4, 1.15
_MARKS = {",": "commas", ";": "semicolons", ":": "colons", "(": "brackets"}
_MARKS |= {"!": "exclamation marks", "?": "question marks", ".": "full stops"}
# An apostrophe parts two tokens.
_ENGLISH_ENDINGS = {"t": "n’t"} | {
    end: f"’{end}" for end in ("s", "d", "m", "ll", "re", "ve", "em")
}
_ENGLISH_STEMS = {"don", "didn", "doesn", "isn", "wasn", "couldn", "wouldn", "hadn", "ain", "won"}


def marker_reasons(tokens: Tokens, authors: Integers, language: str) -> dict[int, tuple[str, ...]]:
    """For each author, in words and rates. `authors` has a number for each paragraph."""
    numbers = np.unique(authors).tolist()
    if len(numbers) == 1:
        return {numbers[0]: ()}
    of_token = np.repeat(authors, np.diff(tokens.bounds))
    places = np.arange(len(of_token))
    starts = np.flatnonzero((places % _STRETCH_TOKENS == 0) | (np.diff(of_token, prepend=0) != 0))
    table = csr_array((np.ones(len(places)), tokens.ids.copy(), np.append(starts, len(places))))
    table.sum_duplicates()
    table.resize((len(starts), len(tokens.forms)))
    ranked = np.argsort(-tokens.frequencies * ~tokens.is_name, kind="stable")[:_COMMON_FORMS]
    forms = [each for each in ranked.tolist() if _label(tokens, each, language)]
    counts, words = table[:, forms].toarray(), table @ tokens.is_word
    sentences = table @ np.isin(tokens.forms, SENTENCE_ENDS)
    labels = [_label(tokens, each, language) for each in forms]
    reasons: dict[int, tuple[str, ...]] = {}
    for number in numbers:
        inside = of_token[starts] == number
        if not words[inside].sum() or not words[~inside].sum():
            reasons[number] = ()
            continue
        p_values, here, elsewhere = _rates(np.column_stack([sentences, counts]), words, inside)
        ratios = np.maximum(here, elsewhere) / np.minimum(here, elsewhere).clip(1e-9)
        found = []
        for column in beyond_chance(p_values.tolist()):
            ours, theirs = here[column], elsewhere[column]
            if column and ratios[column] >= _NOTICEABLE_RATIO:
                found.append(
                    f"{labels[column - 1]}: {1000 * ours:.1f} per 1,000 words here and "
                    f"{1000 * theirs:.1f} elsewhere"
                )
            elif not column and ratios[0] >= _NOTICEABLE_SENTENCE_RATIO and min(ours, theirs):
                found.append(
                    f"sentences average {1 / ours:.0f} words here and {1 / theirs:.0f} elsewhere"
                )
        reasons[number] = tuple(found[:MOST_MARKERS])
    return reasons


def _rates(counts: Floats, words: Floats, inside: Integers) -> tuple[Floats, Floats, Floats]:
    """Each column's p-value and two rates. A word that comes in bursts is believed less."""
    sizes = words[inside].sum(), words[~inside].sum()
    here, elsewhere = counts[inside].sum(axis=0) / sizes[0], counts[~inside].sum(axis=0) / sizes[1]
    expected = np.where(inside[:, None], here, elsewhere) * words[:, None]
    scatter = ((counts - expected) ** 2).sum(axis=0) / words.sum()
    variance = np.maximum(scatter, (here + elsewhere) / 2).clip(1e-12) * (1 / np.array(sizes)).sum()
    return erfc(np.abs(here - elsewhere) / np.sqrt(2 * variance)), here, elsewhere


def _label(tokens: Tokens, form: int, language: str) -> str:
    """Empty for what is not worth showing."""
    word = tokens.spellings[form]
    if tokens.is_name[form] or tokens.forms[form] == "." or word in _ENGLISH_STEMS:
        return ""
    if not tokens.is_word[form]:
        return _MARKS[tokens.forms[form]]
    return f"“{_ENGLISH_ENDINGS.get(word, word) if language == 'en' else word}”"
