"""Lay trees out for reading, and keep track of many rows on their way down many trees."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mlbook.arrays import Indices, Matrix
from mlbook.numerics.blocks import blocks
from mlbook.tree.fast.shortcuts import LINE, Shortcut, Tops, Trunks
from mlbook.tree.nodes import Tree

JOURNEYS = 2**18
"""How many pairs of a row and a tree travel together. With fewer, stragglers cost more calls."""

ROWS = 2**10
"""The fewest rows that travel together, however wide: with fewer, the calls cost the most."""

FEW = 32
"""With fewer journeys than this, a plain loop finishes them sooner than NumPy would."""

STEPS = 4
"""Levels between counts of who has arrived, since a count costs a part of a level."""

STILL_GOING = 0.75
"""Setting arrivals aside costs about a level, which pays once the rest are below this share."""

CALLS = 150
"""The calls that set arrivals aside take as long as this many more of them would save."""

LOPSIDED = 40
"""A tree this deep tends to have a trunk that repays the copying of its columns."""

FEWEST_ROWS = 256
"""With fewer rows, the calls of a shortcut cost more than the steps that they save."""

FEWEST_TREES = 4
"""The tops of fewer trees than this don't repay the copying of their columns."""

WIDE = 16
"""With more classes than this, a copy of the leaves' values would outweigh all the rest."""


class Signposts:
    """Trees laid end to end, and renumbered so that a "no" child follows its sibling.

    A leaf points to itself and has an infinite threshold, so a row that arrives there stays.
    """

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.trees, self.depths = trees, [tree.max_depth for tree in trees]
        edges = np.cumsum([0, *(tree.node_count for tree in trees)])
        self.roots, self.threshold = edges[:-1], np.empty(edges[-1])
        self.feature, self.if_yes, self.number_in_tree = np.zeros((3, edges[-1]), dtype=np.intp)
        for tree, root, end in zip(trees, edges, edges[1:], strict=False):
            asks, order = ~tree.is_leaf, self.number_in_tree[root:end]
            order[1::2], order[2::2] = tree.children_left[asks], tree.children_right[asks]
            first_child = (2 * asks.cumsum() - 1).take(order)
            asks = asks.take(order)
            self.feature[root:end] = tree.feature.take(order) * asks
            self.threshold[root:end] = np.where(asks, tree.threshold.take(order), np.inf)
            self.if_yes[root:end] = root + np.where(asks, first_child, np.arange(len(order)))
        self.asks = self.threshold < np.inf
        # Until a level past the training rows' mean depth, too few have arrived to be counted.
        self.usual_depth = int(
            trees[0].n_node_samples.sum(dtype=float) / trees[0].n_node_samples[0]
        )
        self.has_trunks = sum(self.depths) >= LOPSIDED * len(trees)
        # These views give Python's own numbers, which a plain loop reads fastest.
        self.plain: tuple[Any, ...] = self.feature.data, self.threshold.data, self.if_yes.data
        # Values are added up this much smaller, which is exact, so that no sum can overflow.
        self.shrink = 0.5 ** (len(trees) - 1).bit_length()

    def divide(self, X: Matrix) -> list[Matrix]:
        """Cut the rows into blocks that stay in the cache while tree after tree reads them."""
        # A block also has to fetch each tree, so it takes as many rows as a tree has nodes. And
        # a few trees need more rows to fill their calls, up to a quarter of `JOURNEYS` for one.
        nodes_each = min(len(self.feature) // len(self.trees), JOURNEYS // 4)
        at_least = max(ROWS, nodes_each, JOURNEYS // (3 + len(self.trees)))
        if self.has_trunks:
            at_least = max(at_least, LINE)
        return (
            [X]
            if len(X) <= at_least
            else [X[rows] for rows in blocks(len(X), X.shape[1], at_least)]
        )

    def journeys(self, X: Matrix) -> Iterator["Journeys"]:
        """Start every row at every root, or where it leaves the trunk, a few trees at a time."""
        X, step = np.ascontiguousarray(X), max(1, JOURNEYS // len(X))
        shortcut = self._shortcut if len(X) >= FEWEST_ROWS else None
        columns = X if shortcut is None else shortcut.columns(X)
        ahead = self.usual_depth
        if shortcut is not None:  # Rows leave a trunk at any depth, and may soon arrive.
            ahead = 0 if self.has_trunks else ahead - shortcut.levels
        for first in range(0, len(self.trees), step):
            group = range(first, min(first + step, len(self.trees)))
            depth = max(self.depths[first : group.stop])
            if shortcut is None:
                starts = self.roots[first : group.stop].repeat(len(X))
            else:
                starts = shortcut.exits(columns, group).ravel()
                depth = max(depth - shortcut.levels, 0)
            yield Journeys(self, starts, depth, max(ahead, STEPS), X)

    def mean_value(self, groups: Iterable[Indices]) -> Matrix:
        """Average the values in the leaves, which come in groups of shape (trees, rows)."""
        total: Any = 0
        if len(self.trees) == 1 or self.trees[0].value.shape[2] > WIDE:
            leaves = (row for group in groups for row in self.number_in_tree.take(group))
            for tree, found in zip(self.trees, leaves, strict=True):
                total += tree.value[:, 0].take(found, axis=0)
            return total / len(self.trees)
        for group in groups:
            total += self._values.take(group, axis=0).sum(axis=0)
        return total / (len(self.trees) * self.shrink)

    @cached_property
    def _shortcut(self) -> Shortcut | None:
        if self.has_trunks:
            pairs = zip(self.roots, np.split(self.number_in_tree, self.roots[1:]), strict=True)
            return Trunks(self.trees, [root + order.argsort() for root, order in pairs])
        if len(self.trees) >= FEWEST_TREES:
            return Tops(self.roots, self.feature, self.threshold, self.if_yes, max(self.depths))
        return None

    @cached_property
    def _values(self) -> Matrix:
        orders = np.split(self.number_in_tree, self.roots[1:])
        pairs = zip(self.trees, orders, strict=True)
        return np.concatenate(
            [tree.value[:, 0].take(at, axis=0) * self.shrink for tree, at in pairs]
        )


class Journeys:
    """Some rows on their way down some trees.

    Attributes:
        node: Where each pair of a row and a tree that is under way has got to.
        cells: The table, one row after another.
        row_start: Where each pair's row begins in `cells`.
    """

    def __init__(
        self, signs: Signposts, starts: Indices, depth: int, first_stage: int, X: Matrix
    ) -> None:
        self.signs, self.depth, self.level, self.shape = signs, depth, 0, (-1, len(X))
        self.cells, self.first_stage = X.ravel(), first_stage
        self.node = starts
        self.row_start = np.arange(0, X.size, X.shape[1])
        if len(starts) > len(X) and depth > 0:
            self.row_start = np.tile(self.row_start, len(starts) // len(X))
        self.ends: Indices | None = None  # where every journey is, once some are set aside
        self.under_way: Any = slice(None)

    def next_stage(self) -> int:
        """Drop the arrivals if that pays, and return how many more levels to take together."""
        left = self.depth - self.level
        if left > 0 and self.level > 0:
            going = self.signs.asks.take(self.node)
            count = np.count_nonzero(going)
            if count < max(FEW, STILL_GOING * len(going) - CALLS):
                kept = going.nonzero()[0]
                is_first = len(going) == len(self._note_places())
                self.under_way = kept if is_first else self.under_way.take(kept)
                self.node, self.row_start = self.node.take(kept), self.row_start.take(kept)
        if len(self.node) < FEW:
            return 0
        levels = STEPS if self.level else self.first_stage
        if left <= levels + 1:  # A count before the very last level would save nothing.
            levels = left
        self.level += levels
        return levels

    def finish(self, find_leaf: Callable[[Signposts, int, Any], int]) -> Indices:
        """Walk the last few rows down one by one. Return all the leaves, as (trees, rows)."""
        if self.level < self.depth:
            cells, pairs = (
                self.cells.data,
                zip(self.node.tolist(), self.row_start.tolist(), strict=True),
            )
            self.node[:] = [find_leaf(self.signs, node, cells[start:]) for node, start in pairs]
        return self._note_places().reshape(self.shape)

    def _note_places(self) -> Indices:
        if self.ends is None:
            self.ends = self.node
        else:
            self.ends[self.under_way] = self.node
        return self.ends


def most_probable(tree: Tree, leaves: Indices) -> Indices:
    """Return the commonest class in each of the leaves, comparing in as few places as will do."""
    shares = tree.value[:, 0]
    if len(shares) < len(leaves):
        return shares.argmax(axis=1).take(leaves)
    return shares.take(leaves, axis=0).argmax(axis=1)
