"""What boosting needs to know about a loss: where to start, and what is left to mend.

A `fit` holds the model's scores so far. Its shape is (trees in a round, rows).
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from mlbook.arrays import Indices, Matrix, Vector
from mlbook.ensemble.fast.logarithms import mean_log
from mlbook.numerics.units import EPSILON, power_of_two

LONGEST_ODDS = 40.0
"""With odds whose logarithm is this large, a probability is 1 to the last digit."""

FAINTEST_ODDS = -700.0
"""Odds whose logarithm is much lower than this would be 0."""


class Errors(NamedTuple):
    """How wrong a fit is, and which way each score should move."""

    loss: float
    residuals: Matrix  # minus the slope of the loss
    curvature: Matrix | None  # how fast that slope changes, or None if always 1


@dataclass(frozen=True)
class Loss:
    """Some targets, and how to measure a fit against them.

    In the user's own units, a target or a score is `(origin + score) * unit`.
    """

    targets: Any
    weights: Vector | None = None
    origin: float = 0.0
    unit: float = 1.0

    def start(self) -> Vector:
        """Return the best scores to give if all rows must get the same."""
        raise NotImplementedError

    def errors(self, fit: Matrix) -> Errors:
        """Compare a fit with the targets."""
        raise NotImplementedError

    def first_guess(self) -> Matrix:
        """Return the fit before the first round."""
        return self.start()[:, None].repeat(len(self.targets), axis=1)

    def of_rows(self, rows: Indices) -> Self:
        """Return the same loss for some of the rows."""
        weights = None if self.weights is None else self.weights[rows]
        return replace(self, targets=self.targets[rows], weights=weights)

    def _mean(self, losses: Vector) -> float:
        if self.weights is None:
            return float(losses.sum()) / len(losses)
        return float((losses * self.weights).sum() / self.weights.sum())

    def _log_shares(self) -> Vector:
        totals = np.bincount(self.targets, self.weights)
        return np.log(np.maximum(totals / totals.sum(), EPSILON))  # A class may weigh nothing.


class SquaredLoss(Loss):
    """The mean squared error."""

    @classmethod
    def scaled(cls, y: Vector) -> Self:
        """Choose a unit in which squares can't overflow, and an origin that costs no digits."""
        unit = float(power_of_two(np.abs(y).max()))
        origin = float(y.min()) / unit
        return cls(y / unit - origin, origin=origin, unit=unit)

    def start(self) -> Vector:
        """Return the mean target."""
        return self.targets.mean(keepdims=True)

    def errors(self, fit: Matrix) -> Errors:
        """A residual is the target minus the prediction so far."""
        residuals = self.targets - fit
        return Errors(self._mean(residuals[0] ** 2), residuals, None)


class TwoClassLoss(Loss):
    """Twice the log loss, for one score: the log odds of the second class."""

    def start(self) -> Vector:
        """Return the log odds of the second class among all the rows."""
        return np.diff(self._log_shares())

    def errors(self, fit: Matrix) -> Errors:
        """A residual is the label, 0 or 1, minus the probability of a 1."""
        signs, opposite = self._signs
        against = opposite * fit  # the log odds against each row's own class
        within = against.clip(FAINTEST_ODDS, LONGEST_ODDS)
        odds = np.exp(within)
        total = 1 + odds
        wrong = odds / total
        # A row's loss is the logarithm of its total. Beyond the clip, it grows as the score does.
        loss = mean_log(total[0], self.weights)
        if against.max() > LONGEST_ODDS:
            loss += self._mean(np.maximum(against - within, 0)[0])
        return Errors(2 * loss, signs * wrong, wrong / total)

    @cached_property
    def _signs(self) -> tuple[Vector, Vector]:
        return 2.0 * self.targets - 1, 1 - 2.0 * self.targets


class ManyClassLoss(Loss):
    """The log loss, for one score for each class."""

    def start(self) -> Vector:
        """Return scores whose softmax is the shares of the classes."""
        log_shares = self._log_shares()
        return log_shares - log_shares.mean()

    def errors(self, fit: Matrix) -> Errors:
        """A residual is 1 for the row's own class and 0 for others, minus the probability."""
        own = self.targets, np.arange(len(self.targets))
        scores = fit - fit.max(axis=0)
        shares = np.exp(scores)
        total = shares.sum(axis=0)
        shares /= total
        residuals = -shares
        residuals[own] += 1
        # All of the classes step at once, so each takes only (K - 1) / K of its own Newton step.
        curvature = shares * (1 - shares) * (len(fit) / (len(fit) - 1))
        return Errors(self._mean(np.log(total) - scores[own]), residuals, curvature)
