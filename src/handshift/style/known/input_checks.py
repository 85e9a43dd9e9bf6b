"""Which texts can be compared at all, and what the user should know about them."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

import numpy as np

from handshift.languages.english.tagger import TAGS
from handshift.models.archive import DATA, Floats, fingerprint
from handshift.style.calibration import WEIGHTS
from handshift.style.cohort import has_space, weights_of
from handshift.style.known.result import MethodName
from handshift.style.known.writing import ENGLISH, MOST_WORDS, Writing
from handshift.version import __version__

FEWEST_QUESTIONED_WORDS, FEWEST_KNOWN_WORDS = 150, 250
#: A shorter text has no language to speak of, and adds only noise.
FEWEST_WORDS_IN_A_TEXT = 40
#: About 6% of honest student essays are this far in their grammar from every known text.
KIND_DISTANCE = 0.05


def method_for(questioned: Writing) -> MethodName:
    return "author-model" if has_space(questioned.language) else "impostors"


def usable(writings: Sequence[Writing], questioned: Writing) -> list[Writing]:
    long = (each for each in writings if each.words >= FEWEST_WORDS_IN_A_TEXT)
    return [each for each in long if each.shares_language(questioned)]


def why_too_short(questioned: Writing) -> str | None:
    if questioned.words >= FEWEST_QUESTIONED_WORDS:
        return None
    return (
        f"Too little text: {questioned.words} words of the questioned text count as its writer's "
        f"own prose, and at least {FEWEST_QUESTIONED_WORDS} are needed."
    )


def why_too_little_known(known: Sequence[Writing], questioned: Writing) -> str | None:
    language, own = questioned.language, usable(known, questioned)
    words = sum(each.words for each in own)
    if words >= FEWEST_KNOWN_WORDS:
        return None
    others = {w.language for w in known if w.words >= FEWEST_WORDS_IN_A_TEXT and w not in own}
    if others:
        return (
            f"The two sides are in different languages: the questioned text in “{language}” and "
            f"known writing in “{'”, “'.join(sorted(others))}”. At least {FEWEST_KNOWN_WORDS} "
            "words of known writing in the questioned text's language are needed."
        )
    return (
        f"Too little known writing: {words} words of it count, and at least {FEWEST_KNOWN_WORDS} "
        "are needed. Three other texts of the questioned one's length would be better."
    )


def reading_warnings(questioned: Writing, known: Sequence[Writing]) -> Iterator[str]:
    for each in known:
        if each.words < FEWEST_WORDS_IN_A_TEXT:
            yield f"{each.name} was left out: only {each.words} of its words count."
        elif not each.shares_language(questioned):
            yield f"{each.name} was left out: it is in another language (“{each.language}”)."
    if any(each.is_sampled for each in (questioned, *known)):
        yield f"Of each long text, about {MOST_WORDS:,} words were read, spread evenly through it."


def kind_warnings(questioned: Writing, known: Sequence[Writing]) -> Iterator[str]:
    if questioned.language == ENGLISH and kind_distance(questioned, known) > KIND_DISTANCE:
        yield (
            "The questioned text is of a very different kind from all the known writing, as a "
            "story is from an essay. One writer can read as two across such a gap."
        )


def kind_distance(questioned: Writing, known: Sequence[Writing]) -> float:
    """To the nearest known text: Hellinger's squared distance between parts of speech."""
    ours = _tag_roots(questioned)
    # Short texts differ by chance alone, by about this much for each of their tags.
    chance = (len(TAGS) / 10 * (1 / questioned.words + 1 / each.words) for each in known)
    pairs = zip(known, chance, strict=True)
    return min(1 - float(ours @ _tag_roots(each)) - luck for each, luck in pairs)


def _tag_roots(writing: Writing) -> Floats:
    return np.sqrt(np.bincount(writing.prose.tags, minlength=len(TAGS)) / len(writing.prose.tags))


def digest(groups: Sequence[Sequence[Writing]]) -> str:
    joined = (b"".join(sorted(each.digest for each in group)) for group in groups)
    return sha256(b"|".join(joined)).hexdigest()[:16]


def signature(questioned: Writing, groups: Sequence[Sequence[Writing]], **settings: object) -> str:
    """The same signature gives the same result."""
    spaces = [weights_of(questioned.language)] if has_space(questioned.language) else []
    fields = {
        "handshift": __version__,
        "method": method_for(questioned),
        **settings,
        "models": fingerprint(DATA / "tagger.npz", WEIGHTS, *spaces),
        "input": digest([[questioned], *groups]),
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items())
