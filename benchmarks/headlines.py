"""The README's table of headline figures, which is filled in from the page of figures."""

import re
from pathlib import Path

from benchmarks.page import UNMEASURED, anchor
from benchmarks.parts import Table

README = Path(__file__).parents[1] / "README.md"
_HEADER = "Task", "Found", "False alarms"
#: Strongest first, each after the heading that it links to. `{row|column}` is a cell under that.
_ROWS = [
    (
        "Finding passages",
        "[Reused passages], on half of PAN 2013's test corpus",
        "Plagdet {Handshift|All}, against {Sanchez-Perez 2015|All} for Sanchez-Perez 2015",
        "{Handshift|Unrelated pairs flagged} unrelated pairs",
    ),
    (
        "Reworded passages",
        "[Five sentences reworded] by a paraphrasing model",
        "{Reworded by a paraphrasing model|Default}",
        "{Independent|Default}",
    ),
    (
        "Copying between classmates",
        "[Copying between classmates], with a tenth of the words dropped",
        "{60 words, a tenth dropped|Shown as sharing} of {60 words, a tenth dropped|Planted} "
        "copies of 60 words, and {30 words, a tenth dropped|Shown as sharing} of "
        "{30 words, a tenth dropped|Planted} of 30",
        "{All essays as one class|Shown as sharing} of {All essays as one class|Students} students",
    ),
    (
        "Machine writing",
        "[Machine writing]: recent models' arguments, ChatGPT's school essays, paraphrased essays",
        "{Arguments by models of 2026|Shipped}, {ChatGPT's school essays|Shipped} and "
        "{Essays paraphrased by DIPPER|Shipped}. With their like left out of training, "
        "{Arguments by models of 2026|Corpus left out}, {ChatGPT's school essays|Corpus left out} "
        "and {Essays paraphrased by DIPPER|Family left out}.",
        "{All kinds|Corpus left out}, or {Grammar fixed|Corpus left out} with the grammar fixed",
    ),
    (
        "The hands of a book",
        "[An English novel] whose last quarter is another writer's",
        "{novels-en|Finished by another, flagged}, or "
        "{novels-en, left out|Finished by another, flagged} with the corpus left out of training",
        "{novels-en|One author, flagged}, or {novels-en|Finished from the author's own, flagged} "
        "with an ending from the author's other work",
    ),
    (
        "One text against known writing",
        "[A ghostwritten essay], given two to five of the student's own",
        "{use, alone|Stranger flagged}, or {use, alone, left out|Stranger flagged} with the corpus "
        "left out of training",
        "{use, alone|Writer flagged}",
    ),
    (
        "One text against known writing",
        "The same, for short exam answers",
        "{seeflex, alone|Stranger flagged}, or {seeflex, alone, left out|Stranger flagged}",
        "{seeflex, alone|Writer flagged}",
    ),
    (
        "The hands of a book",
        "[The hands of real collaborations], in books and a play",
        "{collaborations|Recovered} of {collaborations|Cases} works, or "
        "{collaborations, left out|Recovered} with their kind left out of training",
        "",
    ),
    (
        "A passage, from one text alone",
        "[A stranger's passage] on the same subject, from one university paper alone",
        "{micusp|Located}, or {micusp, left out|Located} with the corpus left out of training",
        "{micusp|Untouched, flagged}, or {micusp|Own passage, flagged} with a passage from the "
        "writer's other work",
    ),
    (
        "A passage, from one text alone",
        "The same, from one second-language essay",
        "{use|Located}, or {use, left out|Located}",
        "{use|Untouched, flagged}, or {use|Own passage, flagged}",
    ),
]


def with_headlines(readme: str, page: str) -> str:
    def filled(heading: str, text: str) -> str:
        text = text.replace("]", f"](docs/figures.md#{anchor(heading)})")
        if "{" in text and UNMEASURED in _under(page, heading):
            return UNMEASURED
        return re.sub(r"\{(.*?)\|(.*?)\}", lambda each: cell(page, heading, *each.groups()), text)

    table = Table(_HEADER, [[filled(key, each) for each in row] for key, *row in _ROWS])
    start = readme.index("| " + " | ".join(_HEADER))
    return readme[:start] + str(table) + readme[readme.index("\n\n", start) :]


def cell(page: str, heading: str, row: str, column: str) -> str:
    """From the first table under the heading that has it, without its interval."""
    for block in _under(page, heading).strip().split("\n\n"):
        header, *rows = ([c.strip() for c in line.split("|")[1:-1]] for line in block.split("\n"))
        for cells in rows:
            if column in header and cells[0] == row and (found := cells[header.index(column)]):
                return found.partition(" (")[0]
    raise SystemExit(
        f"The README's table needs “{column}” for “{row}”, under “{heading}”. Measure that, or "
        "change benchmarks/headlines.py."
    )


def _under(page: str, heading: str) -> str:
    pattern = rf"^(#+) {re.escape(heading)}\n(.*?)(?=^(?!\1#)#|\Z)"
    section = re.search(pattern, page, re.MULTILINE | re.DOTALL)
    return section[2] if section else ""
