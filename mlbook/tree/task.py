"""Turn a model's settings and examples into what `grow` takes. Trees and forests share this."""

from collections.abc import Sequence
from math import ceil, inf, isqrt
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from mlbook.arrays import Indices, Labels, Matrix, Vector
from mlbook.numerics.units import power_of_two
from mlbook.tree.fast.columns import rank_table
from mlbook.tree.fast.counting import Classes
from mlbook.tree.fast.dividing import Target
from mlbook.tree.fast.piles import Piles, Seeds
from mlbook.tree.fast.reach import WithinReach
from mlbook.tree.fast.summing import Numbers
from mlbook.tree.growth import Rules, grow
from mlbook.tree.nodes import Tree
from mlbook.tree.pruning import best_first
from mlbook.validation import ClassWeight, check_choice, check_integer, check_number, row_weights

MaxFeatures: TypeAlias = int | float | str | None


class Labeled(NamedTuple):
    """The classes, each row's class number, and what the classes weigh inside a tree."""

    classes: Labels
    labels: Indices
    class_weight: ClassWeight = None


class Task:
    """Checked examples and settings, from which any number of trees can be grown.

    Args:
        model: A tree or a forest, whose settings are read.
        rows: The checked features.
        y: The checked classes, or numbers.

    Attributes:
        classes: The sorted labels, or None for regression.
        unit: What the numbers were divided by, so that their squares fit in a float.
    """

    def __init__(self, model: Any, rows: Matrix, y: Labeled | Vector) -> None:
        self.rows, self.y, self.unit = rows, y, 1.0
        self.classes = y.classes if isinstance(y, Labeled) else None
        self.max_leaves = model.max_leaf_nodes
        if self.max_leaves is not None:
            self.max_leaves = min(
                check_integer("max_leaf_nodes", self.max_leaves, at_least=2), len(rows) + 1
            )
        self.rules = read_rules(model, *rows.shape)
        self.target: Target
        if isinstance(y, Labeled):
            check_choice("criterion", model.criterion, ["entropy", "gini", "log_loss"])
            self.target = Classes(y.labels, len(y.classes), model.criterion)
        else:
            check_choice("criterion", model.criterion, ["squared_error"])
            self.unit = float(power_of_two(np.abs(y).max()))
            self.target = Numbers(y / self.unit)
        self.table = rank_table(rows)

    def grow(self, samples: Sequence[Indices], seeds: Seeds | None) -> list[Tree]:
        """Grow a tree on each sample, which says how many copies of each row it has."""
        roots = self._roots(np.array(samples), seeds)
        if self.max_leaves is None:
            return grow(roots, self.table, self.target, self.rules)
        # A pile's question doesn't depend on when it is asked, so grow first and choose after.
        target = WithinReach(self.target, len(roots), limit=self.max_leaves - 1)
        trees = grow(roots, self.table, target, self.rules)
        return [best_first(tree, self.max_leaves) for tree in trees]

    def _roots(self, copies: Indices, seeds: Seeds | None) -> Piles:
        class_weights = None
        if isinstance(self.y, Labeled) and self.y.class_weight is not None:
            class_weights = np.array([weigh_classes(self.y, sample) for sample in copies])
            copies = copies * (class_weights > 0)[:, self.y.labels]
        cells = (copies > 0).ravel().nonzero()[0]
        edges = cells.searchsorted(np.arange(len(copies) + 1) * len(self.rows))
        sizes = edges[1:] - edges[:-1]
        rows = cells - np.arange(0, copies.size, len(self.rows)).repeat(sizes)
        tags = self.target.tag(rows, copies.take(cells) if copies.max() > 1 else None)
        return Piles(rows, tags, sizes, seeds, class_weights)


def read_rules(model: Any, n_rows: int, n_features: int) -> Rules:
    """Check the settings that say when to stop, and turn fractions into counts."""
    depth = inf if model.max_depth is None else check_integer("max_depth", model.max_depth)
    if model.max_leaf_nodes is not None:
        depth = min(depth, model.max_leaf_nodes - 1)
    leaf = count_rows("min_samples_leaf", model.min_samples_leaf, n_rows, at_least=1)
    split = count_rows("min_samples_split", model.min_samples_split, n_rows, at_least=2)
    return Rules(depth, max(split, 2 * leaf), leaf, count_features(model.max_features, n_features))


def count_rows(name: str, setting: Any, n_rows: int, at_least: int) -> int:
    """Return the number of rows that a count or a fraction of the table stands for."""
    if isinstance(setting, Real) and not isinstance(setting, Integral):
        # A leaf with all of the rows is no leaf, so only a split may ask for the fraction 1.
        top = {"at_most": 1.0} if at_least > 1 else {"below": 1.0}
        return ceil(check_number(f"{name}, as a fraction,", setting, above=0, **top) * n_rows)
    return min(check_integer(name, setting, at_least=at_least), n_rows + 1)


def weigh_classes(y: Labeled, sample: Indices) -> Vector:
    """Return what one row of each class weighs in a sample."""
    copies = np.bincount(y.labels, sample, len(y.classes))
    totals: Any = row_weights(y.classes, np.arange(len(copies)), y.class_weight, copies)
    return totals / np.maximum(copies, 1)


def count_features(max_features: MaxFeatures, n_features: int) -> int:
    """Return how many features each node may choose from."""
    if max_features is None:
        return n_features
    if isinstance(max_features, str):
        check_choice("max_features", max_features, ["sqrt", "log2"])
        return isqrt(n_features) if max_features == "sqrt" else max(1, n_features.bit_length() - 1)
    if isinstance(max_features, Integral):
        return min(check_integer("max_features", max_features), n_features)
    return max(1, int(check_number("max_features", max_features, above=0, at_most=1) * n_features))


def draw_seeds(rng: "np.random.Generator", count: int) -> Seeds:
    """Return a seed for the root of each tree."""
    return rng.integers(2**64, size=count, dtype=np.uint64)
