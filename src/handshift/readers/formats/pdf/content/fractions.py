"""Keeping a tall formula in the row of its sentence."""

from bisect import bisect

from handshift.readers.formats.pdf.content.row import Row


def with_fractions(strips: list[Row]) -> list[Row]:
    return _with_loose_scraps(_with_formulas(strips))


def _with_formulas(strips: list[Row]) -> list[Row]:
    rows: list[Row] = []
    reach = 0.0  # Where the words on the last row's own baseline end.
    for strip in strips:
        row = rows[-1] if rows else None
        if row and reach - row.size < strip.left < row.right + 1.2 * row.size:
            step = abs(strip.baseline - row.baseline)
            resumes = step < 0.2 * row.size and row.tall
            if resumes or (step < 1.8 * row.size and _is_stacked_on(strip, row)):
                row.take(strip)
                reach = strip.right if resumes else reach
                continue
        while rows and _opens(rows[-1], strip):
            strip.take(rows.pop(), first=True)
        rows.append(strip)
        level = (word for word in strip.words if abs(word.baseline - strip.baseline) < 1)
        reach = max((word.right for word in level), default=strip.right)
    return rows


def _is_stacked_on(scrap: Row, row: Row) -> bool:
    return scrap.size < 1.5 * row.size and scrap.is_scrap and not row.is_scrap


def _opens(scrap: Row, row: Row) -> bool:
    """Whether the scrap, drawn just before the row, is part of a formula at the row's start."""
    start = next((word for word in row.words if abs(word.baseline - row.baseline) < 1), None)
    return (
        start is not None
        and row.left - 1.2 * row.size < scrap.right < start.left + 0.3 * row.size
        and abs(scrap.baseline - row.baseline) < 1.8 * row.size
        and _is_stacked_on(scrap, row)
    )


def _with_loose_scraps(rows: list[Row]) -> list[Row]:
    """Put back the halves of a fraction, which stand nearer to their row than a line could."""
    by_height = sorted(rows, key=lambda row: row.baseline)
    heights = [row.baseline for row in by_height]
    for scrap in rows:
        if len(scrap.words) > 12 or not any(word.run.font.mathematical for word in scrap.words):
            continue
        first, last = (bisect(heights, scrap.baseline + way * 0.95 * scrap.size) for way in (-1, 1))
        for row in sorted(
            by_height[first:last][:10], key=lambda row: abs(row.baseline - scrap.baseline)
        ):
            within = row.left - 1.5 * row.size < scrap.right and scrap.left < row.right + row.size
            if row.words and within and _is_stacked_on(scrap, row):
                at = sum(word.right < scrap.left + 1 for word in row.words)
                words, scrap.words = row.words[:at] + scrap.words + row.words[at:], []
                row.take(scrap)
                row.words = words
                break
    return [row for row in rows if row.words]
