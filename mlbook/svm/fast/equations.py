"""Solve the equations of one Newton step, in the way that suits the table's shape."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from mlbook.arrays import Vector
from mlbook.numerics.products import products_of_columns
from mlbook.sparse import SparseTable

WIDE = 1000
"""With more features, making the equations costs more than many passes over the rows."""


def solve_ridge(X: Any, counts: Vector, wanted: Vector) -> Vector:
    """Return `v` such that `v + X.T @ (counts * (X @ v))` is `wanted`, or near to it."""
    if isinstance(X, SparseTable) or X.shape[1] > WIDE:
        enough = 0.01 * (wanted @ wanted)
        guesses = conjugate_gradients(lambda v: v + (counts * (X @ v)) @ X, wanted)
        return next(v for at, (v, left) in enumerate(guesses) if left <= enough or at == 200)
    if len(counts) and counts.min() < counts.max():
        weighted = X * np.sqrt(counts)[:, None]
        curvature = products_of_columns(weighted)
    else:
        curvature = products_of_columns(X) * counts.max(initial=0)
    # The second term keeps the 1 from being lost to rounding beside huge, dependent columns.
    np.fill_diagonal(curvature, 1 + curvature.diagonal() * (1 + 1e-13))
    return np.linalg.solve(curvature, wanted)


def conjugate_gradients(
    times: Callable[[Vector], Vector], wanted: Vector
) -> Iterator[tuple[Vector, float]]:
    """Yield ever better guesses at `times(v) == wanted`, each with its sum of squared misses."""
    found, left, direction = np.zeros(len(wanted)), wanted, wanted
    size = float(left @ left)
    while True:
        yield found, size
        bent = times(direction)
        if (curvature := direction @ bent) <= 0:  # Only rounding is left to follow.
            return
        length = size / curvature
        found, left = found + length * direction, left - length * bent
        size, earlier = float(left @ left), size
        direction = left + size / earlier * direction
