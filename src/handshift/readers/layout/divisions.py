"""What a heading's wording says it opens: "Chapter IV", "Zweiter Aufzug", "Часть первая"."""

import re
from typing import NamedTuple

_KEYWORDS = {
    "part": "volume vol book part period epoch band buch teil theil tome livre partie tomo libro "
    "livro parte liber pars tom księga część том книга часть частина deel boek del osa rész díl",
    "act": "act actus akt aufzug acte acto atto ato jornada действие акт дія bedrijf näytös",
    "chapter": "chapter chap stave canto letter kapitel capitel gesang brief chapitre chant lettre "
    "capítulo capitulo capitolo capítol capitolul caput rozdział глава розділ hoofdstuk kapittel "
    "kapitola luku fejezet bölüm κεφάλαιο κεφαλαιο",
    "scene": "scene scena scoena scaena scæna szene auftritt scène escena cena явление сцена "
    "картина toneel tooneel kohtaus",
}
_KINDS = {word: kind for kind, words in _KEYWORDS.items() for word in words.split()} | {
    **dict.fromkeys("卷巻部篇", "part"),
    **dict.fromkeys("章回", "chapter"),
    **dict.fromkeys("场場", "scene"),
    "幕": "act",
}
_KEYWORD_SET = frozenset(_KINDS)
_ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,4})"
# English, German and Dutch, the Romance languages and Latin, Polish, and Russian.
_NUMBER_WORD = r"""(?:
    (?:twent|thirt|fort|fift|sixt|sevent|eight|ninet)(?:y|ieth) | one|two|three|five|twelve|first
  | second|third|fifth|ninth|twelfth|last | (?:four|six|seven|eight?|nine|ten|eleven|hundred)(?:th)?
  | (?:thir|four|fif|six|seven|eigh|nine)teen(?:th)?
  | (?:ers|zwei|drit|vier|fünf|sechs|sieb(?:en)?|ach|neun|elf|zwölf|letz|\w*zehn|\w*[zß]igs)te[rs]?
  | eerste|tweede|derde|vierde|vijfde|zesde|zevende|achtste|negende|\w*tiende|elfde|twaalfde
  | premi[eè]re?|seconde|derni[eè]re?|[\w-]+i[eè]me | primer | (?:prim|primer|primeir|se[cg][ou]nd
  | tercer|terceir|terz|terti|[cq]uart|quint|se[sx]t|s[eé][pt]?tim|o[ct]tav|noven|non|\w*d[eé]cim
  | [uú]ltim)(?:[oa]|us)
  | (?:pierwsz|drug|trzec|czwart|piąt|szóst|siódm|ósm|dziewiąt|\w*dziesiąt|\w+nast|\w+dziest
  | ostatn)(?:[yaei]|i[ae])
  | (?:перв|втор|треть|четв[её]рт|пят|шест|седьм|восьм|девят|\w*десят|\w+дцат|сороков|последн)
    (?:ая|ое|ый|ой|ья|я|е|яя|ее) | двадцать|тридцать|сорок
)"""
_NUMBER = rf"(?:\d{{1,3}}|{_ROMAN}|(?:the\ )?{_NUMBER_WORD}(?:[ -]{_NUMBER_WORD})?)"
_KEYWORD = "|".join(word for word in _KINDS if len(word) > 1)
_LABEL = rf"""(?ix)[\W_]{{0,3}}(?:
        (?P<word>{_KEYWORD})\.?\ (?P<number>{_NUMBER})
      | (?P<ordinal>(?:the\ )?{_NUMBER_WORD}|(?:\d{{1,3}}|{_ROMAN})\.)\ (?P<after>{_KEYWORD})
    )(?![^\W_]|['’]\w|[.,:]\d) | 第(?P<count>\w{{1,6}}?)(?P<sign>[卷巻部篇章回场場幕])(?!\w)"""
_FOUR_WORDS = re.compile(r"[\W_]*+([^\W_]*+)" * 4)
_NUMERAL = re.compile(
    rf"[-–—(\[§ ]{{0,2}}(\d{{1,3}}|{_ROMAN})(?:[-–—.)\] ]{{0,2}}$|[.):] ?(?=\D)| ?[-–—]+ ?(?=\D))"
)
_NAMED = re.compile(
    r"""[\W_]{0,3}(?:the\ |author['’]s\ )?(?:
        (?P<chapter>(?:pr[oó]|[eé]p[ií])log(?:ue|o|us)?|induction|пролог|эпилог)
      | preface|foreword|afterword|introduction|conclusion|postscript|appendix|vorwort|vorrede
      | nachwort|einleitung|anhang|préface|avant-propos|prefacio|introducción|prefazione|przedmowa
      | wstęp|предисловие|послесловие|заключение|(?:foot|end)?notes|glossary|index
    )(?:[\W_]*$|[.:]\ |\ (?:to|[A-Z\d]\b))""",
    re.IGNORECASE | re.VERBOSE,
)
_BREAK = re.compile(r"(?:[*⁂#~•·§❦◆♦_=—–-] ?){3,80}|[⁂*#❦]")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_LONGEST = 250

NUMERAL = "numeral"
#: From the outside in. A play's acts stand beside a novel's chapters.
DEPTH = {"part": 0, "act": 1, "chapter": 2, "section": 2, "scene": 3, NUMERAL: 4}


class Label(NamedTuple):
    """`number` is in digits where it can be, and empty for such as "Preface"."""

    kind: str
    word: str
    number: str
    rest: str  # What follows the label, often a title.


def label_of(text: str) -> Label | None:
    """The label that a text opens with. A sentence may open with one too: see `is_heading`."""
    # The pattern is slow to compile and to try, and most essays never need it.
    opening = _FOUR_WORDS.match(text[:50].lower())
    worded = opening and not _KEYWORD_SET.isdisjoint(opening.groups())
    if (worded or text.startswith("第")) and (found := re.match(_LABEL, text)):
        word = (found["word"] or found["after"] or found["sign"]).lower()
        number = found["number"] or found["ordinal"] or found["count"]
        return Label(_KINDS.get(word, "chapter"), word, _in_digits(number), text[found.end() :])
    if found := _NUMERAL.match(text):
        return Label(NUMERAL, "", _in_digits(found[1]), text[found.end() :])
    if len(text) < 80 and (found := _NAMED.match(text)):
        kind = "chapter" if found["chapter"] else "section"
        return Label(kind, found[0].lower().strip(" ._:*"), "", text[found.end() :])
    return None


def is_heading(text: str, label: Label) -> bool:
    """Whether the wording leaves no doubt, as "Chapter 3 describes the method." does."""
    rest = label.rest.strip(" .:_*")
    if not rest or len(text) > _LONGEST:
        return not rest and not text.startswith(("\"", "“", "‘", "'", "«", "—", "–"))  # fmt: skip
    if label.kind == NUMERAL or not label.number:
        return rest.isupper() and len(rest) > 3 and label.kind != "section"
    opening = text[: -len(label.rest)]
    set_off = label.rest.lstrip().startswith((".", ":", "—", "–", "-")) or opening.endswith(".")
    if opening.isupper() or rest.isupper():
        return set_off or not rest[0].islower()
    if scene_in(label):
        return True
    return set_off and (label.kind == "scene" or (len(rest) < 100 and not text.endswith(".")))


def scene_in(label: Label) -> Label | None:
    """The second half of "Act I, Scene 2" or "Book I, Chapter 2"."""
    inner = label_of(label.rest.lstrip(" .,:;—–-")) if label.kind in ("act", "part") else None
    return inner if inner and inner.kind in ("scene", "chapter") and inner.number else None


def is_break(text: str) -> bool:
    return bool(_BREAK.fullmatch(text))


def _in_digits(number: str) -> str:
    number = number.lower().rstrip(".").removeprefix("the ")
    if number.strip("ivxlc"):
        return number.lstrip("0") or "0"
    values = [_ROMAN_VALUES[letter] for letter in number]
    return str(sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True)))
