"""A map in a terminal: each text's nearest neighbour."""

from collections import Counter

from rich.table import Table

from handshift.report.map.plots import basis
from handshift.report.terminal import console, printable
from handshift.style.maps.result import StyleMap


def summary(found: StyleMap) -> str:
    works = Counter(text.author for text in found.texts)
    rows = [row for row, text in enumerate(found.texts) if text.author and works[text.author] > 1]
    opening = f"{len(found.texts)} texts, by {basis(found)}."
    if not rows:
        return opening
    right = sum(found.texts[found.nearest(row)].author == found.texts[row].author for row in rows)
    return (
        f"{opening} Of the {len(rows)} whose author has another text here, {right} are nearest "
        "to one of their author's."
    )


def show_map(found: StyleMap) -> None:
    out = console()
    table = Table(box=None, pad_edge=False)
    for name, justify in (("Text", False), ("Words", True), ("Nearest", False), ("Distance", True)):
        table.add_column(name, justify="right" if justify else "left")
    for row in found.dendrogram.texts:
        text, nearest = found.texts[row], found.nearest(row)
        distance = found.distances[found.measure][row, nearest]
        names = printable(text.name), printable(found.texts[nearest].name)
        words = "–" if text.words is None else f"{text.words:,}"
        table.add_row(names[0], words, names[1], f"{distance:.3f}")
    out.print(table)
    out.print()
    out.print(summary(found))
    for note in found.notes:
        out.print(f"Note: {printable(note)}")
