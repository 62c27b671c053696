"""Read numbers, with their signs, units and marks."""

import re
from collections import Counter
from functools import lru_cache

import numpy as np

from mlbook.arrays import Vector
from mlbook.datasets.reading.cells import Bytes
from mlbook.datasets.reading.column import Column
from mlbook.datasets.reading.floats import EXACT_DIGITS, to_floats
from mlbook.datasets.reading.months import find_month
from mlbook.datasets.reading.shapes import Shapes, digits_of, to_integers

POINT, COMMA, UNMARKED = "numbers", "numbers with a decimal comma", "numbers, marks not known"
READ_AS = {".": POINT, ",": COMMA}

CURRENCY = (
    r"[A-Z]{0,2}[$£¥\u20a0-\u20bf]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|BRL|SEK|NOK|DKK|PLN"
    r"|Rs\.?|kr\.?|zł|Kč"
)
MINUS = "-\u2212\u2013"
# A leading zero, a telephone number, a part number such as 12E3, or too many digits for a float.
CODE = re.compile(rf"0[09]+|\+[09]{{10,}}|[09]+E[09]+|[-+]?[09]{{{EXACT_DIGITS + 1},}}")
ZERO = re.compile(rf"0|(?:{CURRENCY}) ?-|- ?(?:{CURRENCY})")
"""Zero needs no unit, and accountants write it as a dash."""


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    # Groups must be whole, so that 1,5 is never read as 15. India groups in twos.
    grouped = rf"9{{1,3}}(?P<mark>[{thousands} '\u2019])(?:[09]{{2,3}}(?P=mark))*[09]{{3}}"
    return re.compile(
        rf"""(?P<before>[{MINUS}+(\ ]*) (?P<currency>{CURRENCY})? (?P<between>[{MINUS}+(\ ]*)
        (?=[{decimal}]?[09]) (?P<whole>{grouped}|[09]*)
        (?:[{decimal}](?:[{MINUS}]+|(?P<fraction>[09]*)))?
        (?:[eE](?P<exponent>[{MINUS}+]?[09]{{1,3}}))?
        (?P<after>[{MINUS})]?) (?P<unit>\ ?(?:%|{CURRENCY})|\ [^\W\d]{{1,10}}|\ ?°[CF]?)?
        (?P<end>\)?)""",
        re.VERBOSE,
    )


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


@lru_cache(maxsize=4096)
def match_number(shape: str, decimal: str) -> re.Match[str] | None:
    """Take a shape apart, if it is a number with this decimal mark."""
    match = PATTERNS[decimal].fullmatch(shape)
    if match is None or _signs(match) not in ("", "+", "()", *MINUS):
        return None
    is_padded = re.match("0[09]", match["whole"]) and len(match["fraction"] or "") == 4
    return None if is_padded or find_month(_unit(match)) else match  # As in 01.2024 and 5 May.


def read_numbers(shapes: Shapes, decimal: str | None) -> Column:
    """Read a column with the decimal mark that fits the most cells, or with the given one."""
    fits = {
        mark: {shape: match for shape in shapes.filled if (match := match_number(shape, mark))}
        for mark in decimal or ".,"
    }
    counts = {mark: shapes.count(fit) for mark, fit in fits.items()}
    best, *tied = [mark for mark in fits if counts[mark] == max(counts.values())]
    column = _read(shapes, fits[best], READ_AS[best])
    marked = [shape for shape in fits[best] if re.search("[09][.,]|[.,][09]", shape)]
    if not tied:
        column.is_proof = bool(marked)
    elif not marked:
        column.read_as = UNMARKED
    else:
        column.rival = _read(shapes, fits[","], COMMA)
    return column


def _read(shapes: Shapes, matches: dict[str, re.Match[str]], read_as: str) -> Column:
    unit = _usual_unit(shapes, matches)
    # A spreadsheet may show the currency in some cells only. Any other unit changes the meaning.
    units = {unit, ""} if re.fullmatch(CURRENCY, unit) else {unit}
    values = np.full(len(shapes.cells), np.nan)
    for shape, rows, digits in shapes.groups({it for it in matches if _unit(matches[it]) in units}):
        values[rows] = _evaluate(matches[shape], digits)
    values[np.isinf(values)] = np.nan
    if unit:
        values[shapes.where(set(filter(ZERO.fullmatch, shapes.filled)))] = 0
    column = Column(values, read_as, strays=shapes.is_filled & np.isnan(values), unit=unit)
    if is_measure(unit):
        column.notes.append(f"took the unit {unit!r} off its numbers.")
    return column


def is_measure(unit: str) -> bool:
    """Tell whether a unit is a word such as "kg", and not a currency or a percent sign."""
    return unit not in ("", "%") and not re.fullmatch(CURRENCY, unit)


def _usual_unit(shapes: Shapes, matches: dict[str, re.Match[str]]) -> str:
    """Return the commonest unit. A bare number counts for none where others show a currency."""
    units = Counter(_unit(match) for shape, match in matches.items() if shape != "0")
    if any(re.fullmatch(CURRENCY, unit) for unit in units):
        del units[""]

    def cells_with(unit: str) -> int:
        return shapes.count({it for it in matches if _unit(matches[it]) == unit})

    likely = sorted(units, key=lambda unit: (-units[unit], unit))[:5]
    return max(likely, key=cells_with, default="")


def _evaluate(match: re.Match[str], digits: Bytes) -> Vector:
    """Return the numbers of one shape: their digits as a whole number, times a power of ten."""
    whole, fraction = digits_of(match, "whole", digits), digits_of(match, "fraction", digits)
    power = -len(fraction) - 2 * (_unit(match) == "%")
    exponents = to_integers(digits_of(match, "exponent", digits)) if match["exponent"] else 0
    sign = -1 if (match["exponent"] or "+")[0] in MINUS else 1
    sizes = to_floats(np.vstack([whole, fraction]), np.asarray(power + sign * exponents))
    return sizes if _signs(match) in ("", "+") else -sizes


def _signs(match: re.Match[str]) -> str:
    return "".join(match.group("before", "between", "after", "end")).replace(" ", "")


def _unit(match: re.Match[str]) -> str:
    return ((match["currency"] or "") + (match["unit"] or "")).strip()
