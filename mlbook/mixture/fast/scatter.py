"""Each component's sum over the rows of share times (x - mean)(x - mean)ᵀ."""

import numpy as np

from mlbook.arrays import Matrix, Vector
from mlbook.mixture.fast.densities import cancels_little
from mlbook.numerics.blocks import PRODUCT_ROWS, blocks
from mlbook.numerics.products import products_of_columns

NEGLIGIBLE = 1e-20
"""A share this far below the largest is lost in rounding, even from a hundred deviations away."""


def scatters(X: Matrix, shares: Matrix, means: Matrix, diagonal: bool) -> Matrix:
    """Return shape (k, d, d). With `diagonal`, only the diagonals need be right."""
    if diagonal:
        sizes = shares.sum(axis=0)[:, None]
        squares = shares.T @ (X * X) - sizes * means * means
        # A column that is constant in a component comes out as rounding error, of either sign.
        for j in np.flatnonzero(~cancels_little(means * np.sqrt(sizes), squares)):
            squares[j] = shares[:, j] @ (X - means[j]) ** 2
        return squares[:, :, None] * np.eye(X.shape[1])
    columns = np.ascontiguousarray(X.T, dtype=np.float64)
    return np.array([_scatter(columns, *pair) for pair in zip(shares.T, means, strict=True)])


def _scatter(columns: Matrix, shares: Vector, mean: Vector) -> Matrix:
    rows = np.flatnonzero(shares > NEGLIGIBLE * shares.max())
    takes_most = 2 * len(rows) > len(shares)  # Then picking them out costs more than it saves.
    total = np.zeros((len(mean), len(mean)))
    for block in blocks(len(shares if takes_most else rows), len(mean), at_least=PRODUCT_ROWS):
        chosen = block if takes_most else rows[block]
        offsets = columns[:, block] if takes_most else columns.take(rows[block], axis=1)
        offsets = offsets - mean[:, None]
        offsets *= np.sqrt(shares[chosen])
        total += products_of_columns(offsets.T)
    return total
