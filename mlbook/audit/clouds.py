"""Tell whether a measurement sorts the classes merely because they are clouds far apart."""

from itertools import pairwise
from math import erfc, sqrt

import numpy as np

from mlbook.arrays import Indices, Vector
from mlbook.model_selection.sampling import rows_by_class

CLOSE = 1.8
"""Bell curves overlap if the border lies fewer standard deviations than this from their middles."""
MIN_OVERLAP = 5
FAR = 3.5
"""Two clouds with this separation are 7 standard deviations apart. Nearer ones are common."""


def is_cut(values: Vector, codes: Indices) -> bool:
    """Tell whether two classes lie so close that, as clouds, they would have had to overlap.

    If they don't overlap all the same, a rule has cut the column in two.
    """
    filled = ~np.isnan(values)
    parts = [values[filled][rows] for rows in rows_by_class(codes[filled]) if len(rows) > 1]
    shapes = sorted((*np.quantile(part, [0.5, 0.16, 0.84]), len(part)) for part in parts)
    for (left, _, top, left_rows), (right, bottom, _, right_rows) in pairwise(shapes):
        if (distance := right - left) < CLOSE * (spreads := top - left + right - bottom):
            overlap = erfc(distance / spreads / sqrt(2)) * sqrt(left_rows * right_rows)
            if overlap >= MIN_OVERLAP:
                return True
    return False


def separation(values: Vector, codes: Indices) -> float:
    """Return how far the classes' means spread, in units of the spread within a class."""
    filled = ~np.isnan(values)
    values, codes = values[filled], codes[filled]
    if not values.size or not np.ptp(values):
        return 0.0
    values = (values - values.mean()) / np.ptp(values)
    counts = np.bincount(codes)
    means = np.bincount(codes, values) / np.maximum(counts, 1)
    return float(means[counts > 0].std() / max((values - means[codes]).std(), 1e-12))


def stand_out(separations: Vector) -> float:
    """Return the least separation that is far above all the weaker ones, or else infinity.

    Clouds that lie far apart differ in many columns. One weak column beside a strong one is
    common luck, but many are not, so the lead that is needed shrinks with their number.
    """
    rising = np.sort(separations)
    weaker = np.arange(1, len(rising))
    typical = np.sqrt(np.cumsum(rising[:-1] ** 2) / weaker)
    is_far = (rising[1:] > 3 * 20 ** (1 / weaker) * typical) & (rising[1:] > 2 * rising[:-1])
    return float(rising[1:][is_far & (rising[1:] > FAR)].min(initial=np.inf))
