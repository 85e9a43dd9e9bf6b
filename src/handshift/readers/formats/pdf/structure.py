"""Believing a tagged PDF's structure tree, as far as it agrees with the page."""

from itertools import pairwise

from handshift.readers.formats.pdf.page import Page, PageLine, mark

_SET_ASIDE = ("table", "note", "caption", "contents")
_LONGEST_LABEL = 45  # Characters. The words in a drawing are often left out of the tree.
_MARGIN = 0.13  # Of the page's height.


def apply_tags(pages: list[Page]) -> None:
    """Give lines the roles that a sound tree gives them, or else forget the tree."""
    if not _is_sound([line for page in pages for line in page.unmarked]):
        for page in pages:
            for line in page.lines:
                line.tag = None
        return
    for page in pages:
        _mark_artifacts(page)
        for last, line in zip([None, *page.unmarked], page.unmarked, strict=False):
            if line.tag and line.tag.role in _SET_ASIDE:
                line.role = line.tag.role
                line.opens = not (last and last.tag and last.tag.block == line.tag.block)


def _is_sound(lines: list[PageLine]) -> bool:
    """Some programs tag every line as a paragraph, or a whole page as one."""
    tagged = [(line, line.tag) for line in lines if line.tag and line.tag.block]
    long = [line for line in lines if len(line.text) > _LONGEST_LABEL] or lines
    if sum(bool(line.tag and line.tag.block) for line in long) < 0.7 * len(long):
        return False
    cuts = [
        two.continues and not one.ended
        for (one, first), (two, second) in pairwise(tagged)
        if first.block != second.block and not first.role and one.is_just_above(two, 5)
    ]
    blocks = len({tag.block for _, tag in tagged})
    return blocks > max(1, len(tagged) / 60) and sum(cuts) <= 0.25 * len(cuts)


def _mark_artifacts(page: Page) -> None:
    """Headers and footers are left out of the tree."""
    heights = [line.baseline for line in page.lines if line.tag]
    if not heights:
        return
    _, top, _, bottom = page.box
    first = min(min(heights) - 2, top + _MARGIN * (bottom - top))
    last = max(max(heights) + 2, bottom - _MARGIN * (bottom - top))
    for line in page.unmarked:
        if not line.tag and not first < line.baseline < last:
            mark([line], "margin")
