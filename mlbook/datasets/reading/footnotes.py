"""Find the notes below a table: a source, a date of export, a count of rows."""

import re

from mlbook.datasets.reading.cells import Grid, Integers, tidy
from mlbook.datasets.reading.header import kind_of

MAX_NOTES = 30
SAMPLE = 100
REMARK = re.compile(r"^[*#(©]|:( |$)")


def find_footnotes(grid: Grid, rows: Integers, width: int, *, are_new_rows: bool) -> range:
    """Return the positions of the last rows, if they are thin and stand apart or read as prose.

    New rows are often thin, and too few to show what is usual. There, two cells make an example.
    """
    first_note = len(rows)
    for at in range(len(rows) - 1, max(len(rows) - 1 - MAX_NOTES, 0), -1):
        cells = grid.row(rows[at])
        filled = [cell for cell in cells if cell]
        is_thin = 0 < len(filled) < width and len(filled) <= max(2, width / 2)
        if not is_thin or kind_of(filled[0]) != "word":
            break
        above = grid.column(cells.index(filled[0]), rows[:at][:SAMPLE]).texts()
        if filled[0] in map(tidy, above):
            break
        follows_blank = rows[at] - rows[at - 1] > 1 and (at == 1 or rows[1] - rows[0] == 1)
        is_unsplit = len(cells) == 1 and not grid.is_sheet
        has_values = any(kind_of(cell) != "word" for cell in filled)
        has_values |= are_new_rows and len(filled) > 1
        if follows_blank or is_unsplit or (not has_values and _is_prose(filled, above)):
            first_note = at
        elif first_note < len(rows):
            break
    return range(first_note, len(rows))


def _is_prose(filled: list[str], above: list[str]) -> bool:
    """Tell whether a row starts with a remark, in a column whose other cells are none."""
    cell = filled[0]
    usual = tidy(sorted(above, key=len)[len(above) // 2])
    is_marked = REMARK.search(cell) is not None and not REMARK.search(usual)
    is_wordy = len(filled) == 1 and cell.count(" ") > 2 * usual.count(" ") + 1
    return is_marked or is_wordy or (len(filled) == 1 and kind_of(usual) in ("number", "date"))
