"""Whether a text is a play, and which of its lines open with a speaker's name."""

import re
from collections import Counter
from itertools import chain, pairwise
from typing import NamedTuple

from handshift.readers.layout import divisions

_WORD = r"[^\W\d_][^\W_]*+(?:['’-][^\W\d_]++)*+"
_CUE = re.compile(
    rf"""[ \t]*[_*]{{0,2}}
    (?P<name>(?:\d(?:st|nd|rd|th)?\.?\ )?(?:(?i:mrs?|ms|dr|st|mme|mlle|m|d|sra?)\.\ )?
        (?![a-z]){_WORD}(?:\ (?:&\ |\d\b)?(?:{_WORD})?){{0,3}}?)[_*]{{0,2}}
    (?P<aside>\.?\ ?(?:\([^()]{{1,200}}\)|\[[^\[\]]{{1,200}}\])
      | ,\ _?[^\WA-Z][^.!?]{{1,80}}(?=\._?$))?
    (?:(?P<stop>\ ?[.:：])(?!\.)[_*]{{0,2}}(?:\s*(?:--|[—–])\s*|\s+|$|(?<=：))
      | $ | \t\s* | \s{{2,}} | (?(aside)\s|(?!)))""",
    re.VERBOSE,
)
# A quick test, which spares most lines of prose the slow one: a mark within the first few words.
_MAY_BE_CUE = re.compile(
    r"\s*+(?=[_*]*+([^\W_]*))(?:[^\s.:：(\[,]++ (?! )){0,6}+[^\s.:：(\[,]*+(?! [^ .:：(\[])"
)
# After "3. QUEEN" an edition may forget the stop.
_LOOSE_CUE = re.compile(r"[ \t]*\(?((?:\d\.? )?[A-Z]{3,20}(?: [A-Z]{2,20})?)\.?\)? (?=[A-Z'])")
_NO_NAMES = frozenset(
    "yes no oh o ah ay aye nay well why what how come good sir so i ja nein ach oui non "  # noqa: SIM905
    "да нет mr mrs ms dr st m note source figure fig table example question answer step".split()
)
_LONGEST_NAME, _LONGEST_CUE = 32, 320
_LONGEST_SPEECH = 4000
_FEWEST_SPEECHES, _FEWEST_IN_PLAIN_DRESS = 6, 20


class Cue(NamedTuple):
    """A speaker's name, the direction that goes with it, and where the speech starts."""

    name: str
    aside: str
    end: int
    stop: str


class Cast:
    """The names that open speeches, and how this edition prints them."""

    def __init__(self, cues: list[tuple[Cue, bool]]) -> None:
        self._counts = Counter(cue.name for cue, _ in cues)
        usual = [(cue, first) for cue, first in cues if self._counts[cue.name] > 2] or cues
        self._capitals = 2 * sum(cue.name.isupper() for cue, _ in usual) > len(usual)
        self._stop = Counter(cue.stop for cue, _ in usual).most_common(1)[0][0]
        self._opens_blocks = sum(first for _, first in usual) > 0.95 * len(usual)

    def cue(self, line: str, first: bool) -> Cue | None:
        """The cue that a line opens with. `first` says whether a blank line stands before it."""
        if self._opens_blocks and not first and not self._capitals:
            return None
        if (cue := _cue(line)) and cue.name.isupper() >= self._capitals:
            count, usual = self._counts[cue.name], cue.stop == self._stop
            marked = self._capitals or cue.stop == ":" or cue.end == len(line)
            if self._opens_blocks and not first:
                return cue if count > 2 and usual and cue.end == len(line) else None
            if count > 2 or (usual and (count > 1 or marked)):
                return cue
        if self._capitals and first and (found := _LOOSE_CUE.match(line)):
            known = found[1][0].isdigit() or self._counts[found[1]] > 2
            return Cue(found[1], "", found.end(), "") if known else None
        return None

    @property
    def fewest_speeches(self) -> int:
        return _FEWEST_SPEECHES if self._capitals else _FEWEST_IN_PLAIN_DRESS


def find_cast(blocks: list[list[str]]) -> Cast | None:
    """The cast, if speeches by a few recurring names make up most of the text."""
    lines = list(chain.from_iterable(blocks))
    size = sum(map(len, lines))
    if _repeated_openings(lines) < max(_FEWEST_SPEECHES, size / 1200):
        return None
    places, cues = [], []
    place = 0
    for block in blocks:
        for number, line in enumerate(block):
            if cue := _cue(line):
                places.append(place)
                cues.append((cue, number == 0))
            place += len(line)
    counts = Counter(cue.name for cue, _ in cues)
    recurring = [
        (at, cue.name) for at, (cue, _) in zip(places, cues, strict=True) if counts[cue.name] > 1
    ]
    turns = [end - start for (start, one), (end, other) in pairwise(recurring) if one != other]
    if len(turns) + 1 < _FEWEST_SPEECHES or len(turns) < size / 1200:
        return None
    cast = Cast(cues)
    staged = any(
        (label := divisions.label_of(block[0].strip())) and label.kind in ("act", "scene")
        for block in blocks[:200]
    )
    enough = staged or len(turns) + 1 >= cast.fewest_speeches
    spoken = sum(turn for turn in turns if turn < _LONGEST_SPEECH)
    return cast if enough and spoken > (0.25 if staged else 0.6) * size else None


def _repeated_openings(lines: list[str]) -> int:
    """How many lines could be cues of a recurring name. It spares most texts the slow search."""
    words = [found[1] for found in map(_MAY_BE_CUE.match, lines) if found]
    return sum(count for count in Counter(words).values() if count > 1)


def _cue(line: str) -> Cue | None:
    line = line[:_LONGEST_CUE]
    if line[:1].islower() or not (_MAY_BE_CUE.match(line) and (found := _CUE.match(line))):
        return None
    name = found["name"].strip()
    if len(name) > _LONGEST_NAME or name.lower() in _NO_NAMES or name[0].islower():
        return None
    words = name.split()
    if not (words[-1][0].isupper() or words[-1].isdigit() or len(words) == 1):
        return None
    if words[0] in ("Enter", "Exit", "Exeunt", "Re-enter"):
        return None
    label = divisions.label_of(name)
    if label and (label.word or not label.rest) and (label.number or label.kind != "chapter"):
        return None
    return Cue(
        name, (found["aside"] or "").lstrip("., "), found.end(), (found["stop"] or "").strip()
    )
