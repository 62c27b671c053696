"""Measure how often the interval of `audit` holds the fitted model's score on new rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.audit_cases import ROWS, Case, Random, as_classes, linear, series, weighted_sum
from mlbook import datasets

NEW_ROWS = 20_000
Draw = Callable[[Random], tuple[Case, Case]]  # The table to audit, and many new rows like it.


def cut(case: Case, rows: int) -> tuple[Case, Case]:
    everything = np.arange(len(case.y))
    return case.take(everything[:rows]), case.take(everything[rows:])


def plain(rng: Random, rows: int) -> tuple[Case, Case]:
    return cut(linear(rng, rows + NEW_ROWS), rows)


def classes(rng: Random, rows: int, share: float) -> tuple[Case, Case]:
    return cut(as_classes(linear(rng, rows + NEW_ROWS), share), rows)


def lognormal(rng: Random) -> tuple[Case, Case]:
    case = linear(rng, 500 + 5 * NEW_ROWS)
    return cut(replace(case, y=np.exp(case.y / case.y.std())), 500)


def ames(rng: Random) -> tuple[Case, Case]:
    """Audit some of the sales, and take the rest for new ones."""
    table = datasets.load_ames_housing()
    town = Case(np.asarray(table.data), table.target.astype(float), table.feature_names)
    order = rng.permutation(len(town.y))
    return town.take(order[:1000]), town.take(order[1000:])


def grouped(rng: Random, groups: int, has_classes: bool = False) -> tuple[Case, Case]:
    """Give the rows of each group a shared offset in every feature and in the noise."""
    members = np.append(np.arange(groups).repeat(ROWS // groups), groups + np.arange(NEW_ROWS))
    draws = rng.normal(size=(len(members), 5)) + rng.normal(size=(members[-1] + 1, 5))[members]
    case = replace(weighted_sum(draws, rng), groups=members)
    return cut(as_classes(case) if has_classes else case, ROWS)


def slow(rng: Random, memory: float, has_classes: bool = False) -> tuple[Case, Case]:
    """In the long run, the rows of a steady series are like independent draws."""
    draws = np.vstack([series(rng, ROWS, 5, memory), rng.normal(size=(NEW_ROWS, 5))])
    case = replace(weighted_sum(draws, rng), ordered=True)
    return cut(as_classes(case, 0.5) if has_classes else case, ROWS)


TASKS: dict[str, Draw] = {
    "R², 600 rows": partial(plain, rows=ROWS),
    "R², 60 rows": partial(plain, rows=60),
    "R², Ames, 1,000 rows": ames,
    "R², lognormal target": lognormal,
    "R², 6 groups": partial(grouped, groups=6),
    "R², 30 groups": partial(grouped, groups=30),
    "R², series, 0.9": partial(slow, memory=0.9),
    "R², series, 0.97": partial(slow, memory=0.97),
    "Accuracy, 600 rows": partial(classes, rows=ROWS, share=0.35),
    "Accuracy, 60 rows": partial(classes, rows=60, share=0.35),
    "Accuracy, 2% positive": partial(classes, rows=ROWS, share=0.02),
    "Accuracy, 6 groups": partial(grouped, groups=6, has_classes=True),
    "Accuracy, series, 0.97": partial(slow, memory=0.97, has_classes=True),
}


def coverage(draw: Draw, seeds: range) -> tuple[float, float, float]:
    """Return the share covered, the median width, and the least fixed width that covers 95%."""
    results = []
    for seed in seeds:
        audited, new = draw(np.random.default_rng(seed))
        truth = audited.model().fit(audited.X, audited.y).score(new.X, new.y)
        results.append((*audited.audit().score, truth))
    estimate, low, high, true = np.transpose(results)
    needed = np.ptp(np.quantile(true - estimate, [0.025, 0.975]))
    return float(np.mean((low <= true) & (true <= high))), float(np.median(high - low)), needed
