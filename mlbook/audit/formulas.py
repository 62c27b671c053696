"""Find columns of which the target is an exact sum or product."""

from collections.abc import Callable, Iterator

import numpy as np

from mlbook.arrays import Indices, Matrix, Vector
from mlbook.audit.features import Feature
from mlbook.audit.folds import Folds
from mlbook.audit.lookup import NO_ROWS, fit_sums

EXACT = 0.01
"""A formula is exact if its errors spread less than this share of the target's spread."""
MIN_ROWS = 10
MAX_SEARCHED_ROWS = 3000
MAX_FORMULAS = 3


def find_formulas(
    features: list[Feature], y: Vector, folds: Folds
) -> Iterator[tuple[str, list[Feature]]]:
    """Yield the kind of each formula and its terms. A product is a sum of logarithms."""
    views: dict[str, Callable[[Vector], Vector]]
    views = {"weighted sum": np.asarray, "product or ratio": _logarithm}
    for formula, view in views.items():
        target = standardize(view(y))
        rest = [feature for feature in features if feature.kind != "category"]
        for _ in range(MAX_FORMULAS):  # One formula can hide another.
            columns = [standardize(view(feature.values)) for feature in rest]
            if not (terms := _exact_terms(columns, target, folds)):
                break
            yield formula, [rest[at] for at in terms]
            rest = [feature for at, feature in enumerate(rest) if at not in terms]


def standardize(values: Vector) -> Vector:
    """Give the values a mean of 0 and, unless all are equal, a spread of 1. Gaps stay gaps."""
    known = values[~np.isnan(values)]
    if not known.size or not (reach := np.ptp(known)):
        return 0 * values
    return (values - known.mean()) / reach / (known / reach).std()  # The squares can't overflow.


def _logarithm(values: Vector) -> Vector:
    return np.log(np.where(values == 0, np.nan, np.abs(values)))


def _exact_terms(columns: list[Vector], y: Vector, folds: Folds) -> list[int]:
    """Try ever more of the likeliest terms, since each one with gaps costs rows."""
    rows = np.flatnonzero(~np.isnan(y))
    rows = rows[:: len(rows) // MAX_SEARCHED_ROWS + 1]
    if not columns or len(rows) < MIN_ROWS or not y[rows].any():
        return []
    sample = np.column_stack([column[rows] for column in columns])
    likeliest = _likeliest(np.nan_to_num(sample), y[rows])
    for power in range(len(likeliest).bit_length() + 1):
        tried = np.sort(likeliest[: 2**power])
        if not (terms := tried[_needed(sample[:, tried], y[rows])].tolist()):
            continue
        tested, sums = fit_sums(np.column_stack([columns[at] for at in terms]), y, folds)
        if (
            len(tested) >= MIN_ROWS
            and np.mean((y[tested] - sums) ** 2) < EXACT**2 * y[tested].var()
        ):
            return terms
    return []


def _likeliest(table: Matrix, y: Vector) -> Indices:
    """Order the columns by their weight in one fit, keeping no more than the rows can bear."""
    kept = np.argsort(-np.abs(y @ table), kind="stable")[: len(y) * 2 // 3]
    weights = _weights(table[:, kept], y)
    return kept[np.argsort(-np.abs(weights), kind="stable")][:32]


def _needed(table: Matrix, y: Vector) -> Indices:
    """Return the columns that have weight in an exact fit of the complete rows, if there is one."""
    complete = ~np.isnan(table).any(axis=1)
    table, y = table[complete], y[complete]
    if (spare := len(y) - table.shape[1] - 1) >= MIN_ROWS:
        table, y = table - table.mean(axis=0), y - y.mean()
        weights = _weights(table, y)
        if np.sum((y - table @ weights) ** 2) / spare < EXACT**2 * y.var():
            return np.flatnonzero(np.abs(weights) > EXACT / 2)
    return NO_ROWS


def _weights(table: Matrix, y: Vector) -> Vector:
    ridge = 1e-10 * len(y) * np.eye(table.shape[1])  # So that equal columns share their weight.
    return np.linalg.solve(table.T @ table + ridge, y @ table).astype(np.float64)
