"""A centered table, seen from its shorter side."""

from copy import copy
from functools import cached_property

import numpy as np

from mlbook.arrays import Matrix, Vector
from mlbook.numerics.moments import moments
from mlbook.numerics.units import EPSILON, in_unit, safe_unit

GUESS_FROM = 300, 40
"""Guessing beats finding every axis once the shorter side is this long, plus this much for each
axis that is wanted. There it loses a little on noise, and wins on tables with structure."""

MAX_COVARIANCE = 700, 50
"""Beyond this length, plus this much for each axis, making the covariance matrix costs more than
reading the table at every step. Noise would favor a higher limit, and structure a lower one."""

FAINT = 1e-9
"""Below this share of the largest variance, the covariance matrix holds too few digits."""

FEW = 4
"""Up to this many directions are quicker one at a time, since a product of two matrices first
copies them both."""


class Cloud:
    """The rows of a table less their mean, in a unit in which squares can't overflow.

    A wide table's directions are mixes of its rows, until `in_features` translates them.

    Args:
        X: The rows.
        wanted: How many axes will be asked for, or below 1, what share of the variance.
    """

    def __init__(self, X: Matrix, wanted: float) -> None:
        self.rows, self.size, self.is_wide = X, min(X.shape), X.shape[1] > len(X)
        self.has_covariance = not self.is_large_for(wanted) or (
            self.size <= MAX_COVARIANCE[0] + MAX_COVARIANCE[1] * wanted
        )
        self.columns = moments(X, pairs=self.has_covariance and not self.is_wide)
        self.unit = safe_unit(self.columns.std)
        self.std = in_unit(self.columns.std, self.unit)
        self.rounding = EPSILON
        self.total_variance = float(self.std @ self.std)
        # Centering uses up one row, and a constant column adds nothing.
        self.max_rank = min(len(X) - 1, int(np.count_nonzero(self.std)))

    def is_large_for(self, wanted: float) -> bool:
        """Tell whether guessing is the quicker way to find so many axes."""
        return wanted >= 1 and self.size >= GUESS_FROM[0] + GUESS_FROM[1] * wanted

    def axes_needed(self, variances: Vector, wanted: float) -> int:
        """Return `wanted`, or if it is a share, how many of the variances it takes to pass it."""
        if wanted >= 1:
            return int(wanted)
        short = variances.cumsum().searchsorted(wanted * self.total_variance, side="right")
        return min(int(short) + 1, len(variances))

    def has_digits_for(self, variances: Vector) -> bool:
        """Tell whether none of the variances is faint, leaving out those known to be 0."""
        return bool(variances[: self.max_rank][-1] > FAINT * variances[0])

    @cached_property
    def covariance(self) -> Matrix:
        """The covariance matrix, of shape (size, size)."""
        if self.columns.correlation.size:
            return self.columns.correlation * self.std * self.std[:, None]
        return self._table.T @ self._table / len(self.rows)

    def weighted_sums(self, directions: Matrix) -> Matrix:
        """For each direction, return the mean of the points, each weighted by its position."""
        if self.has_covariance:
            return directions @ self.covariance
        directions = directions.astype(self._table.dtype, copy=False)
        if len(directions) > FEW:
            sums = (directions @ self._table.T) @ self._table
        else:
            sums = np.array([self._table @ line @ self._table for line in directions])
        return np.divide(sums, len(self.rows), dtype=np.float64)

    def roughly(self) -> "Cloud":
        """Return the same shape in 32-bit floats, scaled so that they can hold it."""
        rough = copy(self)
        rough._table = np.empty_like(self._table, dtype=np.float32)
        with np.errstate(under="ignore"):
            np.multiply(
                self._table, 1 / (self.std.max() or 1), out=rough._table, casting="same_kind"
            )
        rough.rounding = float(np.finfo(np.float32).eps)
        return rough

    def in_features(self, axes: Matrix) -> Matrix:
        """Return the axes as directions among the features, of length 1."""
        if not self.is_wide:
            return axes
        found = axes[: self.max_rank] @ self._table.T
        found /= np.linalg.norm(found, axis=1, keepdims=True)
        # Beyond the last axis with any variance, any directions at right angles will do.
        spare = np.random.default_rng(0).normal(size=(len(axes) - len(found), found.shape[1]))
        for _ in range(2 if spare.size else 0):
            spare = np.linalg.qr((spare - spare @ found.T @ found).T)[0].T
        return np.vstack([found, spare])

    def axes_without_squaring(self) -> tuple[Vector, Matrix]:
        """Return all the variances, and the axes among the features, from the rows themselves."""
        table = self._table if self.is_wide else np.transpose(np.linalg.qr(self._table, mode="r"))
        axes, strengths, _ = np.linalg.svd(table, full_matrices=False)
        return strengths**2 / len(self.rows), axes.T

    @cached_property
    def _table(self) -> Matrix:
        """The centered rows, or a wide table's centered columns."""
        rows, mean = in_unit(self.rows, self.unit), self.columns.mean / self.unit
        table, mean = (rows.T, mean[:, None]) if self.is_wide else (rows, mean)
        return np.subtract(table, mean, order="K" if self.has_covariance else "C")
