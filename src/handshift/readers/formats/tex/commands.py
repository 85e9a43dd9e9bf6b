"""What LaTeX's common commands and environments do to the prose. Any other leaves its text."""

import re
from functools import cache, lru_cache
from typing import Any

from pylatexenc.latex2text import LatexNodes2Text

from handshift.readers.formats.looks import WHITE, Colour, Settings, colour_of


def _by_name(names_of: dict[str, str]) -> dict[str, str]:
    return {name: value for value, names in names_of.items() for name in names.split()}


#: The arguments that are not prose. Any that follow them are.
DROPPED = _by_name({
    "*[{": "documentclass documentstyle usepackage RequirePackage includegraphics includepdf label "
    "hspace vspace addvspace enlargethispage bibliography bibliographystyle addbibresource nocite "
    "pagestyle thispagestyle pagenumbering markright index glossary todo marginpar marginnote "
    "hypersetup geometry lstset tikzset captionsetup graphicspath selectlanguage foreignlanguage "
    "linespread setstretch stepcounter refstepcounter newcounter newlength hyphenation bibitem "
    "lstinputlisting verbatiminput fancyhead fancyfoot fancyhf lhead chead rhead lfoot cfoot rfoot "
    "hyperlink hypertarget rotatebox raisebox parbox newif includeonly urlstyle ccsdesc pacs orcid "
    "shorttitle shortauthors titlerunning authorrunning inst deleted sout vphantom bibinfo "
    "setcitestyle citestyle setquotestyle MakeOuterQuote MakeInnerQuote SetCiteCommand textdel",
    "*[{{": "setlength addtolength setcounter addtocounter settowidth markboth rule resizebox let "
    "addtocontents inputminted DeclareMathOperator numberwithin defcitealias MakeAutoQuote",
    "{{{": "addcontentsline",
    "*[[": "printbibliography linebreak pagebreak nopagebreak makebox framebox hyperref",
})  # fmt: skip
#: These print a number or a formula that only LaTeX could work out.
GAPS = _by_name({"*{": "ref eqref pageref autoref cref Cref vref nameref ensuremath"})
LEVELS = {
    name: level
    for level, name in enumerate(
        ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"),
        1,
    )
}
#: The role of a command's argument, which is a paragraph of its own.
ROLES = _by_name({
    "title": "title subtitle author date institute affil affiliation address email keywords",
    "heading": " ".join([*LEVELS, "addchap addsec frametitle"]),
    "note": "footnote footnotetext endnote thanks sidenote",
    "caption": "caption",
    "quotation": "epigraph",
})  # fmt: skip
#: These hold for their argument, and the next for the rest of their group.
LOOKS: dict[str, Settings] = {
    "textbf": {"bold": True}, "textsuperscript": {"raised": True},
    "phantom": {"veiled": True}, "hphantom": {"veiled": True},
}  # fmt: skip
SWITCHES: dict[str, Settings] = {
    "bf": {"bold": True}, "bfseries": {"bold": True}, "normalfont": {"bold": False},
    "normalsize": {"size": 0}, "normalcolor": {"ink": None},
}  # fmt: skip
COLOURS = ("color", "textcolor", "colorbox", "pagecolor")
INPUTS = ("input", "include", "subfile", "import", "subimport")
ACCENTS = frozenset("'`^\"~=.cHkbdruv")

LEFT_OUT = re.compile(
    r"(?:equation|(?:x?x|fl)?align(?:at)?|gather|multline|(?:IEEE)?eqnarray|(?:display|d)?math"
    r"|(?:wrap|sideways|sub|margin|SC|teaser)?(?:figure|table)|(?:long)?tab(?:le|u|ular[xy]?|bing)"
    r"|(?:tikz|ps|pgf)?picture|tikzcd|algorithm(?:ic|2e)?|listing|CCSXML)\*?"
)
ENVIRONMENT_ROLES = _by_name({
    "quotation": "quote quotation verse quoting",
    "reference": "thebibliography workscited",
    "title": "titlepage keywords keyword IEEEkeywords",
})  # fmt: skip
LISTS = ("itemize", "enumerate", "description", "compactitem", "compactenum", "list")
#: These change the look of the text, and do not end its paragraph.
INLINE = re.compile(r"subequations|otherlanguage\*?|small|footnotesize|em|itshape|bfseries|CJK\*?")

_SYMBOLS = {
    "\\": "\n", "newline": "\n", "-": "", "/": "", "@": "", "!": "", "today": "", "and": ", ",
    "LaTeX": "LaTeX", "LaTeXe": "LaTeX2e", "TeX": "TeX", "maketitle": "", "hfill": " ", "\n": " ",
    "slash": "/", "space": " ", "%": "%", "glqq": "„", "grqq": "“", "og": "« ", "fg": " »",
    "S": "§", "P": "¶", "pounds": "£", "euro": "€", "dag": "†", "ddag": "‡", "copyright": "©",
    "glq": "‚", "grq": "‘", "flqq": "«", "frqq": "»", "flq": "‹", "frq": "›", "lq": "‘", "rq": "’",
}  # fmt: skip
_LIGATURES = {
    "---": "—", "--": "–", "``": "“", "''": "”", "!`": "¡", "?`": "¿", "`": "‘", "'": "’",
    "~": " ", "\t": " ",
}  # fmt: skip
_LIGATURE = re.compile("|".join(map(re.escape, _LIGATURES)))


def as_printed(text: str) -> str:
    return _LIGATURE.sub(lambda found: _LIGATURES[found[0]], text)


@lru_cache(maxsize=1024)
def symbol(name: str) -> str | None:
    """What a command such as `\\ss` or `\\dots` prints. None if it is no such command."""
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    printed = getattr(_converter().latex_context.get_macro_spec(name), "simplify_repl", None)
    return printed if isinstance(printed, str) and "%" not in printed else None


@lru_cache(maxsize=1024)
def accented(accent: str, letter: str) -> str:
    if not letter.isalpha():
        return letter or accent * (not accent.isalpha())
    return str(_converter().latex_to_text(f"\\{accent}{{{letter}}}"))


def colour(model: str, value: str, named: dict[str, Colour | None]) -> Colour | None:
    """None stands for a colour that can be seen on white, or that we do not know."""
    if not model:
        name, _, share = value.partition("!")
        return WHITE if name.lower() == "white" or share in ("0", "1", "2") else named.get(value)
    if model == "HTML":
        return colour_of(value)
    parts = [float(each) for each in re.findall(r"\d{0,3}\.?\d{1,9}", value)[:4]]
    if model == "cmyk":
        return None if any(parts) else WHITE
    channels = parts * 3 if model == "gray" else parts
    scale = 1 if model == "RGB" else 255
    return tuple(round(scale * each) for each in channels) if len(channels) == 3 else None


@cache
def _converter() -> Any:
    return LatexNodes2Text()
