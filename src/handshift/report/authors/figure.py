"""The hands along a text, as a figure for print."""

from pathlib import Path

from handshift.errors import HandshiftError
from handshift.outputs import Outputs
from handshift.report import figures
from handshift.report.authors.hands import STYLE_RANGE, axis, hand_name, marks
from handshift.style.result import Authorship

_HATCHES = ("", "////", "....", "\\\\\\\\", "xxxx", "----")
# In inches.
_CURVE, _LANE, _AXIS, _CHARACTER = 1.3, 0.2, 0.55, 0.07


def write_hands_figure(outputs: Outputs, path: Path, result: Authorship) -> None:
    if not result.groups:
        raise HandshiftError(
            f"{path}: not written, since there is nothing to draw. {result.reason}"
        )
    outputs.write(path, hands_figure(result, figures.format_of(path)))


def hands_figure(result: Authorship, kind: str) -> bytes:
    """The figure's file in a format. Each hand has a lane of its own, so it needs no colour."""
    drawn, count = marks(result), len(result.groups)
    with figures.drawing(_CURVE + _LANE * count + _AXIS) as figure:
        curve, lanes = figure.subplots(2, sharex=True, height_ratios=[_CURVE, _LANE * count])
        for author in range(1, count + 1):
            own = [mark for mark in drawn if mark.author == author]
            if not own:
                continue
            starts, widths, _, styles, confidences, *_ = zip(*own, strict=True)
            look = {"align": "edge", "edgecolor": "white", "linewidth": 0.4}
            look["color"] = figures.COLOURS[(author - 1) % len(figures.COLOURS)]
            look["hatch"] = _HATCHES[(author - 1) % len(_HATCHES)]
            curve.bar(starts, styles, widths, **look)
            lanes.bar(starts, [-0.85 * each for each in confidences], widths, author + 0.45, **look)
            lanes.axhline(author + 0.45, color="0.75", linewidth=0.4, zorder=0)
        curve.axhline(0, color="black", linewidth=0.6)
        curve.set(
            ylim=(-STYLE_RANGE, STYLE_RANGE), ylabel="Main axis of style\n(standard deviations)"
        )
        curve.spines["bottom"].set_visible(False)
        curve.tick_params(bottom=False)
        names = [figures.label(hand_name(result, each), 48) for each in range(1, count + 1)]
        lanes.set_yticks(range(1, count + 1), names)
        lanes.set(xlim=(0, 100), ylim=(count + 0.55, 0.5), xticks=[])
        lanes.spines["left"].set_visible(False)
        lanes.tick_params(left=False)
        figures.lay_out(figure)  # The names take their room from the axis.
        inches = lanes.get_position().width * figures.WIDTH
        name, ticks = axis(result, character_width=100 * _CHARACTER / inches)
        lanes.set_xticks([tick.at for tick in ticks], [tick.label for tick in ticks])
        lanes.set_xlabel(name)
        return figures.saved(figure, kind)
