"""A page's rows in reading order, where it stores columns or a table's cells side by side."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from turkner.formats.pdf.pdfium import Row
from turkner.text.reflow import ends_sentence

# Gaps, in heights of a line.
_CLEAR_GAP = 2
_CELL_GAP = 1.2
_TOUCHING = 0.05  # PDFium may end a line within a word, after something raised
_ALIGNED = 2  # points
_LINES_THAT_SHOW_A_GUTTER = 4
_CELL_LINE_SPACING = 1.6
_MOST_CELL_LINES = 6  # more are a column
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
    return _with_wrapped_cells(_joined(pieces))


def _with_wrapped_cells(rows: list[Row]) -> list[Row]:
    """Mark the lines of each table cell that holds several, which are stored one after another."""
    margin = max((row.right for row in rows), default=0)
    start = 0
    for stop in range(1, len(rows) + 1):
        if stop < len(rows) and _is_under(rows[stop - 1], rows[stop]):
            continue
        stack = rows[start:stop]
        beside = rows[stop] if stop < len(rows) and _is_next_cell(stack, rows[stop]) else None
        if beside:
            rows[stop] = beside._replace(is_cell=True)
        if len(stack) <= _MOST_CELL_LINES and (beside or stack[0].is_cell):
            edge = beside.left if beside else margin
            for index in range(start + 1, stop):
                above, row = rows[index - 1], rows[index]
                if above.right + row.first_word_width + _CELL_GAP * row.height > edge:
                    rows[index] = row._replace(wraps_in_cell=True)
        start = stop
    return rows


def _is_under(above: Row, row: Row) -> bool:
    is_close = 0.5 < (above.baseline - row.baseline) / row.height < _CELL_LINE_SPACING
    return is_close and not row.is_cell and row.left < above.right and above.left < row.right


def _is_next_cell(stack: list[Row], row: Row) -> bool:
    is_level = (
        stack[-1].baseline - 2 * row.height < row.baseline < stack[0].baseline + 3 * row.height
    )
    return is_level and len(stack) <= _MOST_CELL_LINES and all(r.right < row.left for r in stack)


def _beside(before: Row, after: Row) -> bool:
    return before.right < after.left and abs(before.baseline - after.baseline) < 1.5 * after.height


def _by_column(pieces: list[Row], gutter: float) -> list[Row]:
    ordered: list[Row] = []
    # A title that crosses the gutter ends a band of columns.
    for _, run in groupby(pieces, lambda piece: piece.left < gutter < piece.right):
        band = list(run)
        across = [
            (before, after)
            for before, after in pairwise(band)
            if before.right <= gutter <= after.left <= gutter + 2 * _ALIGNED
            and _beside(before, after)
        ]
        clear = sum(
            " " in after.text and after.left - before.right > _CLEAR_GAP * after.height
            for before, after in across
        )
        is_gutter = len(across) >= _LINES_THAT_SHOW_A_GUTTER or clear > 1
        sides = [p for p in band if p.left < gutter], [p for p in band if p.left >= gutter]
        ordered += [*sides[0], *sides[1]] if is_gutter and all(map(_is_prose, sides)) else band
    return ordered


def _is_prose(column: list[Row]) -> bool:
    """A table's cells are short, and few start in the middle of a sentence."""
    lines = _joined(column)
    runs_on = sum(line.text[0].islower() for line in lines[1:])
    words = median(len(line.text.split()) for line in lines)
    if words < _WORDS_OF_PROSE:  # a narrow column, if its lines run on and end sentences
        return 2 * runs_on > len(lines) > 8 and any(ends_sentence(line.text) for line in lines)
    return 4 * runs_on >= len(lines) - 1


def _lines(pieces: list[Row]) -> list[list[Row]]:
    lines = [pieces[:1]] if pieces else []
    for before, piece in pairwise(pieces):
        is_level = abs(before.baseline - piece.baseline) < piece.height / 3
        if is_level and before.right < piece.left + piece.height / 4:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return lines


def _joined(pieces: list[Row]) -> list[Row]:
    """Whole lines again, but for the cells of a table."""
    rows = []
    lines = _lines(pieces)
    for index, line in enumerate(lines):
        gaps = [(after.left - before.right) / after.height for before, after in pairwise(line)]
        neighbours = lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2]
        has_cells = max(gaps, default=0) > _CELL_GAP and not _is_stretched(line, gaps, neighbours)
        cells = line[:1]
        for piece, gap in zip(line[1:], gaps, strict=True):
            if has_cells and gap > _CELL_GAP and not _MARKER.fullmatch(cells[-1].text):
                cells.append(piece)
            else:
                text = cells[-1].text + " " * (gap > _TOUCHING) + piece.text
                cells[-1] = cells[-1]._replace(text=text, right=piece.right)
        rows += [cell._replace(is_cell=True) for cell in cells] if len(cells) > 1 else cells
    return rows


def _is_stretched(line: list[Row], gaps: list[float], neighbours: list[list[Row]]) -> bool:
    """Justifying widens all of a line's spaces alike. A table's cells start under one another."""
    if any(" " in piece.text for piece in line[1:]) or max(gaps) > 1.2 * min(gaps):
        return False
    starts = [piece.left for other in neighbours for piece in other[1:]]
    return not all(any(abs(piece.left - start) < 0.3 for start in starts) for piece in line[1:])
