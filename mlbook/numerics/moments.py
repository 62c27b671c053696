"""Means, spreads and correlations of columns, in one pass and whatever their units or offsets."""

import math
from typing import NamedTuple

import numpy as np

from mlbook.arrays import Matrix, Vector
from mlbook.numerics.blocks import blocks
from mlbook.numerics.products import products_of_columns
from mlbook.numerics.units import EPSILON, power_of_two

PAIR_ROWS = 1024
"""With fewer rows in a block, adding up the blocks' products costs as much as making them."""

SAMPLE_ROWS = 128
"""This many rows place the mean to within about a tenth of the spread, which is near enough."""


class Moments(NamedTuple):
    """A summary of a table's columns. A constant column has 0 for all but its mean."""

    mean: Vector
    std: Vector
    correlation: Matrix
    """Of each column with each other one; empty unless `pairs` was asked for."""
    with_target: Vector
    """The mean product of each standardized column and the target; 0 without one."""


def moments(
    X: Matrix, target: Vector | None = None, *, pairs: bool = False, center: bool = True
) -> Moments:
    """Summarize the columns. Without `center`, each mean is taken to be 0.

    Examples:
        >>> moments(np.array([[1e9, 0.1], [1e9 + 4, 0.1]])).std
        array([2., 0.])
    """
    with np.errstate(all="ignore"):
        summary = _sum_blocks(X, target, pairs, center)
    if not (summary.std.min() > 1e-100 and summary.std.max() < 1e100):
        doubtful = ~((summary.std > 1e-100) & (summary.std < 1e100))
        # Squares may have overflowed or vanished. If so, count those columns in other units.
        unit = np.ones(X.shape[1])
        unit[doubtful] = np.abs(X[:, doubtful]).max(axis=0)
        unit = np.where((unit > 1e80) | ((unit > 0) & (unit < 1e-80)), power_of_two(unit), 1.0)
        if (unit != 1).any():
            summary = moments(X / unit, target, pairs=pairs, center=center)
            return summary._replace(mean=summary.mean * unit, std=summary.std * unit)
    return summary


@np.errstate(all="ignore")
def mean_and_spread(values: Vector, *, center: bool = True) -> tuple[float, float]:
    """Return the `moments` of a single column, in fewer steps if its numbers are ordinary.

    Examples:
        >>> print(*mean_and_spread(np.array([1.0, 5.0])))
        3.0 2.0
    """
    mean = np.add.reduce(values) / len(values) if center else 0.0
    deviations = values - mean
    spread = math.sqrt(np.vdot(deviations, deviations) / len(values))
    if max(1e-100, abs(mean) / 100) < spread < 1e100:
        return mean, spread
    summary = moments(values[:, None], center=center)
    return summary.mean[0], summary.std[0]


def reciprocal(std: Vector) -> Vector:
    """Return 1 / std, with 0 for a constant column, so that multiplying by it silences one."""
    return 1 / np.where(std > 0, std, np.inf)


def _sum_blocks(X: Matrix, target: Vector | None, pairs: bool, center: bool) -> Moments:
    n, d = X.shape
    origin = _rough_center(X) if center else np.zeros(d)
    sums, with_target, products = np.zeros(d), np.zeros(d), np.zeros((d, d) if pairs else d)
    runs, is_moved = blocks(n, d, at_least=PAIR_ROWS if pairs else SAMPLE_ROWS), origin.any()
    ones = np.ones(runs[0].stop + 1)
    for rows in runs:
        block = X[rows] - origin if is_moved else X[rows]
        products += products_of_columns(block) if pairs else np.einsum("ij,ij->j", block, block)
        if center:
            sums += ones[: len(block)] @ block
        if target is not None:
            with_target += target[rows] @ block
    shift = sums / n
    covariance = products / n - (shift[:, None] * shift if pairs else shift**2)
    mean = origin + shift
    std = np.sqrt(np.maximum(covariance.diagonal() if pairs else covariance, 0))
    std[std <= EPSILON * np.abs(mean)] = 0  # Such a spread is only rounding error.
    inverse = reciprocal(std)
    correlation = covariance * inverse * inverse[:, None] if pairs else np.empty((0, 0))
    if target is not None:
        with_target = (with_target - shift * target.sum()) / n * inverse
    return Moments(mean, std, correlation, with_target)


def _rough_center(X: Matrix) -> Vector:
    """Return a point near enough to the mean that squares measured from it keep their digits."""
    sample = X[:: max(1, len(X) // SAMPLE_ROWS)] - X[0]  # A constant column becomes exactly 0.
    shift = np.ones(len(sample)) @ sample / len(sample)
    variance = np.einsum("ij,ij->j", sample, sample) / len(sample) - shift**2
    center = X[0] + shift
    return np.zeros_like(center) if (center**2 <= 4 * variance).all() else center
