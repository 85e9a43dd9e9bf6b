"""A paper as a web page, printed by Chromium."""

import random
from html import escape
from pathlib import Path
from typing import Any

from benchmarks.reading.essays import FOOTNOTE, Essay
from benchmarks.reading.producers.papers import runs

_FONTS = ("Liberation Serif", "Liberation Sans", "Carlito", "DejaVu Serif")
_HELD_OUT_FONTS = ("Caladea", "DejaVu Sans", "Liberation Mono")
_FRACTION = (
    "<math displaystyle=true><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow>"
    "<mi>n</mi></mfrac></math>"
)
_DRAWING = (
    '<svg width="200" height="110"><path d="M5 5V105H195M5 105Q100 0 195 60" fill="none" '
    'stroke="black"/><text x="15" y="18" font-size="11">{}</text></svg>'
)


def print_page(
    paper: Essay, chance: random.Random, target: Path, tab: Any, tagged: bool, held_out: bool
) -> None:
    columns = chance.choice([1, 1, 2, 3] if held_out else [1, 1, 2])
    indent, gap = chance.choice([(2, 0), (0, 1), (0, 0.6), (3, 0.8)])
    rules = chance.choice(["border: 1px solid", "border-bottom: 1px solid", "border: 0"])
    drop_cap = "main > p:first-of-type::first-letter { initial-letter: 3; margin-right: 3px }"
    style = f"""
body {{ font: {chance.choice([10, 11, 12]) - columns + 1}pt/{chance.choice([1.15, 1.4, 2])}
  "{chance.choice(_HELD_OUT_FONTS if held_out else _FONTS)}" }}
main {{ columns: {columns}; column-gap: 2em; text-align: {chance.choice(["left", "justify"])} }}
p {{ text-indent: {indent}em; margin: 0 0 {gap}em }}  header {{ text-align: center }}
table {{ border-collapse: collapse; margin: 1em 0; text-align: left }}
td {{ {rules}; padding: 3px 8px; vertical-align: {chance.choice(["top", "middle"])} }}
pre {{ white-space: pre-wrap; background: {chance.choice(["none", "#eee"])} }}
.wrapped {{ float: {chance.choice(["left", "right"])}; width: 35%; height: 70px; margin: 8px;
  background: #79a }}
.reference {{ margin-left: 2em; text-indent: -2em }}  figure {{ break-inside: avoid }}
{drop_cap * (chance.random() < 0.15)}"""
    title, *parts = (_part(role, texts) for role, texts in runs(paper))
    front = parts.pop(0) if paper[2].role == "abstract" else ""
    tab.set_content(f"<!doctype html><style>{style}</style>{title}{front}<main>{''.join(parts)}")
    margin = f"{chance.randint(15, 28)}mm"
    tab.pdf(
        path=target,
        format=chance.choice(["A4", "Letter"]),
        margin=dict.fromkeys(("top", "bottom", "left", "right"), margin),
        display_header_footer=chance.random() < 0.5,
        print_background=True,
        tagged=tagged,
    )


def _part(role: str, texts: list[str]) -> str:
    text, *rest = (FOOTNOTE.sub("<sup>1</sup>", escape(each)) for each in texts)
    match role:
        case "title":
            return f"<header><h1>{text}</h1><div>{rest[0]}</div></header>"
        case "heading":
            return f"<h3>{text}</h3>"
        case "abstract":
            return f"<h3>Abstract</h3><p style='margin: 1em 3em'>{text}</p>"
        case "quotation":
            return f"<blockquote>{text}</blockquote>"
        case "item":
            return "<ul>" + "".join(f"<li>{each}" for each in (text, *rest)) + "</ul>"
        case "reference":
            return "".join(f"<p class=reference>{each}</p>" for each in (text, *rest))
        case "formula":
            return f"<math display=block><mi>y</mi><mo>=</mo>{_FRACTION.partition('>')[2]}"
        case "code":
            return f"<pre>{escape(texts[0])}</pre>"
        case "picture":
            return f"<figure>{_DRAWING.format(text)}<figcaption>{rest[0]}</figcaption></figure>"
        case "wrapped":
            return "<div class=wrapped></div>"
        case "table":
            rows = "".join("<tr><td>" + row.replace(" | ", "<td>") for row in rest)
            return f"<table width=100%><caption>{text}</caption>{rows}</table>"
    return f"<p>{text.replace('FORMULA', _FRACTION)}</p>"
