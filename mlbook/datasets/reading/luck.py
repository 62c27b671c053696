"""Estimate the chance that an ordinary row equals the sum of other rows."""

import numpy as np

from mlbook.arrays import Matrix, Vector


def chance_of_sums(parts: Matrix, row: Vector, steps: Vector) -> float:
    """Estimate how likely an ordinary row is to match the sums of the parts as well as this one."""
    chances, doubt = set(), 1.0
    for values, total, step in zip(parts.T, row, steps, strict=True):
        values = values[~np.isnan(values)]
        if np.isnan(total) or not values.any():
            continue
        miss, terms = abs(values.sum() - total), int(np.count_nonzero(values))
        if total and miss <= slack(step, terms, total):
            # It is rare to be as large as many rows together, and then to hit their sum exactly.
            grain = max(_grain(values, step), 3 * miss)
            size = np.abs(values).max()
            if abs(total) > size:
                chance = min(grain / abs(total), 1) / terms**2
            else:  # Gains and losses cancel, so their sum looks like any other row.
                chance = np.clip(grain / size, 1e-4, 1)
            # A copy of one row proves nothing, and a multiple of another column nothing new.
            chances.add(float(f"{chance:.6g}") if terms > 1 else 1.0)
        else:  # A total's row may hold an average or a year, but hardly a value beyond the rest.
            doubt *= 3 if values.min() <= total <= values.max() else 30
    return float(np.prod(list(chances))) * doubt if chances else np.inf


def last_digit(column: Vector) -> float:
    """Return the place of the last digit, such as 0.01 for amounts in cents."""
    sample = column[:: len(column) // 1000 + 1]
    sample = sample[~np.isnan(sample)]
    return 10.0 ** -next((n for n in range(9) if (np.round(sample, n) == sample).all()), 9)


def _grain(values: Vector, step: float) -> float:
    """Return the largest number of which all values are multiples. Round ones add up more often."""
    multiples = np.round(np.clip(values, -1e18 * step, 1e18 * step) / step).astype(np.int64)
    return step * max(int(np.gcd.reduce(multiples)), 1)


def slack(step: float, terms: int, total: float) -> float:
    """Return how far a total may be off because its parts were rounded."""
    return (step < 1) * step * np.sqrt(terms) + 1e-12 * abs(total)
