"""Predict the target from one column alone, and measure the doubt that is left."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlbook.arrays import Indices, Mask, Matrix, Vector
from mlbook.audit.folds import Folds

NO_ROWS: Indices = np.zeros(0, dtype=np.intp)
UNSURE = -1
AGREEMENT = 0.9
"""The lookup is sure of a class if this share of the training rows with a value have it."""


class Tally(NamedTuple):
    """How a lookup did on held-out rows. Each array has an entry for each class."""

    rows: Vector
    right: Vector  # The rows of the class that were said to be of it.
    wrong: Vector  # The other rows that were.
    unsure: Vector  # The rows of the class for which there was no answer.

    def doubt(self) -> Vector:
        """Return the entropy of "is it this class?" before the lookup, summed over the rows."""
        return _entropy(self.rows, self.rows.sum() - self.rows)

    def doubt_left(self) -> Vector:
        """Return what remains of it among the rows with each answer: yes, unsure and no."""
        others_unsure = self.unsure.sum() - self.unsure
        others_denied = self.rows.sum() - self.rows - self.wrong - others_unsure
        return (
            _entropy(self.right, self.wrong)
            + _entropy(self.unsure, others_unsure)
            + _entropy(self.rows - self.right - self.unsure, others_denied)
        )

    def yes_only(self) -> "Tally":
        """Count "unsure" as "no", to judge only the rows that were said to be of a class."""
        return self._replace(unsure=0 * self.unsure)


def tally(answers: Indices, truth: Indices, classes: int) -> Tally:
    """Count the answers by class."""
    is_right, is_unsure = answers == truth, answers == UNSURE
    parts = truth, truth[is_right], answers[~is_right & ~is_unsure], truth[is_unsure]
    return Tally(*(np.bincount(part, minlength=classes).astype(np.float64) for part in parts))


def look_up_classes(values: Vector, codes: Indices, folds: Folds) -> tuple[Indices, Indices]:
    """Return the test rows that have a value, and for each its class or UNSURE.

    A row gets the class of the training rows with its value. If there are none, it gets that of
    the nearest values below and above, provided that those agree.
    """
    rows, answers = [NO_ROWS], [NO_ROWS]
    for test, known, starts, sizes, below, above in _cells(values, codes, folds):
        usual = known[starts + sizes // 2]  # The median is the majority, if there is one.
        agreeing = np.add.reduceat(known == usual.repeat(sizes), starts, dtype=np.intp)
        sure = np.where(agreeing >= AGREEMENT * sizes, usual, UNSURE)
        rows.append(test)
        answers.append(np.where(sure[below] == sure[above], sure[below], UNSURE))
    return np.concatenate(rows), np.concatenate(answers)


def look_up_numbers(values: Vector, y: Vector, folds: Folds) -> tuple[Indices, Vector]:
    """Return the test rows that have a value, and the median target at or around that value."""
    rows, answers = [NO_ROWS], [np.zeros(0)]
    for test, known, starts, sizes, below, above in _cells(values, y, folds):
        usual = known[starts + sizes // 2]
        rows.append(test)
        answers.append((usual[below] + usual[above]) / 2)
    return np.concatenate(rows), np.concatenate(answers)


def fit_sums(terms: Matrix, y: Vector, folds: Folds) -> tuple[Indices, Vector]:
    """Return the test rows without gaps, and the weighted sum that fits their training rows."""
    design = np.column_stack([terms, np.ones(len(y))])
    complete = ~np.isnan(design.sum(axis=1) + y)
    rows, answers = [NO_ROWS], [np.zeros(0)]
    for train, test in keep_rows(folds, complete):
        if len(train) > design.shape[1]:
            rows.append(test)
            answers.append(design[test] @ np.linalg.lstsq(design[train], y[train], rcond=1e-10)[0])
    return np.concatenate(rows), np.concatenate(answers)


def keep_rows(folds: Folds, kept: Mask) -> Folds:
    """Return the folds with only some of their rows."""
    return [(train[kept[train]], test[kept[test]]) for train, test in folds]


def _cells(values: Vector, y: NDArray[Any], folds: Folds) -> Iterator[tuple[NDArray[Any], ...]]:
    """Sort each fold's training rows into cells of equal value, and place its test rows.

    Yields the test rows, the sorted training targets, each cell's start and size among those, and
    each test row's cell at or below its value and at or above it.
    """
    filled = ~np.isnan(values)
    order = np.lexsort((y, values))[: np.count_nonzero(filled)]
    is_new = np.append(True, np.diff(values[order]) != 0)[: len(order)]
    place = np.zeros(len(values), dtype=np.intp)
    place[order] = is_new.cumsum() - 1
    for train, test in folds:
        in_train = np.zeros(len(values), dtype=bool)
        in_train[train] = True
        if (known := order[in_train[order]]).size:
            counts = np.bincount(place[known], minlength=place.max() + 1)
            is_cell, test = counts > 0, test[filled[test]]
            sizes, up_to = counts[is_cell], is_cell.cumsum()[place[test]]
            below = np.maximum(up_to - 1, 0)
            above = np.minimum(up_to - is_cell[place[test]], len(sizes) - 1)
            yield test, y[known], sizes.cumsum() - sizes, sizes, below, above


def _entropy(yes: Vector, no: Vector) -> Vector:
    counts = np.array([yes + no, yes, no])
    total, *parts = counts * np.log(np.maximum(counts, 1))
    return total - sum(parts)
