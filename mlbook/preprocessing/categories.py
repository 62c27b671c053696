"""Find the distinct values of a column that may hold text, numbers and gaps."""

from collections import defaultdict
from typing import Any

import numpy as np

from mlbook.arrays import Indices, Labels
from mlbook.validation import encode_labels, find_missing


def find_categories(cells: Labels, where: str) -> tuple[Labels, Indices]:
    """Return the sorted distinct values and each cell's position among them.

    Missing cells of every kind count as one value, NaN, which comes last.

    Examples:
        >>> find_categories(np.array(["b", None, "a", "b"]), "column 0")
        (array(['a', 'b', nan], dtype=object), array([1, 2, 0, 1]))
    """
    if cells.dtype.kind == "f" and float(np.abs(cells).max()) <= len(cells):
        whole = cells.astype(np.intp)  # Small whole numbers can be counted, with no sorting.
        if (whole == cells).all():
            categories, codes = encode_labels(whole)
            return categories.astype(cells.dtype), codes
    if cells.dtype.kind != "O":
        return encode_labels(np.ascontiguousarray(cells))
    categories = distinct_values(cells, where)
    # Whatever is not found is some kind of gap.
    position = defaultdict(
        lambda: len(categories) - 1, {it: at for at, it in enumerate(categories)}
    )
    codes = np.fromiter(map(position.__getitem__, cells.tolist()), dtype=np.intp, count=len(cells))
    return categories, codes


def distinct_values(cells: Labels, where: str) -> Labels:
    """Return just the categories of `find_categories`, which for text is far less work."""
    if cells.dtype.kind != "O":
        return find_categories(cells, where)[0]
    # Python objects are slow to sort, so only the distinct ones are.
    try:
        distinct = np.fromiter(set(cells), dtype=object)
        missing = find_missing(distinct)
        known: list[Any] = sorted(distinct[~missing])
    except TypeError:
        kinds = " and ".join(sorted({type(cell).__name__ for cell in cells[~find_missing(cells)]}))
        raise TypeError(
            f"X holds {kinds} values in {where}. Make that column all text or all numbers."
        ) from None
    return np.fromiter([*known, np.nan] if missing.any() else known, dtype=object)
