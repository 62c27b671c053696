"""Check rows for gaps by looking at their weighted sums, which are far fewer than their cells."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlbook.arrays import Matrix, Table
from mlbook.validation.data import as_matrix


@np.errstate(invalid="ignore")
def checked_product(weights: Matrix, rows: Matrix, source: Table) -> Matrix:
    """Return `weights @ rows.T`, for rows taken from `source` with `check_finite=False`."""
    sums = weights @ rows.T
    check_by_result(sums, source)
    return sums


def check_by_result(result: NDArray[Any], source: Table) -> bool:
    """Refuse gaps and infinities in `source`, given a result to which every cell contributed.

    They would have spoiled the result and its sum of squares, so only then are they looked for.
    Return whether they were.
    """
    if is_spoiled := not math.isfinite(np.vdot(result, result)):
        as_matrix(source)
    return is_spoiled
