"""Read dates, with their times and zones."""

import re
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlbook.arrays import Vector
from mlbook.datasets.reading.cells import Bytes, Integers
from mlbook.datasets.reading.column import Column
from mlbook.datasets.reading.months import find_month
from mlbook.datasets.reading.shapes import Shapes, digits_of, to_integers

Moments: TypeAlias = NDArray[np.datetime64]

DATES, DAY_FIRST, MONTH_FIRST = "dates", "dates, day first", "dates, month first"
NO_DATE = np.datetime64("NaT", "us")
FIRST_YEAR = 1500
SERIALS = (10_000, 73_050)  # A spreadsheet counts days. These are in 1927 and 2099.
ZONES = {"Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4}
ZONES |= {"MST": -7, "MDT": -6, "PST": -8, "PDT": -7}

_PARTS = {
    "year": r"(?P<year>9[09]{3})",
    "any_year": r"(?P<year>9[09]{3}|[09]{2})",
    "month": r"(?P<month>[09]{1,2})",
    "day": r"(?P<day>[09]{1,2})(?:st|nd|rd|th|er|º)?",
    "name": r"(?P<name>[^\W\d]{3,10})\.?",
    "then": r"(?:\.? de | of |[-/.,]? ?)",
}
_FORMS = [
    r"{year}(?P<mark>[-/.]){month}(?P=mark){day}",
    # Either of these may be the day. With points it takes more digits, as 1.2.10 is a version.
    r"(?P<one>[09]{{1,2}})(?P<mark>[-/])(?P<two>[09]{{1,2}})(?P=mark){any_year}",
    r"(?P<one>[09]{{1,2}})\. ?(?P<two>[09]{{1,2}})\. ?{year}",
    r"(?P<one>[09]{{2}})\.(?P<two>[09]{{2}})\.(?P<year>[09]{{2}})",
    r"{day}{then}{name}{then}{any_year}",
    r"{name}{then}{day},? {any_year}",
    r"{year}[- ]{name}(?:[- ]{day})?",
    r"{name}{then}{year}",
    r"{month}[-/.]{year}",
    r"{year}[-/](?P<month>[09]{{2}})",
]
_WEEKDAY = r"(?:[^\W\d]{2,10}\.?,? )??"
_TIME = (
    r"(?:(?:T|,? | at )(?P<hour>[09]{1,2}):(?P<minute>[09]{2})"
    r"(?::(?P<second>[09]{2})(?:[.,](?P<fraction>[09]{1,6})[09]*)?)?(?: ?(?P<half>[ap])\.?m\.?)?"
    rf" ?(?P<zone>{'|'.join(ZONES)})?"
    r"(?P<offset>[-+](?P<hours>[09]{2}):?(?P<minutes>[09]{2})?)?)?"
)
PATTERNS = [re.compile(_WEEKDAY + form.format(**_PARTS) + _TIME, re.IGNORECASE) for form in _FORMS]


@lru_cache(maxsize=4096)
def match_date(shape: str) -> re.Match[str] | None:
    """Take a shape apart, if it is that of a date."""
    for pattern in PATTERNS:
        match = pattern.fullmatch(shape)
        if match and ("name" not in pattern.groupindex or find_month(match["name"])):
            return match
    return None


def read_dates(shapes: Shapes, dayfirst: bool | None) -> Column:
    """Read a column in the order of day and month that fits the most cells, or in the given one."""
    matches = {shape: match for shape in shapes.filled if (match := match_date(shape))}
    if not any("one" in match.re.groupindex for match in matches.values()):
        return _read(shapes, matches, DATES)
    orders = {None: [DAY_FIRST, MONTH_FIRST], True: [DAY_FIRST], False: [MONTH_FIRST]}[dayfirst]
    readings = [_read(shapes, matches, order) for order in orders]
    column, *others = sorted(readings, key=lambda reading: np.isnat(reading.values).sum())
    if not others or np.isnat(others[0].values).sum() > np.isnat(column.values).sum():
        column.is_proof = True
    elif np.array_equal(column.values, others[0].values, equal_nan=True):
        column.read_as = DATES
    else:
        column.rival = others[0]
    return column


def from_numbers(numbers: Vector) -> Moments:
    """Read a spreadsheet's count of days, or digits as in 20240115. Other numbers give no date."""
    is_serial = (SERIALS[0] <= numbers) & (numbers <= SERIALS[1])
    seconds = np.round(np.where(is_serial, numbers, 0) * 86_400).astype(np.int64)
    digits = np.where((numbers == np.round(numbers)) & (np.abs(numbers) < 1e8), numbers, 0)
    year, rest = np.divmod(digits.astype(np.int64), 10_000)
    spelled = _calendar(year, rest // 100, rest % 100)
    return np.where(is_serial, np.datetime64("1899-12-30") + seconds.astype("m8[s]"), spelled)


def _read(shapes: Shapes, matches: dict[str, re.Match[str]], order: str) -> Column:
    values = np.full(len(shapes.cells), NO_DATE)
    for shape, rows, digits in shapes.groups(matches):
        values[rows] = _evaluate(matches[shape], digits, order)
    column = Column(values, order, strays=shapes.is_filled & np.isnat(values))
    if any(match["zone"] or match["offset"] for match in matches.values()):
        column.notes.append("gave the times that have a zone in UTC.")
    if any(len(match["year"]) == 2 for match in matches.values()):
        column.notes.append("took the last two digits for a year from 1969 to 2068.")
    return column


def _evaluate(match: re.Match[str], digits: Bytes, order: str) -> Moments:
    """Return the moments of one shape."""
    texts = {name: text for name, text in match.groupdict().items() if text}
    part: dict[str, Any] = {name: to_integers(digits_of(match, name, digits)) for name in texts}
    year, month, day = part["year"], part.get("month", 1), part.get("day", 1)
    if len(texts["year"]) == 2:
        year = year + np.where(year < 69, 2000, 1900)
    if "name" in texts:
        month = find_month(texts["name"])
    if "one" in texts:
        day, month = (part["one"], part["two"])[:: 1 if order == DAY_FIRST else -1]
    dates = _calendar(year, month, day)
    if "hour" not in texts:
        return dates

    hour, minute, second = part["hour"], part["minute"], part.get("second", 0)
    is_valid = (hour <= 24) & (minute < 60) & (second <= 60)
    if "half" in texts:
        hour = hour % 12 + 12 * (texts["half"].lower() == "p")
    ahead = 60 * part.get("hours", 0) + part.get("minutes", 0)
    ahead *= -1 if texts.get("offset", "").startswith("-") else 1
    ahead += 60 * ZONES[texts.get("zone", "Z").upper()]
    microseconds = ((hour * 60 + minute - ahead) * 60 + second) * 1_000_000
    microseconds += part.get("fraction", 0) * 10 ** (6 - len(texts.get("fraction", "")))
    return np.where(is_valid, dates + microseconds.astype("m8[us]"), NO_DATE)


def _calendar(year: Integers, month: Any, day: Any) -> Moments:
    """Return the dates, with none for a day that doesn't exist."""
    starts = _month_starts()
    months = (year - FIRST_YEAR) * 12 + month - 1
    days = starts.take(months, mode="clip") + np.asarray(day - 1).astype("m8[D]")
    exists = (month >= 1) & (month <= 12) & (day >= 1) & (year >= FIRST_YEAR)
    exists &= days < starts.take(months + 1, mode="clip")
    is_likely = (year < 2500) | (year == 9999)  # 9999 stands for "no end".
    return np.where(exists & is_likely, days.astype("M8[us]"), NO_DATE)


@cache
def _month_starts() -> Moments:
    """Looking a month up is several times quicker than working out its first day."""
    return np.arange(f"{FIRST_YEAR}-01", "10000-02", dtype="M8[M]").astype("M8[D]")
