"""What the experiments on classes and on quantities share."""

from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Indices, Vector
from mlbook.audit.lookup import NO_ROWS
from mlbook.audit.table import Audited

FEW_VALUES = 12
"""A column with no more values than this is taken for a code, not a measurement."""
MIN_ROWS = 15


class Proof(NamedTuple):
    """What shows that a column settles the target, in words and in figures."""

    seen: str
    evidence: dict[str, Any]


def rows_and_previous(table: Audited) -> tuple[Indices, Indices]:
    """Pair each row with the one before it in time. Without times there are no pairs."""
    order = table.in_order() if table.times is not None else NO_ROWS
    return order[1:], order[:-1]


def beyond_habit(gone: Any) -> Any:
    """In a slow series yesterday's target is an honest feature. A leak must do twice as well."""
    return np.where(gone > 0.5, (1 + gone) / 2, 0)


def rows_per_fact(y: Vector, table: Audited) -> float:
    """Return how many rows count as one, where a group or a stretch of time shares its target."""
    swings, factors = y - y.mean(), [1.0]
    stretches = None if table.times is None else table.in_order().argsort() // isqrt(len(y))
    for units in (table.groups, stretches):
        if units is not None:
            factors.append(np.sum(np.bincount(units, swings) ** 2) / (swings @ swings))
    return max(factors)
