"""Tell whole numbers that name the rows from whole numbers that measure something."""

import re

import numpy as np

from mlbook.arrays import Vector

# A name that ends in one of these is a code, even if its values repeat.
CODES = {"id", "pid", "uid", "uuid", "guid", "identifier"}
# So is one of these alone, or in "patient number".
PEOPLE = {"patient", "subject", "customer", "client", "user", "participant", "respondent"}
# These may be counts too ("order", "room number"), so they need a new value in each row.
LABELS = {"no", "nr", "num", "number", "#", "key", "code", "ref", "reference", "index", "idx"}
LABELS |= {"row", "rownames", "serial", "record", "order", "case"}
LABELS |= {"account", "invoice", "ticket", "phone", "sku", "name"}
# A table may well have one row for each of these.
MEASURES = {"year", "yr", "quarter", "month", "week", "day", "hour", "minute", "second", "time"}
MEASURES |= {"t", "x", "age", "rank", "score", "size", "dose", "temperature", "distance", "depth"}
MEASURES |= {"income", "price", "salary", "cost", "amount", "height", "weight", "length", "area"}
MEASURES |= {"revenue", "sale", "wage", "rent", "value", "total", "balance", "population", "sqft"}
MEASURES |= {"date", "timestamp"}


def is_named_as_code(name: str) -> bool:
    """Tell whether a column's name says that its values are codes.

    Examples:
        >>> [is_named_as_code(name) for name in ("storeId", "id_shop", "paid")]
        [True, True, False]
    """
    words = _words(name)
    return (
        words[-1] in CODES or words[0] == "id" or (words[0] in PEOPLE and set(words[1:]) <= LABELS)
    )


def is_named_as_label(name: str) -> bool:
    """Tell whether a column's name would suit an identifier."""
    return _words(name)[-1] in LABELS


def counts_rows(name: str, numbers: Vector) -> bool:
    """Tell whether a column of whole numbers, without its gaps, only counts or names the rows.

    Measurements that lie close together collide. Numbers that are packed tightly and yet hardly
    ever repeat were handed out. Short ones that lie far apart are known only by their name.

    Examples:
        >>> counts_rows("loan", np.arange(100.0)), counts_rows("built", np.arange(1900.0, 2000))
        (True, False)
    """
    ordered = np.sort(numbers)
    steps = np.diff(ordered)
    if np.count_nonzero(steps) + 1 < 0.95 * len(numbers):
        return False
    words = _words(name)
    if is_named_as_code(name) or words[0] in ("", "unnamed") or name == "X":  # As saved by R.
        return True
    if MEASURES & {word.removesuffix("s") for word in words}:
        return False
    if is_named_as_label(name) and (len(numbers) >= 8 or (steps == 1).all()):
        return True
    if ordered[0] >= 1500 and ordered[-1] <= 2100:  # These may be years, in any language.
        return False
    if len(numbers) >= 8 and (np.diff(numbers) == 1).all():
        return True
    return len(numbers) >= 15 and (_are_packed(steps) or _are_long_codes(*ordered[[0, -1]]))


def _are_packed(steps: Vector) -> bool:
    """Tell whether measurements as close as these would have repeated far more often."""
    quarter = len(steps) // 4
    step = steps[quarter:-quarter].mean()  # Above 1 where a fold or a filter left holes in a count.
    expected_repeats, repeats = len(steps) / (2 * step), np.count_nonzero(steps == 0)
    return bool(step <= 3 and expected_repeats >= 10 + 5 * repeats)


def _are_long_codes(least: float, most: float) -> bool:
    """Tell whether all have one length, of 9 digits or more, and are not a computer's times."""
    are_times = any(unit <= least and most < 2 * unit for unit in (10**9, 10**12))
    return bool(least >= 10**8) and len(str(int(least))) == len(str(int(most))) and not are_times


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+|#", spaced.lower()) or [""]
