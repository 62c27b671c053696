"""A tree that has just been grown, and still knows which rows are in each of its leaves."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlbook.arrays import Indices, Matrix, Vector
from mlbook.ensemble.fast.cuts import Cut
from mlbook.tree.fast.columns import midpoint
from mlbook.tree.nodes import NO_QUESTION, Nodes, Summary, Tree, assemble
from mlbook.tree.prediction import Router

LANES = 4
"""Additions to one sum must wait for each other, so a leaf's rows take turns at this many sums."""


class Node:
    """A leaf with its rows, until it is split and hands them down.

    The rows are a mask over the whole table, or for a small node their numbers.
    """

    def __init__(self, depth: int, size: int, rows: Any) -> None:
        self.depth, self.size, self.rows = depth, size, rows
        self.question: tuple[int, float, float] = (NO_QUESTION,) * 3
        self.children: tuple[Node, ...] = ()

    def row_numbers(self) -> Indices:
        """Return the rows as numbers, whichever way they are held."""
        return self.rows.nonzero()[0] if self.rows.dtype == bool else self.rows

    def split(self, cut: Cut) -> tuple["Node", "Node"]:
        """Make two children. Return the smaller, then the larger."""
        if cut.left.dtype == bool:
            sides = cut.left, self.rows ^ cut.left
        else:
            sides = cut.left[: cut.n_left], cut.left[cut.n_left :]
        left = Node(self.depth + 1, cut.n_left, sides[0])
        right = Node(self.depth + 1, self.size - cut.n_left, sides[1])
        self.question, self.children = (cut.feature, cut.low, cut.high), (left, right)
        self.rows = None
        return (left, right) if left.size <= right.size else (right, left)


class SmallTree:
    """A regression tree whose leaves' steps may still be changed.

    Attributes:
        residual: Each leaf's total residual. Like any total here, it counts a row by its weight.
        steps: What each leaf predicts. At first that is its mean residual.
    """

    def __init__(self, root: Node, X: Matrix, residuals: Vector, weights: Vector | None) -> None:
        self.X, self.weights = X, weights
        self.outline: list[tuple[int, int, float, float]] = []  # depths and questions
        leaves, waiting = [], [root]
        while waiting:
            node = waiting.pop()
            self.outline.append((node.depth, *node.question))
            waiting += node.children[::-1]
            if not node.children:
                leaves.append(node)
        self.sizes = np.array([leaf.size for leaf in leaves])
        self.has_every_row = root.size == len(X)
        self.lane_of_row = number_lanes(leaves, len(X))
        self.residual, self.squares = self.total(residuals), self.total(residuals**2)
        self.weight = self.sizes if weights is None else self.total(np.ones(len(X)))
        self.steps: Vector = self.residual / self.weight

    def total(self, values: Vector) -> Vector:
        """Add up, for each leaf, the values of its rows."""
        # `np.add.at` would take thirty times as long on values that were once pickled.
        weighted = values if self.weights is None else values * self.weights
        sums = np.bincount(self.lane_of_row, weighted, (1 + len(self.sizes)) * LANES)
        return np.add.reduce(sums.reshape(-1, LANES)[1:], axis=1)

    def predictions(self) -> Vector:
        """Return the step of each training row's leaf."""
        if not self.has_every_row:  # Rows that it was not grown on must find their leaves.
            return self.predict(self.X)
        return np.concatenate([[0], self.steps]).repeat(LANES).take(self.lane_of_row)

    def predict(self, X: Matrix) -> Vector:
        """Return the step of the leaf that each of any rows ends in."""
        return Router(finish([self])).mean(X)[:, 0]

    def forget_rows(self) -> None:
        """Free the leaf of each row, which only `total` and `predictions` need."""
        del self.lane_of_row


def number_lanes(leaves: list[Node], n_rows: int) -> Indices:
    """Return the lane of each row. Each leaf has `LANES`, after those for rows that are in none."""
    kind = np.min_scalar_type((len(leaves) + 1) * LANES)
    turns = bytearray(np.arange(LANES, dtype=kind).data) * (n_rows // LANES + 1)
    numbers = np.frombuffer(turns, kind, n_rows)  # Many times quicker than `np.tile`.
    for number, leaf in enumerate(leaves, start=1):
        if leaf.rows.dtype == bool:  # Arithmetic on a mask is far quicker than indexing by it.
            numbers += leaf.rows.view(np.uint8) * kind.type(number * LANES)
        else:
            numbers[leaf.rows] += number * LANES
    return numbers.astype(np.intp)


def finish(trees: Sequence[SmallTree]) -> list[Tree]:
    """Return the same trees as `Tree`s. Making them all at once takes few NumPy calls."""
    depth, feature, low, high = np.array([node for tree in trees for node in tree.outline]).T
    is_leaf = feature == NO_QUESTION
    sums = np.zeros((4, len(depth)))
    sums[:, is_leaf] = np.hstack([(t.sizes, t.weight, t.residual, t.squares) for t in trees])
    # In reading order, the nodes of one level are the children of the level above, two by two.
    for level in range(int(depth.max()), 0, -1):
        children = sums[:, depth == level]
        sums[:, (depth == level - 1) & ~is_leaf] = children[:, ::2] + children[:, 1::2]
    size, weight, residual, squares = sums
    value = residual / weight
    variance = np.maximum(squares / weight - value**2, 0)
    value[is_leaf] = np.concatenate([tree.steps for tree in trees])
    summary = Summary(size.astype(np.intp), weight, value[:, None], variance)
    threshold = midpoint(low, high)
    return assemble(Nodes(depth.astype(np.intp), feature.astype(np.intp), threshold, summary))
