"""Where sentences start, in any script. A single line break may be a wrap, and ends nothing.

A full stop after an abbreviation or an initial is judged by the word that follows it.
"""

from functools import cache

import numpy as np

from handshift.text import words as bits
from handshift.text.words import Keys, Mask, Words, split_words


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


_TITLES = _set_of("Mr Mrs Ms Mx Messrs Dr Drs Prof Mme Mlle Sra Dra Hr")
_LEADING_ON = _set_of("cf vs viz eg ie e.g i.e z.b d.h vgl bzw т.е")
_BEFORE_NUMBERS = _set_of(
    "pp no nos nr vol vols fig figs tab ch chap sec sect art para eq eqs eqn ref refs ex op pt ll "
    "vv ca est jan feb mar apr jun jul aug sep sept oct nov dec abb bd kap pág стр рис"
)
_MAY_END = _set_of("al approx ed eds trans resp incl esp ibid cit ff inc ltd corp dept univ")
_MAY_END_IF_CAPITALISED = _set_of(
    "St Sr Jr Gen Gov Sen Rep Lt Col Sgt Capt Maj Rev Hon Fr Mt Ft Co Bros Ave Ph"
)
# Words that often open a sentence, and are seldom anyone's name.
_OPENERS = _set_of(
    "A After All Also Although An And Another As At Because Before Both But By Despite During Each "
    "Even Finally For From Furthermore He Her Here His How However I If In Instead It Its Later "
    "Many Meanwhile Moreover Most My Nevertheless No Nobody Not Now On Once One Only Other Our "
    "Perhaps She Since So Some Still Such That The Their Then There Therefore These They This "
    "Those Though Thus To Today Unlike We What When Where Which While Who Why With Yes Yet You Your"
)
# After these, "I." is no initial.
_BEFORE_FINAL_I = _set_of(
    "am and as but can cannot could did do had have is may might must nor not or said say shall "
    "should than thought war was were will would"
)


def sentence_starts(words: Words) -> Mask:
    """Whether each word opens a sentence."""
    gaps = words.gaps
    stopped = (gaps & (bits.STOP | bits.SPACE | bits.PAUSE)) == (bits.STOP | bits.SPACE)
    opens: Mask = stopped & ((words.initials & bits.LOWER) == 0)
    last = np.flatnonzero(opens[1:])
    known = _abbreviation_keys()
    listed = known.take(known.searchsorted(words.keys[last]), mode="clip") == words.keys[last]
    for word in last[listed | (words.ends[last] - words.starts[last] == 1)].tolist():
        opens[word + 1] = _ends_sentence(words, word)
    opens |= (gaps & (bits.WIDE_STOP | bits.BLANK_LINE)) != 0
    opens[:1] = True
    return opens


def _ends_sentence(words: Words, index: int) -> bool:
    """Whether the stop after a word that may be an abbreviation ends the sentence."""
    before, joint = _word_and_gap(words, index - 1) if index else ("", "")
    word, gap = _word_and_gap(words, index)
    following, next_gap = _word_and_gap(words, index + 1)
    folded = word.lower()
    if not (gap[0] == "." and gap[1:2].isspace() and word.isalpha()) or joint in ("'", "’"):
        return True
    dotted = joint.rstrip() == "." and len(before) == 1
    if word in _TITLES or (f"{before.lower()}.{folded}" if dotted else folded) in _LEADING_ON:
        return False
    if word == "I" and before.lower() in _BEFORE_FINAL_I and joint.isspace():
        return True
    if following[0].isdigit():
        return False
    if folded in _BEFORE_NUMBERS:
        return following == "I" or bool(following.strip("IVXLC"))
    initial_follows = len(following) == 1 and next_gap.startswith(".")
    if len(word) == 1 and not (word.isupper() or dotted or initial_follows or word == "v"):
        return True  # A variable, or a word of one letter.
    if len(word) == 1 or folded in _MAY_END or word in _MAY_END_IF_CAPITALISED:
        return following in _OPENERS and not initial_follows
    return True


def _word_and_gap(words: Words, index: int) -> tuple[str, str]:
    start, end = words.starts[index], words.ends[index]
    stop = words.starts[index + 1] if index + 1 < len(words) else end + 1
    return words.text[start:end], words.text[end:stop] or " "


@cache
def _abbreviation_keys() -> Keys:
    lists = (_TITLES, _LEADING_ON, _BEFORE_NUMBERS, _MAY_END, _MAY_END_IF_CAPITALISED)
    return np.unique(split_words(" ".join(word for each in lists for word in each)).keys)
