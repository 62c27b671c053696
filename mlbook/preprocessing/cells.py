"""Read one column of a raw table as numbers or as dates, whatever type it arrived in."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Indices, Labels, Mask, Vector
from mlbook.validation import find_missing
from mlbook.validation.data import BadCells
from mlbook.validation.frames import native_cells

GAP_WORDS = {"?", "-", "--", ".", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown"}
PLAIN_NUMBER = re.compile(r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?)", re.I | re.A)
MARKED_NUMBER = re.compile(
    r"([-+]?)[$€£¥]? ?(-?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?) ?[%$€£¥]?", re.A
)
ISO_DATE = re.compile(
    r"(\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?) ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)?"
)
ISO_MONTH = re.compile(r"(?:19|20)\d\d-\d\d")
EPOCH, DAY = datetime(1970, 1, 1), timedelta(days=1)


class Cells(NamedTuple):
    """A column: an array of numbers or dates, or else its distinct values and each row's code."""

    values: Labels
    codes: Indices | None = None
    declared_categories: bool = False

    def coded(self) -> tuple[list[Any], Indices]:
        """Return the distinct values, with None for a gap, and each row's position among them."""
        values, codes = self.values, self.codes
        if codes is None:
            values, codes = np.unique(values, return_inverse=True)
            values = values.astype("datetime64[us]") if values.dtype.kind == "M" else values
        return [value if value == value else None for value in values.tolist()], codes

    def refuse(self, bad: Mask, kind: str, where: str, cure: str) -> None:
        """Raise an error that shows the first bad cell, if there is one."""
        if bad.any():
            values, codes = self.coded()
            cure = f"It holds {values[codes[bad.argmax()]]!r}. {cure}"
            raise BadCells.first_of(bad, "X", kind, [where], cure).error()


def read_cells(column: Any) -> Cells:
    """Read a pandas series, a polars series or a flat array."""
    if (native := native_cells(column)) is not None:
        return Cells(native)
    declared = str(column.dtype).lower().startswith(("category", "categorical", "enum"))
    try:
        values, codes = _factorize(column)
    except TypeError:  # Cells such as lists can't be hashed, but their text can.
        values, codes = _factorize(np.array([str(cell) for cell in column], dtype=object))
    values[find_missing(values)] = None
    return Cells(values, codes, declared)


def holds_only_text(cells: Cells) -> bool:
    """Tell whether every cell is a string or a gap."""
    return cells.codes is not None and set(map(type, cells.values)) <= {str, type(None)}


def read_numbers(cells: Cells, *, lenient: bool = True) -> tuple[Vector, Mask]:
    """Return each row's number, NaN for a gap, and which rows hold something else.

    With `lenient`, text such as "$1,200" and "12%" is a number too, and "n/a" is a gap.
    """
    values = cells.values
    if values.dtype.kind in "biuf":
        return values.astype(np.float64, copy=False), np.zeros(len(values), dtype=bool)
    if values.dtype.kind == "m":
        return values / np.timedelta64(1, "D"), np.zeros(len(values), dtype=bool)
    return read_each(cells, lambda value: to_number(value, lenient=lenient))


def read_days(cells: Cells, *, lenient: bool = True) -> tuple[Vector, Mask]:
    """Return each row's date in days since 1970, NaN for a gap, and which rows hold no date."""
    values = cells.values
    if values.dtype.kind == "M":
        elapsed = values.astype("datetime64[us]") - np.datetime64(EPOCH)
        return elapsed / np.timedelta64(1, "D"), np.zeros(len(values), dtype=bool)
    return read_each(cells, lambda value: to_days(value, lenient=lenient))


def to_number(value: Any, *, lenient: bool = True) -> float | None:
    """Return a cell's number, NaN for a gap, or None if it holds something else.

    Examples:
        >>> [to_number(cell) for cell in (" 7 ", "$1,200", "?", "3+")]
        [7.0, 1200.0, nan, None]
    """
    if isinstance(value, str):
        if PLAIN_NUMBER.fullmatch(text := value.strip()):
            return float(text)
        if lenient and (match := MARKED_NUMBER.fullmatch(text)):
            return float(match[2].replace(",", "")) * (-1 if match[1] == "-" else 1)
    elif isinstance(value, timedelta):
        return value / DAY
    elif isinstance(value, Real | Decimal | np.bool_):
        return float(value)
    return _gap_or_none(value, lenient)


def to_days(value: Any, *, lenient: bool = True) -> float | None:
    """Return a cell's date in days since 1970, NaN for a gap, or None if it holds something else.

    A time is taken as the clock showed it, whatever its time zone.

    Examples:
        >>> [to_days(cell) for cell in ("1970-01-02 12:00", date(1970, 2, 1), "03/04/2026")]
        [1.5, 31.0, None]
    """
    if isinstance(value, np.datetime64 | date):
        value = str(value)
    if isinstance(value, str):
        text = value.strip()
        if match := ISO_DATE.fullmatch(f"{text}-01" if ISO_MONTH.fullmatch(text) else text):
            try:
                return (datetime.fromisoformat(match[1]) - EPOCH) / DAY
            except ValueError:
                return None
    return _gap_or_none(value, lenient)


def _gap_or_none(value: Any, lenient: bool) -> float | None:
    text = "" if value is None else str(value).strip().lower()
    return np.nan if not text or (lenient and text in GAP_WORDS) else None


def read_each(cells: Cells, read: Callable[[Any], float | None]) -> tuple[Vector, Mask]:
    """Read each distinct value once; return the rows' numbers, and which rows gave None."""
    values, codes = cells.coded()
    found = [read(value) for value in values]
    unread = np.array([number is None for number in found])
    return np.array(found, dtype=np.float64)[codes], unread[codes]


def _factorize(column: Any) -> tuple[Labels, Indices]:
    if hasattr(column, "factorize"):
        codes, values = column.factorize(use_na_sentinel=False)
        return np.array(values, dtype=object), codes
    cells = column.to_list() if hasattr(column, "to_list") else column.tolist()
    position = {value: at for at, value in enumerate(dict.fromkeys(cells))}
    codes = np.fromiter(map(position.__getitem__, cells), dtype=np.intp, count=len(cells))
    return np.fromiter(position, dtype=object, count=len(position)), codes
