"""A map's dendrogram, consensus tree and principal components, as figures for print."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from handshift.models.archive import Floats
from handshift.report import figures
from handshift.style.maps.result import StyleMap, Tree

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MEASURES = {"cosine": "Cosine Delta", "burrows": "Burrows’s Delta", "model": "Handshift’s model"}
_SHAPES = "os^Dv<>"
_SIDES = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)])
_ROW_INCHES, _MOST_AUTHORS, _DRIVING_WORDS = 0.14, 28, 40


def basis(found: StyleMap) -> str:
    return MEASURES[found.measure] + ("" if found.measure == "model" else f", {_counted(found)}")


def _units(found: StyleMap) -> str:
    return f"character {found.characters}-grams" if found.characters else "words"


def _counted(found: StyleMap) -> str:
    culled = f", culled at {found.culling:g}%" if found.culling else ""
    return f"{len(found.words):,} most frequent {_units(found)}{culled}"


def dendrogram(found: StyleMap, kind: str) -> bytes:
    return _tree(found, found.dendrogram, f"Ward’s linkage of {basis(found)}", kind)


def consensus(found: StyleMap, kind: str) -> bytes:
    caption = f"Branches in most of 100 resampled trees, with their percentage\n{basis(found)}"
    return _tree(found, found.consensus, caption, kind)


def components(found: StyleMap, kind: str) -> bytes:
    """The texts above, and below them the words that pull hardest, on the same two axes."""
    looks = _author_looks(found)
    with figures.drawing(8.2) as figure:
        texts, words = figure.subplots(2, height_ratios=[3, 2])
        for author, look in looks.items():
            rows = [row for row, text in enumerate(found.texts) if text.author == author]
            texts.plot(*found.components[rows].T, label=figures.label(author, 20), **look)
        rest = [row for row, text in enumerate(found.texts) if text.author not in looks]
        texts.plot(*found.components[rest].T, "+", color="black", markersize=4)
        if looks:
            figure.legend(loc="outside right upper", frameon=False, handletextpad=0.2)
        # The strongest in each direction, or the first component would have them all.
        pulls = np.hstack([found.loadings, -found.loadings])
        driving = list(dict.fromkeys(np.argsort(-pulls, axis=0)[: _DRIVING_WORDS // 4].ravel()))
        words.update_datalim(found.loadings[driving])
        first, second = (f"{share:.1%} of the variance" for share in found.explained)
        texts.set(xlabel=f"First component ({first})", ylabel=f"Second component ({second})")
        words.set(xlabel="Correlation with the first", ylabel="Correlation with the second")
        texts.set_title(f"The texts, by their {_counted(found)}", loc="left")
        words.set_title(f"The {_units(found)} that drive each component", loc="left")
        for axes in (texts, words):
            axes.margins(0.1)
            axes.axhline(0, color="0.8", linewidth=0.5, zorder=0)
            axes.axvline(0, color="0.8", linewidth=0.5, zorder=0)
        figure.draw_without_rendering()
        names = [t.name.partition("_")[2] if t.author in looks else t.name for t in found.texts]
        _annotate(texts, found.components, names, 6, 3)
        _annotate(words, found.loadings[driving], [found.words[each] for each in driving], 7.5, 0)
        return figures.saved(figure, kind)


PLOTS: dict[str, Callable[[StyleMap, str], bytes]] = {
    "dendrogram": dendrogram,
    "consensus": consensus,
    "components": components,
}


def _tree(found: StyleMap, tree: Tree, caption: str, kind: str) -> bytes:
    looks, rows = _author_looks(found), dict[Tree, float]()
    with figures.drawing(0.9 + _ROW_INCHES * max(len(tree.texts), 8)) as figure:
        axes = figure.subplots()
        line: dict[str, Any] = {"color": "black", "linewidth": 0.7}
        for node in tree.nodes():
            if not node.branches:
                rows[node] = tree.texts.index(node.texts[0])
                if look := looks.get(found.texts[node.texts[0]].author or ""):
                    axes.plot(0, rows[node], clip_on=False, zorder=3, **look)
                continue
            below = [rows[branch] for branch in node.branches]
            rows[node] = (below[0] + below[-1]) / 2
            axes.vlines(node.height, below[0], below[-1], capstyle="projecting", **line)
            axes.hlines(below, [branch.height for branch in node.branches], node.height, **line)
            if node.support and node is not tree:
                place: dict[str, Any] = {
                    "xytext": (-2, 1.5),
                    "textcoords": "offset points",
                    "ha": "right",
                }
                axes.annotate(
                    f"{100 * node.support:.0f}", (node.height, rows[node]), size=6, **place
                )
        names = [figures.label(found.texts[text].name) for text in tree.texts]
        axes.set_yticks(range(len(names)), names, size=7)
        axes.yaxis.tick_right()
        axes.tick_params(axis="y", length=0, pad=6)
        axes.set(xlim=(1.02 * tree.height or 1, 0), ylim=(len(names), -1), xlabel=caption)
        axes.spines["left"].set_visible(False)
        if tree.support:
            axes.set_xticks([])
            axes.spines["bottom"].set_visible(False)
        return figures.saved(figure, kind)


def _author_looks(found: StyleMap) -> dict[str, dict[str, Any]]:
    """A shape and a filling for each author, which differ in grey too."""
    authors = Counter(text.author for text in found.texts if text.author)
    looks: dict[str, dict[str, Any]] = {}
    for number, author in enumerate(sorted(name for name, _ in authors.most_common(_MOST_AUTHORS))):
        looks[author] = {
            "linestyle": "none",
            "marker": _SHAPES[number % len(_SHAPES)],
            "fillstyle": ("full", "none", "left", "top")[number // len(_SHAPES)],
            "color": figures.COLOURS[number % len(figures.COLOURS)],
            "markersize": 5,
        }
    return looks


def _annotate(axes: "Axes", points: Floats, names: Sequence[str], size: float, gap: float) -> None:
    """Write each name as near its point as there is room. In a crowd, some are left out.

    `gap` is the radius of the points' markers. With none, a name stands on its point.
    """
    places = axes.transData.transform(points) * 72 / axes.figure.dpi
    taken = np.hstack([places - gap, places + gap])[: len(places) if gap else 0]
    for point, place, name in zip(points, places, names, strict=True):
        text = figures.label(name, 18)
        half = np.array([0.62 * size * len(text) + 2, size]) / 2
        for side in _SIDES:
            offset = side * (half + gap + 0.1 if gap else 1.1 * size)
            low, high = place + offset - half, place + offset + half
            if not ((low < taken[:, 2:]) & (high > taken[:, :2])).all(axis=1).any():
                taken = np.vstack([taken, [*low, *high]])
                where = {"xytext": offset, "ha": "center", "va": "center"}
                note = axes.annotate(text, point, textcoords="offset points", size=size, **where)
                note.set_in_layout(False)
                break
