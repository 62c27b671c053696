"""Tell a change in a series from the slow wandering of a steady one.

A steady series is taken to be noise, perhaps plus a part that forgets its past at some rate. A
step or a trend counts only if it explains the series far better than any such mix does. The
comparison is made on the series' slowest waves, whose heights are close to independent.
"""

from functools import lru_cache
from math import erfc, exp, log, pi, sqrt
from typing import NamedTuple

import numpy as np

from mlbook.arrays import Matrix, Vector

MAX_POINTS = 1000
"""A longer series is averaged in runs, which also lets a steady one be slower."""
EDGE = 0.1
MIN_CHANGE = 0.15
"""In a large table even a trifle is beyond chance. The mean must move by this many SD."""
MIN_WAVES, MAX_WAVES = 4, 60
MEMORIES = (0.4, 0.7, 0.85, 0.92, 0.95, 0.975)
"""The autocorrelations that the slow part of a steady series may have."""
SLOW_SHARES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95, 1.0)
SLOW = 0.15
"""A memory shows if, step aside, rows a sixth of its length apart correlate more than this."""
SLOW_COST = 8
"""A memory that does not show must improve the fit by this much to be believed."""
SLOW_DISCOUNT = 1.25
"""In simulations, slow steady series overstate the evidence by about this factor."""


class Change(NamedTuple):
    """Where a series changed most, and the chance of so clear a change in a steady one."""

    p_value: float
    start: int
    rose: bool


def find_change(series: Vector, allowed: float) -> Change | None:
    """Return a step or trend whose chance is below `allowed`, if the series has one."""
    run = -(-len(series) // MAX_POINTS)
    first = len(series) % run
    points = series[first:].reshape(-1, run).mean(axis=1)
    total, spread = len(points), points.std()
    if total < 10 or spread <= 1e-9 * np.abs(points).max():
        return None
    points = (points - points.mean()) / spread
    before = np.arange(round(EDGE * total), round((1 - EDGE) * total) + 1)
    sizes = before * (total - before) / total
    steps = -points.cumsum()[before - 1] / sizes
    best = int(np.argmax(steps**2 * sizes))
    is_trifle = abs(steps[best]) * spread < MIN_CHANGE * series.std()
    if is_trifle or _chance(steps[best] ** 2 * sizes[best]) >= allowed:
        return None  # Not even independent rows would make this a change.
    # A series that seldom moves holds few facts, and each of its jumps would pass for a step.
    count = int(np.clip(np.count_nonzero(np.diff(series)) // 4, MIN_WAVES, MAX_WAVES))
    chance = _chance(_evidence(points, int(before[best]), min(count, total - 1)))
    start = first + run * int(before[best])
    return Change(chance, start, bool(steps[best] > 0)) if chance < allowed else None


def _evidence(points: Vector, start: int, count: int) -> float:
    """Return twice the log likelihood ratio of a step at `start`, or a trend, to steadiness."""
    waves, variances = (it[:count] for it in _waves(len(points)))
    clock = np.arange(len(points))
    heights, shapes = waves @ points, waves @ np.column_stack([clock >= start, clock])
    weights = 1 / variances.T  # (mixes, waves)
    swings = np.concatenate([part - part.mean() for part in np.split(points, [start])])
    lags = [max(1, round(1 / (1 - memory) / 6)) for memory in MEMORIES]
    is_shown = np.array([swings[lag:] @ swings[:-lag] > SLOW * (swings @ swings) for lag in lags])
    costs = np.log(variances).sum(axis=0)
    costs[1:] += SLOW_COST * (~is_shown).repeat(len(SLOW_SHARES))
    whole = weights @ heights**2
    explained = ((weights * heights) @ shapes) ** 2 / (weights @ shapes**2)
    steady = count * np.log(whole) + costs
    changed = count * np.log(np.maximum(whole - explained.max(axis=1), 1e-12)) + costs
    evidence = float(steady.min() - changed.min())
    return evidence / SLOW_DISCOUNT if is_shown.any() or changed.argmin() else evidence


@lru_cache(maxsize=2)
def _waves(total: int) -> tuple[Matrix, Matrix]:
    """Return the slowest cosines, and each one's variance under pure noise and under each mix."""
    speeds = pi * np.arange(1, MAX_WAVES + 1) / total
    mixes = [
        1 - share + share * (1 - memory**2) / (1 - 2 * memory * np.cos(speeds) + memory**2)
        for memory in MEMORIES
        for share in SLOW_SHARES
    ]
    waves = np.cos(np.outer(speeds, np.arange(total) + 0.5))
    return waves, np.column_stack([np.ones(MAX_WAVES), *mixes])


def _chance(evidence: float) -> float:
    """Return the chance that the clearest of all the steps in noise gives this much evidence."""
    z = sqrt(max(evidence, 1))
    return erfc(z / sqrt(2)) + 2 * log(1 / EDGE - 1) * z * exp(-z * z / 2) / sqrt(2 * pi)
