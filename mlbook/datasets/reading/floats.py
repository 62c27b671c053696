"""Turn digits into the nearest float, as Python's `float` would, but many at a time."""

import numpy as np

from mlbook.arrays import Vector
from mlbook.datasets.reading.cells import Bytes, Integers
from mlbook.datasets.reading.shapes import ZERO, to_integers

EXACT_DIGITS = 15
"""A float holds every whole number with up to this many digits."""
EXACT_POWER = 22
"""And every power of ten up to this one."""
INTEGER_DIGITS = 18


def to_floats(digits: Bytes, powers: Integers) -> Vector:
    """Return each cell's digits as a whole number, times ten to its power."""
    if powers.ndim or -powers > EXACT_POWER or digits[:-INTEGER_DIGITS].any():
        return _spell_out(digits, powers)
    numbers, divisor = to_integers(digits), float(10 ** -int(powers))
    quotients = numbers / divisor
    if len(digits) <= EXACT_DIGITS:
        return quotients
    # A longer number was rounded before it was divided, so we add what the quotient left over.
    rounded = numbers.astype(np.float64)
    product, error = _exact_product(quotients, divisor)
    remainders = (rounded - product) - error + (numbers - rounded.astype(np.int64))
    return quotients + remainders / divisor


def _exact_product(a: Vector, b: float) -> tuple[Vector, Vector]:
    """Return a * b and its rounding error. Halves of floats multiply exactly (Dekker's method)."""
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(np.array(b))
    product = a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def _halves(x: Vector) -> tuple[Vector, Vector]:
    scaled = x * (2.0**27 + 1)
    high = scaled - (scaled - x)
    return high, x - high


def _spell_out(digits: Bytes, powers: Integers) -> Vector:
    """Write the numbers as in 125e-2 and let NumPy read them, which is slower but always works."""
    lowest = int(powers.min())
    endings = np.array([b"e%d" % power for power in range(lowest, int(powers.max()) + 1)])
    spelled = np.ascontiguousarray(digits.T + ZERO).view(f"S{len(digits)}").ravel()
    with np.errstate(over="ignore"):
        return np.strings.add(spelled, endings[powers - lowest]).astype(np.float64)
