"""A cell's shape is its text with the digits masked: "$1,250.00" has the shape "$9,999.09".

A million numbers or dates have only a few dozen shapes. So we work out what each shape means just
once, and then take the digits of all its cells from the same places. A 0 that begins a run of
digits is not masked, since it tells a code (007) from a number, and 0.125 from 1.125.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np

from mlbook.arrays import Mask
from mlbook.datasets.reading.cells import Bytes, Cells, Integers, distinct_rows, tidy

ZERO, NINE = np.uint8(ord("0")), np.uint8(ord("9"))
NO_VALUE = {"", "?", "-", "--", "---", ".", "..", "\u2013", "\u2014", "na", "n/a", "n.a.", "#n/a"}
NO_VALUE |= {"#nv", "<na>", "nan", "nat", "null", "none", "\\n"}


class Shapes:
    """The cells of a column, grouped by shape. Gaps belong to no group."""

    def __init__(self, cells: Cells, na_values: Collection[str]) -> None:
        if na_values:
            codes, texts = cells.distinct()
            is_gap = np.array([tidy(text) in na_values for text in texts])[codes]
            cells = Cells(cells.data, cells.starts, np.where(is_gap, cells.starts, cells.ends))
        self.cells = cells
        self._bytes = cells.matrix()
        self._codes, self._spelled = distinct_rows(_mask_digits(self._bytes))
        self._counts = np.bincount(self._codes)
        self._shapes = [tidy(shape) for shape in self._spelled]
        self.gap_marks = sorted({it for it in self._shapes if it and it.lower() in NO_VALUE})
        self.filled = {shape for shape in self._shapes if shape.lower() not in NO_VALUE}

    @cached_property
    def is_filled(self) -> Mask:
        """Tell of each cell whether it is more than a gap."""
        return self.where(self.filled)

    def where(self, shapes: Collection[str]) -> Mask:
        """Tell of each cell whether it has one of these shapes."""
        chosen = np.array([shape in shapes for shape in self._shapes])
        return np.ones(len(self.cells), dtype=bool) if chosen.all() else chosen.take(self._codes)

    def count(self, shapes: Collection[str]) -> int:
        """Count the cells that have one of these shapes."""
        return int(self._counts[[shape in shapes for shape in self._shapes]].sum())

    def groups(self, shapes: Collection[str]) -> Iterator[tuple[str, Integers, Bytes]]:
        """Yield each of these shapes with its rows, and their digits as (digits, rows)."""
        small = self._codes.astype(np.min_scalar_type(len(self._shapes)))  # These sort quickest.
        rows = np.split(np.argsort(small, kind="stable"), np.cumsum(self._counts))
        for shape, spelled, its_rows in zip(self._shapes, self._spelled, rows, strict=False):
            if shape in shapes:
                places = [digit.start() for digit in re.finditer(rb"\d", spelled.encode())]
                yield shape, its_rows, self._bytes.take(its_rows, axis=0).T[places] - ZERO


def digits_of(match: re.Match[str], part: str, digits: Bytes) -> Bytes:
    """Return the digits that stand where a named part of a pattern matched their shape."""
    start, end = (len(re.findall("[09]", match.string[: max(at, 0)])) for at in match.span(part))
    return digits[start:end]


def to_integers(digits: Bytes) -> Integers:
    """Read each cell's digits as a whole number."""
    numbers = np.zeros(digits.shape[1], dtype=np.int64)
    for start in range(0, len(digits), 4):  # Four digits fit in 16 bits, where sums are quicker.
        group = digits[start : start + 4]
        small = group[0].astype(np.uint16)
        for digit in group[1:]:
            small *= 10
            small += digit
        numbers *= 10 ** len(group)
        numbers += small
    return numbers


def shape_of(cell: str) -> str:
    """Return the shape of a single cell.

    Examples:
        >>> shape_of("05/11/2024")
        '09/99/9999'
    """
    return re.sub("[1-9]|(?<=[0-9])0", "9", cell)


def _mask_digits(matrix: Bytes) -> Bytes:
    masked = matrix - ZERO < 10  # Bytes below "0" wrap around to large values.
    may_mask = matrix != ZERO
    is_first_zero = ~may_mask[:, 0]
    may_mask.ravel()[1:] |= masked.ravel()[:-1]
    may_mask[is_first_zero, 0] = False  # It follows another cell's digit, not its own.
    masked &= may_mask
    nines = masked.view(np.uint8)
    nines *= NINE
    return np.maximum(matrix, nines, out=nines)
