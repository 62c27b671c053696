"""Where columns have few values, count the rows at each value in place of sorting them."""

from itertools import pairwise

import numpy as np

from mlbook.arrays import Indices, Mask, Matrix, Vector
from mlbook.tree.fast.columns import RankedColumns
from mlbook.tree.fast.piles import Piles
from mlbook.tree.fast.sweep import Cargo, Cuts, Sweep


class Histogram(Sweep):
    """A sweep over bins, one for each feature and rank. `piles.notes` holds the class counts.

    Each class that a pile has is counted in a line of its own, and deep in a tree those are few.
    The lines come in layers: every pile's first class, then the second of those that have two,
    and so on. Piles with more classes come first, so that each layer adds onto the top lines.

    Attributes:
        order: The pile of each line in the top layer.
        line: The line of each pile and class, if the pile has that class.
        totals: The count in each line, as a column.
    """

    def __init__(self, table: RankedColumns, piles: Piles, cargo: Cargo, features: Indices) -> None:
        super().__init__(table, piles, cargo)
        self.features, counts = features, piles.notes
        has_class = counts > 0
        so_far = has_class.cumsum(axis=1)
        self.order = (-so_far[:, -1]).argsort(kind="stable")
        layer_ends = np.bincount(so_far[has_class]).cumsum()
        self.layers = list(pairwise(layer_ends.tolist()))
        self.line = layer_ends.take(so_far - 1) + self.order.argsort()[:, None]
        self.totals = np.empty((layer_ends[-1], 1), dtype=np.intp)
        self.totals[self.line[has_class], 0] = counts[has_class]

    def count(self, cells: Indices, copies: Indices | None) -> Indices:
        """Count the rows on both sides of every bin's upper edge, as (2, lines, bins).

        `cells` says where each row's pile and class are in `line`.
        """
        n_features, n_ranks = len(self.features), self.table.most_values
        n_bins = n_features * n_ranks
        bins = self.table.read(self.piles, self.features) + np.arange(0, n_bins, n_ranks)[:, None]
        bins += (self.line * n_bins).take(cells)
        both = np.zeros((2, len(self.totals), n_bins), dtype=np.intp)
        steps = both[0].ravel()
        np.add.at(steps, bins.ravel(), 1 if copies is None else np.tile(copies, n_features))
        # One running total serves them all, if each feature's first bin undoes the feature before.
        steps[n_ranks::n_ranks] -= self.totals.repeat(n_features)[:-1]
        np.add.accumulate(steps, out=steps)
        np.subtract(self.totals, both[0], out=both[1])
        return both

    def add_classes(self, lines: Indices) -> Indices:
        """Add up each pile's lines, in place. The result is in the order of the top layer."""
        for start, end in self.layers[1:]:
            lines[:, : end - start] += lines[:, start:end]
        return lines[:, : len(self.order)]

    def best(self, gains: Matrix, is_cut: Mask) -> tuple[Cuts, Vector]:
        """List each pile's best cuts. An empty bin repeats the cut before, and loses the tie."""
        gains[~is_cut] = -np.inf
        bar = gains.max(axis=1) - self.cargo.tie.take(self.order)
        position = ((gains >= bar[:, None]) & is_cut).ravel().nonzero()[0]
        return Cuts(position, self.order.take(position // gains.shape[1])), gains.take(position)

    def questions(self, position: Indices, pile: Indices) -> tuple[Indices, Indices]:
        slot, cut = np.divmod(position, self.table.most_values)
        slot %= len(self.features)
        return self.features[slot, pile if self.features.shape[1] > 1 else 0], cut
