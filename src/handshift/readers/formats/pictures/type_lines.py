"""Whether a picture shows prose, told without reading it.

This is run-length smoothing: marks of a letter's size are smeared sideways, so that a line of prose
becomes one long, thin strip. A chart's labels and a table's cells stay short, and a photograph's
texture becomes a blot.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

_MOST_PIXELS = 6_000_000
_FEWEST_LETTERS = 25
_PASSAGE = 30  # Words. Fewer count only if the picture holds little else.
# These are in letters' heights.
_WIDEST_SPACE, _SHORTEST_LINE, _THICKEST_LINE, _WORD = 1.7, 25, 2.2, 5


def words_in(image: Image.Image) -> int:
    """About how many words of prose a grey picture shows, upright or on its side."""
    image = image.reduce(int((image.width * image.height / _MOST_PIXELS) ** 0.5) + 1)
    contrast = np.asarray(image.filter(ImageFilter.BoxBlur(15)), np.int16) - np.asarray(image)
    # Ink is the rarer tone, so it lies further from the local mean than the ground does.
    ink = max(contrast > 20, contrast < -20, key=lambda side: np.square(contrast[side] / 9).sum())
    # On its side, a column of figures is like a line, but of letters wider than they are tall.
    return _words(ink, widest=10) or _words(ink.T, widest=1.1)


def _words(ink: NDArray[np.bool_], widest: float) -> int:
    strokes = np.count_nonzero(ink[:, 1:] > ink[:, :-1], axis=1)
    if np.count_nonzero(strokes >= _FEWEST_LETTERS) < 4:
        return 0
    from scipy import ndimage

    marks, _, heights, widths = _marks(ink)
    sized = (heights >= 4) & (heights <= 100) & (widths <= 10 * heights)
    if np.count_nonzero(sized) < _FEWEST_LETTERS:
        return 0
    height = float(np.median(heights[sized]))
    if not height / 3 <= np.median(widths[sized]) <= widest * height:  # Ticks are narrower.
        return 0
    letters = np.r_[False, sized & (heights < 3 * height)][marks]
    strips, lefts, heights, widths = _marks(
        ndimage.maximum_filter1d(letters, int(_WIDEST_SPACE * height) + 1, axis=1)
    )
    areas, inked = (np.bincount(each)[1:] for each in (strips.ravel(), strips[letters]))
    lines = (
        (widths >= _SHORTEST_LINE * height)
        & (areas <= _THICKEST_LINE * height * widths)
        & (areas >= 0.8 * height * widths)
        & (heights <= 3 * height + widths / 10)  # A page may be photographed askew.
        & (inked < 0.6 * areas)
    )
    if inked[lines].sum() > 0.8 * np.count_nonzero(ink):
        return int(widths[lines].sum() / height / _WORD)
    # Among other things, only lines that share a margin count: a chart's labels are ragged.
    lefts, widths = lefts[lines][:500], widths[lines][:500]
    flush = (abs(lefts - lefts[:, None]) < height).sum(axis=1) > 2
    words = int(widths[flush].sum() / height / _WORD)
    return words if words >= _PASSAGE and 2 * flush.sum() > len(flush) else 0


def _marks(ink: NDArray[np.bool_]) -> tuple[NDArray[np.intp], ...]:
    """Each pixel's connected mark, counted from 1, and the marks' lefts, heights and widths."""
    from scipy import ndimage

    marks, _ = ndimage.label(ink, np.ones((3, 3)))
    sizes = [(x.start, y.stop - y.start, x.stop - x.start) for y, x in ndimage.find_objects(marks)]
    return marks, *np.array(sizes).T
