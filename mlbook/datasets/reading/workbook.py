"""Take the cells of one sheet from an .xlsx workbook."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from mlbook.datasets.reading.cells import FORMULA, SHORT, Grid

MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 5_000_000
MAX_ROWS = 1_048_576
UNCOMPUTED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
MERGED = re.compile(rb'<mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read_sheet(path: Path, wanted: str | int | None) -> Grid:
    """Return the wanted sheet, or by default the first visible one that holds a table."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and charts, not values.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Refusal(
                    f"unpacks to more than {MAX_UNPACKED_BYTES / 1e6:g} MB. Save it as CSV"
                )
            book = openpyxl.load_workbook(
                BytesIO(path.read_bytes()), read_only=True, data_only=True
            )
            sheet = _choose(book.worksheets, wanted)
            source = archive.read(sheet._worksheet_path)
            if formula := UNCOMPUTED.search(source):
                raise Refusal(
                    f"has a formula without a result in cell {formula[1].decode()}. Open it in a "
                    "spreadsheet and save it again"
                )
            rows, stored = _to_texts(sheet)
            _fill_merged(rows, [span.decode() for span in MERGED.findall(source)])
            grid = _to_grid(rows, stored)
    except Refusal as refusal:
        raise ValueError(f"{path.name} {refusal}.") from None
    except Exception as error:  # A damaged workbook can fail in any of openpyxl's parsers.
        message = f"{path.name} can't be read as a workbook ({error}). Save it as .xlsx or CSV."
        raise ValueError(message) from error
    if wanted is None and (others := [it.title for it in book.worksheets if it is not sheet]):
        grid.notes.append(f"Read the sheet {sheet.title!r}, and not {others}. Choose with sheet=.")
    return grid


class Refusal(Exception):
    """The workbook is sound, but we can't use it."""


def _choose(sheets: list[Any], wanted: str | int | None) -> Any:
    if wanted is None:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
        return next(filter(_holds_table, visible), None) or max(visible, key=_first_rows)
    for at, sheet in enumerate(sheets):
        if wanted in (at, sheet.title):
            return sheet
    raise Refusal(f"has no sheet {wanted!r}. Its sheets are {[sheet.title for sheet in sheets]}")


def _holds_table(sheet: Any) -> bool:
    return _first_rows(sheet, cells=2) > 1


def _first_rows(sheet: Any, cells: int = 1) -> int:
    """Count the rows near the top that hold at least so many cells."""
    tops = islice(_rows(sheet), 100)
    return sum(sum(cell.value is not None for cell in row) >= cells for row in tops)


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # The range that a sheet claims may be far too large, or too small.
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells += len(row)
        if cells > MAX_CELLS or number > MAX_ROWS:
            raise Refusal(
                f"spans more than {MAX_CELLS:,} cells or {MAX_ROWS:,} rows. Save it as CSV"
            )
        yield row


def _to_texts(sheet: Any) -> tuple[list[list[str]], set[int]]:
    """Return the cells as text, and the columns that hold fractions stored as numbers."""
    rows, stored = [], set()
    for row in _rows(sheet):
        last = max((at for at, cell in enumerate(row) if cell.value is not None), default=-1)
        rows.append([_to_text(cell) for cell in row[: last + 1]] or [""])
        stored |= {at for at, cell in enumerate(row) if isinstance(cell.value, float)}
    return rows or [[""]], stored


def _fill_merged(rows: list[list[str]], spans: list[str]) -> None:
    """A label that is merged over several rows belongs to each of them."""
    from openpyxl.utils import range_boundaries

    bounds: list[Any] = [range_boundaries(span) for span in spans]
    if sum(min(bottom, len(rows)) - top for _, top, _, bottom in bounds) > MAX_CELLS:
        raise Refusal(f"merges more than {MAX_CELLS:,} cells. Save it as CSV")
    for left, top, _, bottom in bounds:
        label = "".join(rows[top - 1][left - 1 : left]) if top <= len(rows) else ""
        for row in filter(any, rows[top:bottom] if label else []):
            row += [""] * (left - len(row))
            row[left - 1] = label


def _to_grid(rows: list[list[str]], stored: set[int]) -> Grid:
    # A workbook stores a repeated text just once, so its size doesn't bound that of its cells.
    if sum(sum(map(len, row)) for row in rows) > MAX_UNPACKED_BYTES:
        raise Refusal(f"holds more than {MAX_UNPACKED_BYTES / 1e6:g} MB of text. Save fewer rows")
    data = "\0".join(["", *map("\0".join, rows), ""]).encode()
    edges = np.flatnonzero(np.frombuffer(data, np.uint8) == 0)
    widths = np.array([len(row) for row in rows])
    return Grid(data + bytes(SHORT), edges, widths, stored=stored, is_sheet=True)


def _to_text(cell: Any) -> str:
    """Write the stored value, not its rounded display. Only a code's leading zeros are shown."""
    value = cell.value
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if type(value) is int and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, str) and re.match(FORMULA, value) and cell.style_array.quotePrefix:
        return f"'{value}"
    return "" if value is None else str(value)
