"""Tables with no fault in them, for measuring `audit`. Every seed draws a new one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from mlbook import datasets
from mlbook.arrays import Indices, Labels, Matrix, Vector
from mlbook.audit import Report, audit
from mlbook.impute import SimpleImputer
from mlbook.linear_model import Ridge
from mlbook.pipeline import make_pipeline
from mlbook.tree import DecisionTreeClassifier

ROWS = 600
Random: TypeAlias = np.random.Generator


@dataclass(frozen=True)
class Case:
    """A table to audit. A target of floats is a quantity."""

    X: Matrix
    y: Labels
    names: list[str]
    groups: Indices | None = None
    ordered: bool = False

    def take(self, rows: Indices) -> "Case":
        groups = None if self.groups is None else self.groups[rows]
        return replace(self, X=self.X[rows], y=self.y[rows], groups=groups)

    def add(self, **columns: Any) -> "Case":
        X = np.column_stack([self.X, *columns.values()])
        return replace(self, X=X, names=[*self.names, *columns])

    def model(self) -> Any:
        tree = DecisionTreeClassifier(max_depth=3, min_samples_leaf=3)
        return make_pipeline(SimpleImputer(), Ridge() if self.y.dtype.kind == "f" else tree)

    def audit(self) -> Report:
        options: dict[str, Any] = {"groups": self.groups, "ordered": self.ordered}
        return audit(self.model(), self.X, self.y, feature_names=self.names, **options)


def simulated(X: Matrix, y: Labels) -> Case:
    return Case(X, y, [f"x{at}" for at in range(X.shape[1])])


def series(rng: Random, rows: int, columns: int, memory: float) -> Matrix:
    """Draw steady series with a spread of 1, whose autocorrelation is `memory`."""
    draws = rng.normal(size=(rows, columns))
    for row in range(1, rows if memory else 0):
        draws[row] = memory * draws[row - 1] + (1 - memory**2) ** 0.5 * draws[row]
    return draws


def weighted_sum(draws: Matrix, rng: Random) -> Case:
    """Make the last column the noise in a weighted sum of the others."""
    weights = rng.uniform(0.4, 1.2, draws.shape[1] - 1) * rng.choice([-1, 1], draws.shape[1] - 1)
    return simulated(draws[:, :-1], draws @ np.append(weights, 1))


def linear(rng: Random, rows: int = ROWS, columns: int = 4, memory: float = 0.0) -> Case:
    return weighted_sum(series(rng, rows, columns + 1, memory), rng)


def as_classes(case: Case, share: float = 0.35) -> Case:
    """Call the rows with the highest target positive."""
    return replace(case, y=1 * (case.y > np.quantile(case.y, 1 - share)))


def with_gaps(values: Vector, rng: Random, share: float = 0.2) -> Vector:
    return np.where(rng.random(values.shape) < share, np.nan, values)


def patients(rng: Random) -> Case:
    """Make 5 visits each. The target, and the first column, are the same at all of them."""
    groups = np.arange(ROWS) // 5
    case = linear(rng, ROWS // 5).take(groups)
    return replace(case, X=case.X + rng.normal(size=case.X.shape) * [0, 1, 1, 1], groups=groups)


def real(name: str, rng: Random) -> Case:
    """Draw up to 1,000 distinct rows in random order, so that no repeat or shift is left."""
    table = getattr(datasets, f"load_{name}")()
    if name == "bike_sharing":
        table = table.without("casual", "registered")
    y = table.target if table.target_names else table.target.astype(float)
    distinct = list({row.tobytes(): at for at, row in enumerate(table.data)}.values())
    return Case(np.asarray(table.data), y, table.feature_names).take(
        rng.permutation(distinct)[:1000]
    )


def survey(rng: Random) -> Case:
    """Make six related yes-or-no answers, so that most rows repeat by chance."""
    answers = rng.normal(size=(ROWS, 1)) + rng.normal(size=(ROWS, 7)) > 0
    return simulated(answers[:, :6].astype(np.float64), answers[:, 6])


def blobs(rng: Random, features: int) -> Case:
    """Make 2 to 4 clouds so far apart that one honest feature often tells them all apart."""
    clouds = int(rng.integers(2, 5))
    return simulated(*datasets.make_blobs(300, features, centers=clouds, random_state=rng))


def steady(rng: Random, memory: float, rows: int, jitter: float = 0.0) -> Case:
    """Make slow series in time order. Half of the tables have a target of classes."""
    draws = series(rng, rows, 5, memory) + jitter * rng.normal(size=(rows, 5))
    case = replace(weighted_sum(draws, rng), ordered=True)
    return as_classes(case, 0.5) if rng.random() < 0.5 else case


REAL = ["spambase", "credit", "hypothyroid", "breast_cancer", "penguins", "digits"]
REAL += ["ames_housing", "taipei_housing", "bike_sharing"]
HONEST: dict[str, Callable[[Random], Case]] = {
    **{name.replace("_", " ").capitalize(): partial(real, name) for name in REAL},
    **{f"Blobs, {count} features": partial(blobs, features=count) for count in (2, 3, 4, 5)},
    "Yes-or-no survey": survey,
    "A line, 60 rows": partial(linear, rows=60),
    "Steady series, 0.9": partial(steady, memory=0.9, rows=1000),
    "Steady series, 0.97": partial(steady, memory=0.97, rows=1000),
    "The same, 300 rows": partial(steady, memory=0.97, rows=300),
    "The same, with jitter": partial(steady, memory=0.97, rows=1000, jitter=1.0),
}
