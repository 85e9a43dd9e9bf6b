"""A paper written in Markdown, which pandoc sets with its own templates."""

import random
import re
import subprocess
from pathlib import Path

from benchmarks.reading.essays import FOOTNOTE, Essay
from benchmarks.reading.producers.papers import runs


def convert(paper: Essay, chance: random.Random, target: Path, engine: str | None) -> None:
    """Without an engine, the target is a docx."""
    options = [f"--pdf-engine={engine}"] if engine else []
    options += ["--number-sections"] * (chance.random() < 0.5)
    if engine == "pdflatex":
        options += chance.choice([[], ["-V", "indent=true"], ["-V", "geometry:margin=1in"]])
        options += ["-V", f"fontsize={chance.choice([10, 11, 12])}pt"]
    text = "\n\n".join(_part(role, texts) for role, texts in runs(paper))
    command = ["pandoc", "-f", "markdown-smart-fancy_lists", "-o", target, *options]
    subprocess.run(command, input=text.encode(), check=True, capture_output=True)


def _part(role: str, texts: list[str]) -> str:
    text, *rest = (FOOTNOTE.sub(r"^[\1]", each) for each in texts)
    match role:
        case "title":
            return f"% {text}\n% {rest[0]}\n% 2 November 2025"
        case "heading":
            return f"# {text}"
        case "abstract":
            return f"# Abstract\n\n{text}"
        case "quotation":
            return f"> {text}"
        case "item":
            return "\n".join(f"- {each}" for each in (text, *rest))
        case "reference":
            return "\n\n".join(texts)
        case "formula":
            return f"$${texts[0]}$$"
        case "code":
            return f"```\n{texts[0]}\n```"
        case "picture" | "wrapped":
            return ""
        case "table":
            rule = re.sub(r"[^|]+", "-" * 20, rest[0])
            return "\n".join([*(f"|{row}|" for row in (rest[0], rule, *rest[1:])), "", f": {text}"])
    return text.replace("FORMULA", r"$\frac{a+b}{n}$")
