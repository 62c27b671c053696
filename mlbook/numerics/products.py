"""Multiply a narrow table by itself, in pieces that are too small to be shared among threads.

With few columns there is little work for each row, and the threads spend longer on meeting than
they save. One call on a stack of pieces runs on one thread, and up to twice as fast.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

ALONE = 420_000
"""OpenBLAS shares out a table times itself once its rows times its columns squared pass this."""

SHORTEST = 128
"""A piece with fewer rows than this is slow in itself. Such wide tables do gain from threads."""


def products_of_columns(X: NDArray[Any]) -> NDArray[Any]:
    """Return `X.T @ X`.

    Examples:
        >>> products_of_columns(np.ones((5000, 20)))[0, :2]
        array([5000., 5000.])
    """
    count, width = X.shape
    step = ALONE // (width * width + width + 1)
    if not SHORTEST <= step <= count / 2:
        return X.T @ X
    rest, pieces = X[: count % step], X[count % step :].reshape(-1, step, width)
    return rest.T @ rest + np.add.reduce(pieces.mT @ pieces)
