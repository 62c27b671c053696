"""Stop growing the branches that a tree with a limited number of leaves could never keep.

A best-first tree takes its questions in order of their reach: the lowest gain on the path from
the root down to and including them. A pile's question can't gain more than the pile's impurity.
So once enough questions are known to reach further than that, the pile can stay a leaf.
"""

import numpy as np

from mlbook.arrays import Mask
from mlbook.tree.fast.dividing import Target
from mlbook.tree.fast.piles import Contents, Piles
from mlbook.tree.fast.sweep import TIE


class WithinReach:
    """A target that calls a pile mixed only if its question could be among the `limit` best."""

    def __init__(self, target: Target, n_trees: int, limit: int) -> None:
        self.target, self.cargo, self.gains, self.limit = target, target.cargo, target.gains, limit
        self.tag = target.tag
        # For each pile of the latest level: its tree, its summed impurity, its parent's reach.
        self.tree, self.mixed, self.reach = np.arange(n_trees), np.zeros(0), np.zeros(0)
        self.bar = np.full(n_trees, -np.inf)
        self.known_tree, self.known_reach = np.arange(0), np.zeros(0)

    def summarize(self, piles: Piles) -> tuple[Contents, Mask]:
        """Describe the next level's piles, and tell which of them are worth a question."""
        contents, is_mixed = self.target.summarize(piles)
        mixed = contents.impurity * contents.weight
        if piles.parents is None:
            self.mixed = self.reach = mixed
            self.rounding = TIE * mixed
            return contents, is_mixed

        gain = self.mixed[piles.parents] - mixed.reshape(2, -1).sum(axis=0)
        tree, reach = self.tree[piles.parents], np.minimum(self.reach[piles.parents], gain)
        self.tree, self.mixed, self.reach = np.tile(tree, 2), mixed, np.tile(reach, 2)

        tree, reach = np.append(self.known_tree, tree), np.append(self.known_reach, reach)
        order = np.lexsort((-reach, tree))
        tree, reach = tree[order], reach[order]
        rank = np.arange(1, len(tree) + 1) - tree.searchsorted(tree)
        self.bar[tree[rank == self.limit]] = reach[rank == self.limit]
        self.known_tree, self.known_reach = tree[rank <= self.limit], reach[rank <= self.limit]
        could_matter = np.minimum(self.reach, mixed) >= (self.bar - self.rounding)[self.tree]
        return contents, is_mixed & could_matter
