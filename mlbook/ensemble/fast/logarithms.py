"""Average many logarithms while taking few of them."""

import numpy as np

from mlbook.arrays import Vector

FACTORS = 16
"""How many values are multiplied before a logarithm is taken. Up to e^44 each, none overflows."""


def mean_log(values: Vector, weights: Vector | None) -> float:
    """Return the mean logarithm of values from 1 to e^44. The log of a product is a sum of logs.

    Examples:
        >>> round(mean_log(np.exp(np.arange(41.0)), weights=None), 9)
        20.0
    """
    if weights is not None:
        return float(np.log(values) @ weights / weights.sum())
    spare = len(values) % FACTORS
    products = np.multiply.reduce(values[spare:].reshape(FACTORS, -1))
    return float(np.log(np.append(products, values[:spare])).sum()) / len(values)
