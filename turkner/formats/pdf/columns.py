"""A page's rows in reading order, where it stores columns or a table's cells side by side."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from turkner.formats.pdf.pdfium import Row

# Gaps, in heights of a line.
_CLEAR_GAP = 2  # which no justified line has twice in one place
_CELL_GAP = 1.2
_ALIGNED = 2  # points
_LINES_THAT_SHOW_A_GUTTER = 4
_MOST_GUTTERS = 8
_WORDS_OF_PROSE = 3  # in a column's usual line
_MARKER = re.compile(r"\W{1,3}|\(?\w{1,3}[.)-]|[\d.]{1,12}[.)-]")


def reading_order(pieces: list[Row]) -> list[Row]:
    """`pieces` are the stored rows, cut at each gap that is wider than a space."""
    starts = Counter(
        round(after.left) for before, after in pairwise(pieces) if _beside(before, after)
    )
    likeliest = [start for start, count in starts.most_common(_MOST_GUTTERS) if count > 1]
    for gutter in sorted(likeliest):
        pieces = _by_column(pieces, gutter - _ALIGNED)
    return _joined(pieces)


def _beside(before: Row, after: Row) -> bool:
    return before.right < after.left and abs(before.baseline - after.baseline) < 1.5 * after.height


def _by_column(pieces: list[Row], gutter: float) -> list[Row]:
    ordered: list[Row] = []
    # A title that crosses the gutter ends a band of columns.
    for _, run in groupby(pieces, lambda piece: piece.left < gutter < piece.right):
        band = list(run)
        gaps = [
            (after.left - before.right) / after.height
            for before, after in pairwise(band)
            if before.right <= gutter <= after.left and _beside(before, after)
        ]
        is_gutter = len(gaps) >= _LINES_THAT_SHOW_A_GUTTER or sum(g > _CLEAR_GAP for g in gaps) > 1
        sides = [p for p in band if p.left < gutter], [p for p in band if p.left >= gutter]
        ordered += [*sides[0], *sides[1]] if is_gutter and all(map(_is_prose, sides)) else band
    return ordered


def _is_prose(column: list[Row]) -> bool:
    """A table's cells are short, and few start in the middle of a sentence."""
    lines = _joined(column)
    runs_on = sum(line.text[0].islower() for line in lines[1:])
    words = median(len(line.text.split()) for line in lines)
    return words >= _WORDS_OF_PROSE and 4 * runs_on >= len(lines) - 1


def _joined(pieces: list[Row]) -> list[Row]:
    """Whole lines again, but for the cells of a table."""
    rows = []
    for _, run in groupby(pieces, lambda piece: piece.number):
        line = list(run)
        gaps = [(after.left - before.right) / after.height for before, after in pairwise(line)]
        # Justifying widens all of a line's spaces alike.
        is_stretched = len(gaps) > 2 and max(gaps) < 1.3 * min(gaps) and " " not in line[1].text
        cells = line[:1]
        for piece, gap in zip(line[1:], gaps, strict=True):
            if gap > _CELL_GAP and not is_stretched and not _MARKER.fullmatch(cells[-1].text):
                cells.append(piece)
            else:
                cells[-1] = cells[-1]._replace(
                    text=f"{cells[-1].text} {piece.text}", right=piece.right
                )
        rows += [cell._replace(is_cell=True) for cell in cells] if len(cells) > 1 else cells
    return rows
