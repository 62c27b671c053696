"""The guesses that a search for the first axes has tried, and their best mixes."""

import numpy as np

from mlbook.arrays import Matrix, Vector

SETTLED = 1e-8
"""A lean below this share of its variance leaves the variance right to rounding, since the error
goes by the square. The axis is then right to this, over the gap to the next variance."""

KEPT = 20, 2
"""How many mixes outlive a clear-out: this many, and this many more for each axis. Guesses pile up
to twice that. With more, mixing them costs more than the steps that they save."""


class Guesses:
    """Directions at right angles to each other, each with its weighted sum of the points."""

    def __init__(self, size: int, count: int) -> None:
        self.count, self.kept = count, KEPT[0] + KEPT[1] * count
        self.max_steps = 2 * size // count  # By then, finding every axis would have been quicker.
        self.directions, self.sums = np.empty((0, size)), np.empty((0, size))

    def start_over(self) -> Matrix:
        """Forget all the sums, and return the best mixes so far as the first guesses.

        With none so far, each axis gets a random guess. Equal variances need one each.
        """
        if len(self.directions):
            first = self._mixes()[1][: self.kept] @ self.directions
        else:
            shape = self.directions.shape[1], self.count
            first = np.linalg.qr(np.random.default_rng(0).normal(size=shape))[0].T.copy()
        self.directions, self.sums = first[:0], first[:0]
        return first

    def add(self, directions: Matrix, sums: Matrix) -> None:
        """Remember more guesses."""
        self.directions = np.vstack([self.directions, directions])
        self.sums = np.vstack([self.sums, sums])

    def best_mixes(self) -> tuple[Vector, Matrix, Matrix]:
        """Return the variances, directions and sums of the mixes with the most variance."""
        variances, mixes = self._mixes()
        best = mixes[: self.count].copy()
        found = variances[: self.count], best @ self.directions, best @ self.sums
        if len(mixes) >= 2 * self.kept:
            kept = mixes[: self.kept].copy()
            self.directions, self.sums = kept @ self.directions, kept @ self.sums
        return found

    def new_directions(self, leans: Matrix, variances: Vector, rounding: float) -> Matrix:
        """Turn the leans that still matter into directions at right angles to all those tried."""
        noise = np.sqrt(leans.shape[1]) * rounding * variances[0]
        fresh = leans[np.linalg.norm(leans, axis=1) > SETTLED * variances + noise]
        for _ in range(2):  # The second time removes what rounding left of the first.
            fresh = np.linalg.qr((fresh - fresh @ self.directions.T @ self.directions).T)[0].T
        return np.ascontiguousarray(fresh)

    def _mixes(self) -> tuple[Vector, Matrix]:
        """This is PCA again, of the points' positions along the few guesses."""
        variances, mixes = np.linalg.eigh(self.sums @ self.directions.T)
        return np.maximum(variances[::-1], 0), mixes.T[::-1]
