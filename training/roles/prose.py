"""Real prose, and the names and phrases from which everything around it is made."""

import random
import re
import zlib
from collections.abc import Callable
from functools import cache
from itertools import islice

from handshift.readers.layout import cues, references
from training.datasets import corpus_path, read_works

#: How often each corpus supplies a document.
SHARES = {
    "micusp": 26, "use": 12, "seeflex": 6, "students": 8, "news": 5, "blogs": 6, "stories": 5,
    "books": 12, "cows": 4, "novels-de": 2, "novels-fr": 2, "novels-pl": 2, "novels-ru": 3,
    "novels-es": 1,
}  # fmt: skip
_ESSAYS = ("micusp", "use", "seeflex", "students", "news", "cows")
_MOST_WORKS = {"books": 60, "blogs": 3000}
_SENTENCE = re.compile(r"(?<=[a-zа-я)][.?!]) (?=[A-ZА-Я])")
_NAME = re.compile(r"(?<=[a-zа-я] )[^\W\d_a-zа-я][^\W\d_A-Z]{2,11}\b")
_WORD = re.compile(r"[^\W\d_]+")
_FINITE = frozenset(
    "i we you he she it they is are was were has have had would will can could not that this but "  # noqa: SIM905
    "s t me my him so do did be been which there if".split()
)
_MINOR = frozenset(("a", "an", "the", "of", "in", "on", "to", "for", "and", "or", "de", "la"))
_WIDE = str.maketrans(".,?!:;", "。，？！：；", " ")


@cache
def works(genre: str, split: str) -> list[list[str]]:
    found = islice(read_works(corpus_path(genre), split), _MOST_WORKS.get(genre, 1000))
    tidied = ([" ".join(text.split()) for text in work.paragraphs[:500]] for work in found)
    kept = ([text for text in work if _is_body(text)] for work in tidied)
    if genre in _ESSAYS:  # Where nobody speaks, a brief question on its own is often a heading.
        kept = ([text for text in work if len(text) > 80 or text[-1] != "?"] for work in kept)
    return [work for work in kept if len(work) > 2 and sum(map(len, work)) > 1500]


def _is_body(text: str) -> bool:
    """The corpora keep some headings, captions and references, which must not be taught as body."""
    if not _WORD.search(text) or cues.CAPTION.match(text) or cues.is_figures(text):
        return False
    if cues.BULLET.match(text) or cues.LABEL.match(text) or text.startswith("["):
        return False
    if len(text) > 500:
        return True
    if references.is_entry(text) or cues.is_code(text) or "http" in text:
        return False
    if len(text) < 110 and not cues.is_punctuated(text):
        return False
    return text.count(" ") < 3 or text[0] in "\"'" or cues.capitalised_share(text) < 0.6


@cache
def _names(genre: str, split: str) -> list[str]:
    texts = (text for work in works(genre, split)[:300] for text in work[:40])
    return sorted({name for text in texts for name in _NAME.findall(text)})


class Source:
    """One document's supply of text, which runs on from work to work of one corpus."""

    def __init__(self, chance: random.Random, split: str) -> None:
        self.chance = chance
        [genre] = chance.choices(list(SHARES), list(SHARES.values()))
        self._works = works(genre, split) or works("micusp", split)
        self._names = _names(chance.choice([genre, "micusp", "news"]), split) or ["Name"]
        self._waiting: list[str] = []

    def maybe(self, share: float) -> bool:
        return self.chance.random() < share

    def pick(self, options: str) -> str:
        """One of the options, which are parted by bars."""
        return self.chance.choice(options.split("|"))

    def paragraph(self, least: int = 0) -> str:
        """The next paragraph, with as many more as make it so many characters long."""
        if not self._waiting:
            work = self.chance.choice(self._works)
            start = self.chance.randrange(max(len(work) - 30, 1))
            self._waiting = work[start : start + 30][::-1]
        text = self._waiting.pop()
        return text if len(text) >= least else f"{text} {self.paragraph(least - len(text))}"

    def sentences(self, least: int = 1, most: int = 1) -> str:
        count = self.chance.randint(least, most)
        found = _SENTENCE.split(self.chance.choice(self.chance.choice(self._works)))
        start = self.chance.randrange(len(found))
        taken = found[start : start + count]
        missing = count - len(taken)
        return " ".join([*taken, self.sentences(missing, missing)] if missing else taken)

    def line(self) -> str:
        """A sentence that fits on one line."""
        return next(text for text in iter(self.sentences, None) if 15 < len(text) < 100)

    def brief(self) -> str:
        """The start of such a sentence, with a full stop."""
        return " ".join(self.line().split()[: self.chance.randint(1, 9)]).rstrip(",.") + "."

    def phrase(self, least: int, most: int) -> str:
        """Words in a row, without those that would make a clause of them."""
        count = self.chance.randint(least, most)
        words: list[str] = []
        while len(words) < count:
            found = _WORD.findall(self.sentences())
            words += [word for word in found if word.lower() not in _FINITE]
            while words and len(words[0]) < 3:
                del words[0]
        words = words[:count]
        while len(words) > 1 and len(words[-1]) < 4:
            words.pop()
        text = " ".join(words)
        return text[0].upper() + text[1:]

    def titled(self, least: int, most: int) -> str:
        clause = _WORD.findall(self.line())[:most] if self.maybe(0.15) else []
        first, *rest = [each.capitalize() for each in clause] or self.phrase(least, most).split()
        return " ".join([first, *(each if each in _MINOR else each.capitalize() for each in rest)])

    def name(self) -> str:
        return self.chance.choice(self._names)

    def fill(self, pattern: str) -> str:
        """The pattern, with something at random for each field such as `<year>`."""
        return re.sub(r"<(\w+)>", lambda found: self._field(found[1]), pattern)

    def _field(self, name: str) -> str:
        return _FIELDS[name](self) if name in _FIELDS else self.fill(self.pick(_PATTERNS[name]))


_FIELDS: dict[str, Callable[[Source], str]] = {
    "name": Source.name,
    "I": lambda source: source.name()[0],
    "w": lambda source: source.phrase(1, 1).lower(),
    "few": lambda source: source.phrase(1, 4),
    "Few": lambda source: source.titled(1, 4),
    "phrase": lambda source: source.phrase(3, 13),
    "Phrase": lambda source: source.titled(2, 11),
    "clause": lambda source: source.phrase(3, 12).lower(),
    "sentence": Source.sentences,
    "d": lambda source: str(source.chance.randint(1, 9)),
    "dd": lambda source: str(source.chance.randint(1, 31)),
    "n": lambda source: str(source.chance.randint(1, 10 ** source.chance.randint(1, 3))),
    "year": lambda source: str(2026 - int(source.chance.expovariate(1 / 25))),
}
_PATTERNS = {
    "month": "January|Feb.|March|April|May|June|July|Aug.|September|Oct.|November|Dec|Sept.",
    "date": "<dd> <month> <year>|<month> <dd>, <year>|<dd>.0<d>.<year>|<year>-0<d>-<dd>"
    "|<d>/<dd>/<year>|<month> <year>|<month> <dd>|<dd>th <month> <year>",
    "person": "<name> <name>|<name> <I>. <name>|<I>. <name>|<I>. <I>. <name>|<name> <name> <name>",
    "site": "<w>.com|<w>.org|<w><w>.edu|en.wikipedia.org|<w>.co.uk|<w>.gov|<w>.de",
    "url": "https://www.<site>/<w>/<w>-<w>-<w>|http://<site>/<w>|www.<site>|https://<site>/"
    "|https://<site>/<year>/<dd>/<name>_<name>.html|https://<site>/<w>?id=<n><n>&<w>=<n>"
    "|https://doi.org/10.<n><d>/<w>.<year>.<n>|https://<site>/<w>/<name>-<w>-<name>-<n><n>",
    "pages": "<n>-<n>|<n>–<n>|<dd>–<n>|<n>",
    "school": "University of <name>|<name> University|<name> College|<name> High School"
    "|<name> Institute of Technology|Universität <name>|College of <Few> at <name>",
    "instrument": "<name> <year>/<n>|<name> (<I><I>) No <n>/<year>|<Few> <year>/<dd>/<I><I>",
    "degree": "Doctor of Philosophy|Master of Science|Master of Arts|Bachelor of <Few>|MSc|BA|B.S.",
    "file": "<w>.txt|<w>.py|<w>_<w>.csv|<name>.java|./<w>|/usr/<w>/<w>|<w>.exe|<w>.sh|~/<w>/<w>.c"
    '|C:\\<name>\\<w>.dat|"<Few>.<ext>"|<w><d>.<ext>|<w>/',
    "ext": "raw|pdf|json|log|img|xlsx|zip",
    "flag": "-f|-l|-rf|-o|-v|-n <n>|--<w>|--<w>=<w>|--<w> <w>|-p <n>|/s|--<w>-<w>|-<I>",
    "x": "x|y|n|i|k|t|a|b|<I>|<w>|<w>_<w>|<n>|0.<n>|α|σ",
    "op": "+|-|*|/|×|−|^",
}


def respelt(text: str, script: str) -> str:
    """The text as a stand-in for one in a script that our corpora lack."""
    if script == "ideographs":
        signs = _WORD.sub(lambda word: _ideographs(word[0]), text).translate(_WIDE)
        return signs or text
    first = {"caseless": 0x627, "greek": 0x3B1}[script]

    def letter(found: re.Match[str]) -> str:
        new = chr(first + ord(found[0].lower()[0]) % 17)
        return new.upper() if found[0].isupper() else new

    return re.sub(r"[^\W\d_]", letter, text)


def _ideographs(word: str) -> str:
    return chr(0x4E00 + zlib.crc32(word.encode()) % 5000) * (1 + len(word) // 5)
