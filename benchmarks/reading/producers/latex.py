"""A paper set by pdfLaTeX or XeLaTeX."""

import random
import re
import subprocess
from pathlib import Path

from benchmarks.reading.essays import FOOTNOTE, Essay
from benchmarks.reading.producers.papers import runs

CLASSES = ("article", "article", "article", "scrartcl", "amsart", "memoir", "IEEEtran")
HELD_OUT_CLASSES = ("elsarticle", "revtex4-2", "llncs", "proc", "extarticle", "paper")
_FONTS = (
    "",
    r"\usepackage[T1]{fontenc}",  # Without cm-super, this gives bitmap fonts.
    r"\usepackage[T1]{fontenc}\usepackage{lmodern}",
    r"\usepackage{mathptmx}",
    r"\usepackage[T1]{fontenc}\usepackage{mathpazo}\usepackage{microtype}",
)
_SYSTEM_FONTS = ("Liberation Serif", "Carlito", "Caladea", "DejaVu Serif")
_INLINE = (
    r"$\displaystyle\frac{a+b}{\sqrt{n}}$",
    r"$\bar{w}=\frac{1}{n}\sum_{i=1}^{n} w_i^2$",
    r"$\displaystyle\int_0^1 \frac{x^2}{1+x}\,dx$",
)
_HEADERS = (
    "",
    r"\pagestyle{headings}",
    r"\pagestyle{myheadings}\markboth{Candidate 5871}{A short form of the title}",
    r"\usepackage{fancyhdr}\pagestyle{fancy}\fancyfoot[L]{Draft for the seminar}",
)


def typeset(paper: Essay, chance: random.Random, target: Path, engine: str, held_out: bool) -> None:
    source = target.with_suffix(".tex")
    source.write_text(_source(paper, chance, engine, held_out), encoding="utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", source.name]
    subprocess.run(command, cwd=target.parent, check=True, capture_output=True)


def _source(paper: Essay, chance: random.Random, engine: str, held_out: bool) -> str:
    def sometimes(share: float, text: str) -> str:
        return text if chance.random() < share else ""

    name = chance.choice(HELD_OUT_CLASSES if held_out else CLASSES)
    two = name in ("IEEEtran", "proc") or (
        name not in ("amsart", "llncs") and chance.random() < 0.4
    )
    options = [
        chance.choice(["10pt", "11pt", "12pt"]),
        "twocolumn" * two,
        sometimes(0.3, "twoside"),
    ]
    options += ["3p"] * (name == "elsarticle")
    ordinary = name in ("article", "extarticle", "scrartcl", "paper")
    system_font = rf"\usepackage{{fontspec}}\setmainfont{{{chance.choice(_SYSTEM_FONTS)}}}"
    preamble = [
        rf"\documentclass[{','.join(filter(None, options))}]{{{name}}}",
        r"\usepackage{amsmath,listings,booktabs,wrapfig,lettrine,pict2e}",
        sometimes(0.7, system_font) if engine == "xelatex" else chance.choice(_FONTS),
        sometimes(0.5 * ordinary, rf"\usepackage[margin={chance.randint(18, 32)}mm]{{geometry}}"),
        sometimes(0.2 * ordinary, r"\setlength\parindent{0pt}\setlength\parskip{7pt}"),
        sometimes(0.3 * (not two), rf"\linespread{{{chance.choice([1.2, 1.6])}}}"),
        sometimes(0.15 * ordinary * (not two), r"\usepackage{lineno}\linenumbers"),
        chance.choice(_HEADERS) if ordinary else "",
        r"\sloppy\begin{document}",
    ]
    parts = [_part(role, texts, chance, two) for role, texts in runs(paper)]
    front = 2 if paper[2].role == "abstract" else 1
    if name in ("amsart", "elsarticle", "revtex4-2"):
        parts.insert(front, r"\maketitle")
    elif two and ordinary and front == 2 and chance.random() < 0.7:
        heading = _within("center", r"\bfseries Abstract")
        abstract = _within("quotation", rf"\small {_escaped(paper[2].text)}")
        parts[1] = rf"\twocolumn[{{\maketitle{heading}{abstract}\bigskip}}]"
    else:
        parts.insert(1, r"\maketitle")
    first = next(at for at, part in enumerate(parts) if part[:1].isalpha())
    if chance.random() < 0.15:
        parts[first] = re.sub(r"^(\w)(\w*)", r"\\lettrine{\1}{\\upshape \2}", parts[first])
    unnumbered = r"{\renewcommand\thefootnote{}\footnotetext{This work was paid for by a grant, "
    unnumbered += "and an earlier form of it was read to the seminar in the spring.}}"
    parts[first] += sometimes(0.2, unnumbered)
    return "\n".join(preamble) + "\n" + "\n\n".join(parts) + "\n\\end{document}\n"


def _escaped(text: str) -> str:
    text = text.replace("%", r"\%").replace("&", r"\&")
    return re.sub(r"(?<=[‘’“”])(?=[‘’“”])", r"\\/", FOOTNOTE.sub(r"\\footnote{\1}", text))


def _within(name: str, content: str, options: str = "") -> str:
    return f"\\begin{{{name}}}{options}\n{content}\n\\end{{{name}}}"


def _part(role: str, texts: list[str], chance: random.Random, two: bool) -> str:
    text, *rest = map(_escaped, texts)
    place = chance.choice(["[t]", "[b]", "[ht]", "[ht]"])
    star = "*" * (two and place == "[t]")
    caption = r"\caption{" + (rest[0] if role == "picture" else text).partition(": ")[2] + "}"
    match role:
        case "title":
            return rf"\title{{{text}}}\author{{{rest[0]}}}\date{{2 November 2025}}"
        case "heading":
            return "" if text == "References" else rf"\section{{{text}}}"
        case "abstract":
            return _within("abstract", text)
        case "quotation":
            return _within("quote", chance.choice(["", r"\small "]) + text)
        case "item":
            items = "".join(f"\\item {each}\n" for each in (text, *rest))
            return _within(chance.choice(["itemize", "enumerate"]), items)
        case "reference":
            entries = "".join(
                f"\\bibitem{{{at}}} {each}\n" for at, each in enumerate([text, *rest])
            )
            return _within("thebibliography", entries, "{9}")
        case "formula":
            return _within(chance.choice(["equation", "equation*"]), texts[0])
        case "code":
            style = chance.choice(["", "numbers=left,", "frame=single,", r"basicstyle=\ttfamily,"])
            return _within("lstlisting", texts[0], f"[{style}breaklines,language=Python]")
        case "picture":
            drawing = r"\put(0,0){\vector(0,1){80}}\put(0,0){\vector(1,0){160}}"
            drawing += rf"\put(15,68){{{text}}}"
            drawing += r"\qbezier(0,0)(80,90)(160,30)\put(100,8){\small time in days}"
            picture = _within("picture", drawing, "(160,80)")
            return _within(f"figure{star}", rf"\centering{picture}{caption}", place)
        case "wrapped":
            picture = r"\rule{\linewidth}{45pt}" + chance.choice(["", r"\caption{A view of it}"])
            return _within("wrapfigure", picture, rf"{{{chance.choice('lr')}}}{{.35\linewidth}}")
        case "table":
            return _within(f"table{star}", rf"\centering{caption}{_table(rest, chance)}", place)
    return text.replace("FORMULA", chance.choice(_INLINE))


def _table(rows: list[str], chance: random.Random) -> str:
    count = rows[0].count(" | ") + 1
    column = rf"p{{{0.75 / count:.2f}\linewidth}}"
    head, *rest = (row.replace(" | ", " & ") + r"\\" for row in rows)
    style = chance.choice(["grid", "booktabs", "booktabs", "bare"])
    if style == "grid":
        content = r"\hline ".join(["", head, *rest, ""])
        return _within("tabular", content, "{|" + f"{column}|" * count + "}")
    content = rf"\toprule {head}\midrule {' '.join(rest)}\bottomrule"
    bare = " ".join([head, *rest])
    return _within("tabular", bare if style == "bare" else content, "{" + column * count + "}")
