"""Tell whole numbers that name the rows from whole numbers that measure something."""

import re

import numpy as np

from mlbook.arrays import Vector

# A name that ends in one of these is a code, even if its values repeat.
CODES = {"id", "pid", "uid", "uuid", "guid", "identifier"}
# These may be counts too ("order", "room number"), so they need a new value in each row.
LABELS = {"no", "nr", "num", "number", "#", "key", "code", "ref", "reference", "index", "idx"}
LABELS |= {"row", "rownames", "serial", "record", "order", "case", "patient", "subject"}
LABELS |= {"customer", "client", "account", "invoice", "ticket", "phone", "sku"}
# A table may well have one row for each of these.
MEASURES = {"year", "yr", "quarter", "month", "week", "day", "hour", "minute", "second", "time"}
MEASURES |= {"t", "x", "age", "rank", "score", "size", "dose", "temperature", "distance", "depth"}
MEASURES |= {"income", "price", "salary", "cost", "amount", "height", "weight", "length", "area"}


def is_named_as_code(name: str) -> bool:
    """Tell whether a column's name says that its values are codes.

    Examples:
        >>> [is_named_as_code(name) for name in ("storeId", "id_shop", "paid")]
        [True, True, False]
    """
    words = _words(name)
    return words[-1] in CODES or words[0] == "id"


def counts_rows(name: str, numbers: Vector) -> bool:
    """Tell whether a column of whole numbers, without its gaps, only counts or names the rows.

    Measurements that lie close together collide. Numbers that are packed tightly and yet hardly
    ever repeat were handed out. For numbers that lie far apart, only the name can tell.

    Examples:
        >>> counts_rows("loan", np.arange(100.0)), counts_rows("built", np.arange(1900.0, 2000))
        (True, False)
    """
    ordered = np.sort(numbers)
    steps = np.diff(ordered)
    if np.count_nonzero(steps) + 1 < 0.95 * len(numbers):
        return False
    words = _words(name)
    if is_named_as_code(name) or words[0] in ("", "unnamed"):
        return True
    if MEASURES & {word.removesuffix("s") for word in words}:
        return False
    if words[-1] in LABELS:
        return True
    if ordered[0] >= 1500 and ordered[-1] <= 2100:  # These may be years, in any language.
        return False
    if len(numbers) >= 8 and (np.diff(numbers) == 1).all():
        return True
    # A fold or a filter leaves holes in a count, so a typical step may be more than 1.
    return len(numbers) >= 15 and bool(np.median(steps) <= min(3, len(numbers) / 15))


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+|#", spaced.lower()) or [""]
