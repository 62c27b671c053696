"""Find the principal axes: the directions along which a cloud of points varies most."""

import numpy as np

from mlbook.arrays import Matrix, Vector
from mlbook.decomposition.fast.cloud import Cloud
from mlbook.decomposition.fast.guesses import Guesses


def principal_components(cloud: Cloud, wanted: float) -> tuple[Vector, Matrix]:
    """Return the largest variances and their axes: `wanted` many, or that share."""
    covariance = cloud.covariance
    variances, axes = principal_axes(covariance)  # Its eigenvalues and eigenvectors.
    return keep_largest(cloud, variances, axes, wanted)


def guessed_components(cloud: Cloud, wanted: float) -> tuple[Vector, Matrix] | None:
    """Find a few components of many by guessing. Give None if that is slower, or fails."""
    if not cloud.is_large_for(wanted):
        return None
    tried = Guesses(cloud.size, int(wanted))
    if not cloud.has_covariance:  # With half the digits, steps are quick and end near the answer.
        power_iteration(cloud.roughly(), tried)
    found = power_iteration(cloud, tried)
    return keep_largest(cloud, *found, wanted) if found else None


def keep_largest(
    cloud: Cloud, variances: Vector, axes: Matrix, wanted: float
) -> tuple[Vector, Matrix]:
    """Keep the first variances and axes, finding them afresh if rounding has spoiled any."""
    count = cloud.axes_needed(variances, wanted)
    if cloud.has_digits_for(variances[:count]):
        return variances[:count], fix_signs(cloud.in_features(axes[:count]))
    variances, axes = cloud.axes_without_squaring()  # Slower, but it keeps more digits.
    count = cloud.axes_needed(variances, wanted)
    return variances[:count], fix_signs(axes[:count])


def power_iteration(cloud: Cloud, tried: Guesses) -> tuple[Vector, Matrix] | None:
    """Improve guesses at the first axes until they settle. Give None if they don't."""
    guesses = tried.start_over()  # At first these are random.
    for _ in range(tried.max_steps):
        # Add up the points, each weighted by its position along a guess.
        tried.add(guesses, cloud.weighted_sums(guesses))
        # Mix all the guesses so far into the axes with the most variance.
        variances, axes, sums = tried.best_mixes()
        # For a true axis, the sum points along that axis. Any lean is a way to improve.
        leans = sums - variances[:, None] * axes
        guesses = tried.new_directions(leans, variances, cloud.rounding)
        if len(guesses) == 0:
            return variances, axes
    return None


def principal_axes(covariance: Matrix) -> tuple[Vector, Matrix]:
    r"""Return the variances along the principal axes, largest first, and the axes as rows.

    They are the eigenvalues and eigenvectors of the covariance matrix: $C v = \lambda v$.

    Examples:
        >>> variances, axes = principal_axes(np.array([[2.0, 1.0], [1.0, 2.0]]))
        >>> variances, axes[0].round(3)
        (array([3., 1.]), array([0.707, 0.707]))
    """
    variances, axes = np.linalg.eigh(covariance)
    return np.maximum(variances[::-1], 0), fix_signs(axes.T[::-1])


def fix_signs(axes: Matrix) -> Matrix:
    """An axis could point either way, so make its largest entry (the first, in a tie) positive."""
    sizes = np.abs(axes)
    largest = (sizes >= (1 - 1e-9) * sizes.max(axis=1, keepdims=True)).argmax(axis=1)
    return axes * np.sign(axes[np.arange(len(axes)), largest])[:, None] + 0.0
