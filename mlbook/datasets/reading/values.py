"""Choose between numbers and dates, since 10.2024, 45306 and 20240115 can be either."""

import re

import numpy as np

from mlbook.datasets.reading.column import Column
from mlbook.datasets.reading.dates import DATES, from_numbers, match_date, read_dates
from mlbook.datasets.reading.numerals import POINT, UNMARKED, read_numbers
from mlbook.datasets.reading.settings import Settings
from mlbook.datasets.reading.shapes import Shapes
from mlbook.preprocessing.cells import PLAIN_NUMBER

DATE_NAME = re.compile(
    r"(?i:(\b|_|birth)(date|dob)$|^date[ _]of|^fecha|datum$|^(day|birthday|joined|created)$)"
    r"|[a-z]Date$|ed[_ ](on|at)$|(?i:^date[ _][a-z]+ed$)"
)
SERIAL_OF_1970 = 25_569
RUNNING_SUM = re.compile(r"\bto[-_ ]date|_to_date|ToDate", re.IGNORECASE)


def read_values(shapes: Shapes, name: str, is_stored: bool, settings: Settings) -> Column:
    """Read a column as the first table did, or else as whichever kind fits more cells."""
    before = settings.read_before(name)
    numbers = read_numbers(shapes, "." if is_stored else settings.decimal)
    _blank_stand_ins(numbers, settings.na_values)
    if is_stored:  # A workbook's own numbers say nothing of how people type theirs.
        numbers.read_as, numbers.is_proof = UNMARKED, False
    held_dates = before.startswith(DATES)
    is_named = held_dates or bool(DATE_NAME.search(name) and not RUNNING_SUM.search(name))
    if before.startswith(POINT) or not (is_named or any(map(match_date, shapes.filled))):
        return numbers

    dates = read_dates(shapes, settings.dayfirst)
    is_date, is_number = ~np.isnat(dates.values), ~np.isnan(numbers.values)
    if is_date.any() and is_number[is_date].all() and not held_dates:
        years = dates.values[is_date].astype("M8[Y]").astype(np.int64) + 1970
        are_months = (is_date == is_number).all() and years.min() > 1950 and years.max() < 2050
        dates.assumed = True
        return dates if are_months and not is_stored else numbers
    # Other programs count days from 1960 or 1970. Their numbers stay below a spreadsheet's 1970.
    is_named = held_dates or (is_named and bool((numbers.values >= SERIAL_OF_1970).any()))
    if is_named or 2 * is_date.sum() >= (is_date | is_number).sum():
        _add_counted_days(dates, numbers, shapes)
    fits = np.count_nonzero(~np.isnat(dates.values))
    return dates if held_dates or fits >= max(is_number.sum(), 1) else numbers


def _blank_stand_ins(numbers: Column, na_values: list[str]) -> None:
    """Take a stand-in such as -999 for a gap even where it is written -999.0 or -999,00."""
    for stand_in in filter(PLAIN_NUMBER.fullmatch, na_values):
        for reading in filter(None, [numbers, numbers.rival]):
            reading.values[reading.values == float(stand_in)] = np.nan


def _add_counted_days(dates: Column, numbers: Column, shapes: Shapes) -> None:
    """Read plain numbers as dates, in a column whose name or other cells show that they are."""
    counted = from_numbers(numbers.values)
    for reading in filter(None, [dates, dates.rival]):
        is_counted = np.isnat(reading.values) & ~np.isnat(counted)
        if is_counted.any():
            reading.values[is_counted] = counted[is_counted]
            reading.strays = shapes.is_filled & np.isnat(reading.values)
            example = numbers.values[is_counted][0]
            reading.notes.append(f"read numbers such as {example:.0f} as dates.")
