"""Write a table that a spreadsheet opens rightly."""

from __future__ import annotations

import csv
import re
import shutil
import tempfile
from datetime import UTC, date, datetime
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mlbook.datasets.reading.cells import FORMULA
from mlbook.datasets.reading.files import require

if TYPE_CHECKING:
    import pandas as pd

SHEET_ROWS, SHEET_COLUMNS, CELL_LENGTH = 1_048_576, 16_384, 32_767


def write_table(table: pd.DataFrame, path: str | PathLike[str]) -> None:
    """Write a pandas frame, without its index, as CSV, or as .tsv or .xlsx if the name ends so.

    Text that a spreadsheet would run as a formula stays text. In CSV it gets an apostrophe in
    front, which `read_table` takes off again. If writing fails, an existing file is untouched.

    Examples:
        >>> import pathlib, tempfile
        >>> import pandas as pd
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "notes.csv")
        ...     write_table(pd.DataFrame({"note": ["=1+1"], "change": [-2]}), path)
        ...     print(path.read_text(encoding="utf-8-sig"))
        note,change
        '=1+1,-2
    """
    require("pandas")
    import pandas as pd

    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"table must be a pandas DataFrame, but is a {type(table).__name__}.")
    suffix, target = Path(path).suffix.lower(), Path(path).resolve()
    if suffix in (".xls", ".xlsm", ".ods"):
        raise ValueError(f"A {suffix} file can't be written. End the name with .xlsx or .csv.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(target.parent)!r} to write into.")
    table = _mark_empty_rows(table)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        if suffix == ".xlsx":
            _write_workbook(table, draft)
        else:
            _write_text(table, draft, "\t" if suffix == ".tsv" else ",")
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _mark_empty_rows(table: pd.DataFrame) -> pd.DataFrame:
    """A row of nothing but gaps would pass for a blank line, and be lost."""
    is_empty = table.isna().all(axis="columns").to_numpy()
    if not is_empty.any() or table.empty:
        return table
    marked = table.copy()
    marked.isetitem(0, np.where(is_empty, "#N/A", table.iloc[:, 0].astype(object)))
    return marked


def _write_text(table: pd.DataFrame, path: Path, sep: str) -> None:
    guarded = table.set_axis(range(table.shape[1]), axis="columns")
    names = [_guard(str(name)) for name in table.columns]
    texts = list(names)
    for at, column in guarded.items():
        if column.dtype.kind not in "biufM":
            guarded[at] = column.astype(object).map(_guard, na_action="ignore")
            texts += map(str, guarded[at].unique())
    # Some spreadsheets split at semicolons or tabs too, which could lay bare a formula.
    quoting: Any = (
        csv.QUOTE_NONNUMERIC if re.search("[;|\t]", "".join(texts)) else csv.QUOTE_MINIMAL
    )
    # Excel needs the byte-order mark to know that the text is UTF-8.
    guarded.to_csv(
        path,
        sep=sep,
        header=names,
        index=False,
        encoding="utf-8-sig",
        lineterminator="\r\n",
        quoting=quoting,
        compression=None,
    )


def _guard(value: Any) -> Any:
    is_number = isinstance(value, Real)
    return f"'{value}" if not is_number and re.match(FORMULA, str(value)) else value


def _write_workbook(table: pd.DataFrame, path: Path) -> None:
    require("openpyxl")
    import openpyxl
    from openpyxl.utils import get_column_letter

    if len(table) >= SHEET_ROWS or table.shape[1] > SHEET_COLUMNS:
        raise ValueError(f"A table of shape {table.shape} doesn't fit on a sheet. Write it as CSV.")
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for place, (name, column) in enumerate(table.items(), start=1):
        values = column.astype(object).where(column.notna(), None)
        for row, value in enumerate([str(name), *values], start=1):
            if value is not None:
                _store(sheet.cell(row, place), value)
        sheet.column_dimensions[get_column_letter(place)].width = 20  # A date fits.
    book.save(path)


def _store(cell: Any, value: Any) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    limit = 1e15 if isinstance(value, Integral) else np.inf  # A longer id would lose digits.
    if isinstance(value, bool | np.bool_):
        cell.value = bool(value)
    elif isinstance(value, datetime) and value.tzinfo:  # A workbook knows no zones.
        cell.value = value.astimezone(UTC).replace(tzinfo=None)
    elif isinstance(value, date) and value.year > 1900:  # Its calendar starts there.
        cell.value = value
    elif isinstance(value, Real) and abs(float(value)) < limit:
        # openpyxl would round a number to 16 digits, and a float can need 17.
        cell.value, cell.data_type = str(value), "n"
    elif len(text := str(value)) > CELL_LENGTH or ILLEGAL_CHARACTERS_RE.search(text):
        raise ValueError(
            f"Cell {cell.coordinate} ({text[:40]!r}) is too long for a workbook, or holds a "
            "control character. Write the table as CSV."
        )
    else:
        cell.value = text
        cell.data_type, cell.quotePrefix = "s", bool(re.match(FORMULA, text))
