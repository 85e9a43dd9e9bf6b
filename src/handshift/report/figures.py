"""Figures for print: one look, legible in grey, and the same bytes for the same result."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from handshift.errors import HandshiftError
from handshift.outputs import OutputKind
from handshift.report.terminal import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = ("svg", "pdf", "png")
#: In inches: the width of a journal's page.
WIDTH = 6.8
_MAKER, _LARGEST_BYTES = "Handshift figure", 50_000_000


class _FigureKind(OutputKind):
    def recognises(self, path: Path) -> bool:
        """A PDF says who made it at its end, so the whole file is searched."""
        try:
            is_small = path.stat().st_size < _LARGEST_BYTES
            return super().recognises(path) and is_small and _MAKER.encode() in path.read_bytes()
        except OSError:
            return False


FIGURE = _FigureKind("figure", rb"<\?xml|%PDF|\x89PNG")
#: Okabe and Ito's colours. Each comes with a shape or a place of its own.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#777777")
_STYLE = {
    "font.size": 8,
    "font.family": "sans-serif",
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "hatch.linewidth": 0.6,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "handshift",
    "pdf.fonttype": 42,
}
_METADATA: dict[str, dict[str, str | None]] = {
    "svg": {"Creator": _MAKER, "Date": None},
    "pdf": {"Creator": _MAKER, "CreationDate": None},
    "png": {"Software": _MAKER},
}


def checked_figure(path: Path | None) -> Path | None:
    if path and format_of(path) not in FORMATS:
        raise HandshiftError(f"{path}: a figure's name must end in .svg, .pdf or .png.")
    return path


def format_of(path: Path) -> str:
    return path.suffix.lower().lstrip(".")


@contextmanager
def drawing(height: float, width: float = WIDTH) -> Iterator["Figure"]:
    """A figure to draw on and pass to `saved`, whatever the user's own matplotlib settings are."""
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", _STYLE]):
        yield Figure(figsize=(width, height), layout="constrained")


def lay_out(figure: "Figure") -> None:
    """Give its parts their places, so that they can be measured."""
    _add_fonts(figure)
    with warnings.catch_warnings(action="ignore"):  # `saved` gives those that matter.
        figure.draw_without_rendering()


def saved(figure: "Figure", kind: str) -> bytes:
    _add_fonts(figure)
    content = io.BytesIO()
    with warnings.catch_warnings():
        if kind == "svg":  # Its text is drawn by the viewer, with the viewer's fonts.
            warnings.filterwarnings("ignore", "Glyph .* missing from")
        warnings.filterwarnings("ignore", "Matplotlib currently does not support")
        figure.savefig(content, format=kind, dpi=300, metadata=_METADATA[kind])
    return content.getvalue()


def label(text: str, most: int = 40) -> str:
    """Users' text, on one line of a bounded length."""
    line = printable(text).replace("\ufffe", "").replace("\uffff", "")
    return line if len(line) <= most else line[: most - 1] + "…"


def _add_fonts(figure: "Figure") -> None:
    """Give text in a script that the default font lacks a font of the machine's that has it."""
    from matplotlib import font_manager
    from matplotlib.text import Text

    def lacking(path: str, characters: set[int]) -> set[int]:
        return characters - font_manager.get_font(path).get_charmap().keys()

    texts = [text for text in figure.findobj(Text) if not text.get_text().isascii()]
    needed = {ord(character) for text in texts for character in text.get_text()} - {10}
    needed, families = lacking(font_manager.findfont("DejaVu Sans"), needed), ["DejaVu Sans"]
    for font in font_manager.fontManager.ttflist if needed else ():
        if "Last Resort" not in font.name and (left := lacking(font.fname, needed)) != needed:
            needed, families = left, [*families, font.name]
        if not needed:
            break
    for text in texts if len(families) > 1 else ():
        text.set_fontfamily(families)
