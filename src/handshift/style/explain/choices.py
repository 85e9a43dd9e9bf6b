"""Choices between ways of saying one thing, as Brooke and Hirst's first footnote proposes.

Only the choice is counted, never how often the thing is mentioned, so topic does not enter.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from handshift.languages.english.lexicon import web_counts
from handshift.style.explain.chance import Mask, choice_p_value
from handshift.style.explain.differences import Finding

# Forms of one word are joined by "+", and the first names it. Words with a common second sense,
# such as "since" and "like", are left out.
_SYNONYMS = """
while/whilst among/amongst amid/amidst toward/towards afterward/afterwards backward/backwards
until/till on/upon maybe/perhaps though/although almost/nearly often/frequently also/moreover
but/however will/shall everyone/everybody someone/somebody anyone/anybody ok/okay
enough/sufficient whole/entire big/large quickly/rapidly mostly/mainly+chiefly
especially/particularly learned/learnt burned/burnt dreamed/dreamt spelled/spelt
kids+kid/children+child movie+movies/film+films
start+starts+started+starting/begin+begins+began+begun
buy+buys+bought+buying/purchase+purchases+purchased+purchasing
get+gets+got+getting/obtain+obtains+obtained+obtaining
show+shows+showed+shown/demonstrate+demonstrates+demonstrated
use+uses+used+using/utilize+utilizes+utilized+utilizing+utilise+utilises+utilised+utilising
need+needs+needed/require+requires+required try+tries+tried/attempt+attempts+attempted
help+helps+helped/assist+assists+assisted seem+seems+seemed/appear+appears+appeared
answered/replied
"""
_SYNONYM_SIDES = {
    form: ((first.split("+")[0], second.split("+")[0]), side)
    for first, second in (pair.split("/") for pair in _SYNONYMS.split())
    for side, forms in enumerate((first, second))
    for form in forms.split("+")
}
# Each matches a British spelling, and its replacement gives the American one.
_SPELLING_RULES = (
    (
        r"(col|fav|hon|lab|neighb|behavi|hum|harb|flav|rum|endeav|vap|vig|splend|arm|parl|od|sav)"
        r"our(s|ed|ing|able|ably|ite|ites|hood|ful|al|er|ers|)$",
        r"\1or\2",
    ),
    (r"(cent|theat|fib|lit|calib|somb|spect)re(s?)$", r"\1er\2"),
    (r"(def|off|pret)ence(s?)$", r"\1ense\2"),
    (r"(trave|cance|labe|mode|quarre|marve|counse)ll(ed|ing|er|ers|ous)$", r"\1l\2"),
    (r"(\w{3,}[iy])s(e|es|ed|ing|ation|ations)$", r"\1z\2"),
    (r"grey$", "gray"),
)
_RULES = [(re.compile(rf"^{british}"), american) for british, american in _SPELLING_RULES]
# Letters that turn an American spelling into a candidate for the British one.
_TOWARDS_BRITISH = (
    ("or", "our"),
    ("er", "re"),
    ("ense", "ence"),
    ("el", "ell"),
    ("z", "s"),
    ("ay", "ey"),
)

SPELLING = ("British spellings", "American spellings")


class Choice(NamedTuple):
    """`side` is the position in `options` of the one chosen."""

    options: tuple[str, str]
    side: int


@lru_cache(maxsize=100_000)
def choice_of(word: str) -> Choice | None:
    """The choice that a writer made by using this lower-case word, if any."""
    if word in _SYNONYM_SIDES:
        return Choice(*_SYNONYM_SIDES[word])
    if len(word) < 4 or not word.isalpha():
        return None
    if _american_for(word):
        return Choice(SPELLING, 0)
    if any(_american_for(candidate) == word for candidate in _british_candidates(word)):
        return Choice(SPELLING, 1)
    return None


def choice_findings(paragraphs: Sequence[Sequence[str]], inside: Mask) -> Iterator[Finding]:
    uses = defaultdict(list)
    for is_inside, words in zip(inside.tolist(), paragraphs, strict=True):
        for word in words:
            if choice := choice_of(word):
                uses[choice.options].append((is_inside, choice.side, word))
    for options, made in uses.items():
        tally = Counter(each[:2] for each in made)
        a, b, c, d = (tally[here, side] for here in (True, False) for side in (0, 1))
        if min(a + b, c + d, a + c, b + d) < 2:
            continue  # No such table can be beyond chance, so it is not counted as a test.
        examples = {side: word for _, side, word in reversed(made)}
        first, second = (
            f"{option} (such as “{examples[side]}”)" if options == SPELLING else f"“{option}”"
            for side, option in enumerate(options)
        )
        if a * d < b * c:  # The one that this group prefers comes first.
            first, second, a, b, c, d = second, first, b, a, d, c
        text = (
            f"{first} rather than {second}: {a} times out of {a + b} here, against {c} out of "
            f"{c + d} elsewhere"
        )
        is_noticeable = abs(a / (a + b) - c / (c + d)) >= 0.2
        yield choice_p_value(a, b, c, d), text if is_noticeable else ""


def _american_for(word: str) -> str | None:
    for pattern, replacement in _RULES:
        if pattern.match(word):
            american = pattern.sub(replacement, word)
            british_count, american_count = web_counts([word, american])
            # "surprise" is everyone's spelling, and "seise" no one's.
            if american_count > british_count / 5 and british_count > american_count / 100:
                return american
    return None


def _british_candidates(word: str) -> Iterator[str]:
    for american, british in _TOWARDS_BRITISH:
        before, found, after = word.rpartition(american)
        if found:
            yield before + british + after
