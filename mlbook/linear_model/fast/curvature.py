"""Sums over the rows for the curvature of the log loss, with no more digits than a step needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlbook.arrays import Matrix, Vector
from mlbook.numerics.blocks import blocks
from mlbook.numerics.moments import PAIR_ROWS
from mlbook.numerics.products import products_of_columns

FIRM = 1e-6
"""With at least this penalty on each standardized feature, the loss curves by more in every
direction than float32 can blur."""

DAMPING = 1e-11
"""This share is added to the diagonal, so that repeated columns can't make it singular."""


def is_firm(penalty: Vector) -> bool:
    """Tell whether each feature has a firm penalty. The last is the intercept, which has none."""
    return bool(penalty[:-1].min() >= FIRM)


def rough_copy(X: Matrix, penalty: Vector) -> NDArray[Any]:
    """Return `X` in float32 if the penalty allows it."""
    return X.astype(np.float32) if is_firm(penalty) else X


def weighted_products(X: NDArray[Any], row_weights: Vector) -> Matrix:
    """Return `(X.T * row_weights) @ X`, damped so that it can be inverted."""
    n, d = X.shape
    # Tiny weights add nothing, and their products would fall to where arithmetic is very slow.
    roots = np.sqrt(np.maximum(row_weights, 1e-20 * row_weights.max())).astype(X.dtype)
    products = np.zeros((d, d))
    for block in blocks(n, d, at_least=PAIR_ROWS):
        weighted = X[block].T * roots[block]
        products += products_of_columns(weighted.T)
    products.flat[:: d + 1] += DAMPING * row_weights.sum() + 1e-30
    return products
