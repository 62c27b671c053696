"""Imagine one more test row: the one that would lower a score most, or raise it most."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from mlbook.arrays import Labels
from mlbook.metrics.inputs import with_both_answers

Metric: TypeAlias = Callable[[Any, Any], float]

MAX_CLASSES = 10
"""Only this many classes are tried: the rarest, since a row counts for most in those."""


def with_extreme_row(
    metric: Metric, truth: Labels, predicted: Labels
) -> list[tuple[Labels, Labels]]:
    """Return the rows with the worst further row added, and with the best."""
    classes, counts = np.unique(truth, return_counts=True)
    classes = with_both_answers(classes[counts.argsort(kind="stable")[:MAX_CLASSES]])

    def extended(actual: Any, guess: Any) -> tuple[Labels, Labels]:
        return np.concatenate([truth, [actual]]), np.concatenate([predicted, [guess]])

    scored = []
    for row in product(classes, _possible_predictions(predicted, classes)):
        with suppress(ValueError):  # The metric may have no place for such a row.
            if not np.isnan(score := score_or_nan(metric, *extended(*row))):
                scored.append((score, row))
    scored.sort(key=lambda pair: pair[0])
    return [extended(*row) for _, row in scored[:1] + scored[-1:]]


def score_or_nan(metric: Metric, truth: Labels, predicted: Labels) -> float:
    """Return the score, or NaN where the metric warns that it is undefined."""
    with warnings.catch_warnings(action="error", category=UserWarning):
        try:
            return float(metric(truth, predicted))
        except UserWarning:
            return np.nan


def _possible_predictions(predicted: Labels, classes: Labels) -> list[Any]:
    """Return the lowest and highest predictions, and the classes too if those are predicted."""
    ends = list(predicted[np.unique(predicted.argsort(axis=0)[[0, -1]])])
    is_text = [values.dtype.kind == "U" for values in (predicted, classes)]
    are_numbered = not any(is_text) and predicted.ndim == 1 and (predicted % 1 == 0).all()
    return [*ends, *classes] if all(is_text) or are_numbered else ends
