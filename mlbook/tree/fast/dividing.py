"""Divide a level's piles and features among sweeps of the kind and size that suit them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Protocol

import numpy as np

from mlbook.arrays import Indices, Mask, Vector
from mlbook.tree.fast.columns import RankedColumns
from mlbook.tree.fast.histogram import Histogram
from mlbook.tree.fast.piles import Contents, Draw, Piles
from mlbook.tree.fast.sweep import Cargo, Cuts, FullSweep, ShortSweep, Sweep

CELLS = 2**17
"""About how many cells are sorted at once: more leave the cache, and fewer need more calls."""

WHOLE_ROWS = 2**20
"""The most unusual cells that are read row by row, all features at once: about 100 MB of work."""

SKIPPING = 1 / 16
"""The share of the time and room of sorting a cell that it takes to see that it is usual."""

BINS = 2
"""Counting beats sorting while a histogram has fewer bins than this for each cell."""


class Target(Protocol):
    """The part of growing a tree that differs between classes and numbers."""

    def tag(self, rows: Indices, copies: Indices | None) -> Indices | None:
        """Return the tags of the roots' rows, given their numbers of copies unless all are 1."""

    def summarize(self, piles: Piles) -> tuple[Contents, Mask]:
        """Describe each pile, and tell whether its targets differ."""

    def cargo(self, piles: Piles) -> Cargo:
        """Prepare what all the sweeps of these piles share."""

    def gains(self, sweep: Sweep) -> tuple[Cuts, Vector]:
        """Return the cuts that could be best, and their gains, on any scale and from any zero."""


def sweeps(
    draw: Draw, table: RankedColumns, target: Target, min_samples_leaf: int
) -> Iterator[Sweep]:
    """Divide the work: small piles go together, and a large one takes a few features at a time."""
    n_features = len(table.ranks)
    drawn = n_features if draw.features is None else len(draw.features)
    cost = min(1, table.share_sorted + (0 if draw.features is None else SKIPPING))
    marks = range(0, len(draw.piles.rows), int(1 + CELLS / (1 + cost * drawn)))
    firsts = draw.piles.starts.searchsorted(marks).tolist() if len(marks) > 1 else [0]
    for first, last in pairwise(sorted({*firsts, len(draw.piles)})):
        piles = draw.piles.keep(slice(first, last))
        cargo, cells = target.cargo(piles), 1 + cost * len(piles.rows)
        if draw.features is not None:
            features = draw.features[:, first:last]
        elif table.unusual is None or cells * drawn > WHOLE_ROWS:
            features = np.arange(drawn)[:, None]
        else:
            yield ShortSweep(table, piles, cargo, None, min_samples_leaf)
            continue
        # A group overshoots by a part of its last pile, which should not cost a second sweep.
        step = int(1 + 1.5 * CELLS / cells)
        for line in range(0, drawn, step):
            yield one_sweep(table, piles, cargo, features[line : line + step], min_samples_leaf)


def one_sweep(
    table: RankedColumns, piles: Piles, cargo: Cargo, features: Indices, min_samples_leaf: int
) -> Sweep:
    """Choose the kind of sweep."""
    if table.unusual is not None:
        return ShortSweep(table, piles, cargo, features, min_samples_leaf)
    # A histogram counts copies, so it can't tell how many rows a leaf has. And it skips no cut,
    # so it chooses the same as a full sweep only where skipped cuts could not tie with the best.
    may_count = min_samples_leaf == 1 and cargo.is_steep
    if may_count and cargo.n_tallies * table.most_values < BINS * len(piles.rows):
        return Histogram(table, piles, cargo, features)
    return FullSweep(table, piles, cargo, features, min_samples_leaf)
