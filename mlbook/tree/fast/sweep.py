"""Put the rows of many piles in order of many features, with a single sort."""

from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Indices, Mask, Vector
from mlbook.tree.fast.columns import RankedColumns, UnusualCells, owners_of
from mlbook.tree.fast.piles import Piles
from mlbook.validation import check_limit

TIE = 1e-10
"""Gains that differ by less than this for each row are equal: the rest is rounding."""


class Cargo(NamedTuple):
    """What a target needs to know about some piles, to find the gains in their sweeps."""

    tags: Indices  # a small whole number for each row, which is carried through the sort
    tag_bits: int
    tie: Vector  # for each pile, the difference between two gains that counts as none
    is_steep: bool = False  # whether moving a single row changes a gain by more than that
    n_tallies: int = 0  # how many classes the piles have, all told


class Cuts(NamedTuple):
    """Places in a sweep at which a pile can be cut in two."""

    position: Indices  # of the last cell that the sweep has passed
    pile: Indices


class Sweep:
    """The places at which some piles can be cut, by some features."""

    def __init__(self, table: RankedColumns, piles: Piles, cargo: Cargo) -> None:
        self.table, self.piles, self.cargo = table, piles, cargo

    def questions(self, position: Indices, pile: Indices) -> tuple[Indices, Indices]:
        """Return the feature of each cut, and the highest rank that says yes."""
        raise NotImplementedError

    def highest(self, cuts: Cuts, gains: Vector) -> Vector:
        """Return each pile's highest gain, or minus infinity if it has no cut."""
        top = np.full(len(self.piles), -np.inf)
        np.maximum.at(top, cuts.pile, gains)
        return top


class SortedSweep(Sweep):
    """Cells in sorted order. A segment of them is one pile's rows, in order of one feature.

    Attributes:
        tags: The tag of each cell's row.
        places: Each cell's pile, and in the bits below that its rank.
    """

    def __init__(
        self, table: RankedColumns, piles: Piles, cargo: Cargo, ranks: Indices, owners: Any
    ) -> None:
        """Sort by pile and then by rank. `owners` gives each cell's row, unless lines hold all.

        Pile, rank and tag are packed into the bits of one integer, since NumPy sorts plain
        integers several times faster than it finds the order that would sort them.
        """
        super().__init__(table, piles, cargo)
        tag_bits, rank_bits = cargo.tag_bits, table.rank_bits
        bits = (len(piles) - 1).bit_length() + rank_bits + tag_bits
        check_limit(bits, 63, "bits to sort by", "Fit on a sample of the rows.")
        key_type: type[np.integer[Any]] = np.uint32 if bits <= 32 else np.int64
        pile_keys = np.arange(len(piles), dtype=key_type) << (rank_bits + tag_bits)
        row_keys = pile_keys.repeat(piles.sizes)
        row_keys |= cargo.tags.astype(key_type, copy=False)
        keys: Indices = np.left_shift(ranks, tag_bits, dtype=key_type)
        keys |= row_keys if owners is None else row_keys.take(owners)
        keys.sort()
        self.places = keys >> tag_bits
        keys &= (1 << tag_bits) - 1
        self.tags = keys

    def pile_of(self, places: Indices) -> Indices:
        """Read the pile in each of some places."""
        return (places >> self.table.rank_bits).astype(np.intp, copy=False)

    def rank_of(self, places: Indices) -> Indices:
        """Read the rank in each of some places."""
        return (places & ((1 << self.table.rank_bits) - 1)).astype(np.intp, copy=False)

    def cuts(self, labels: Indices | None = None) -> Cuts:
        """List the cuts. Given each cell's label, some that cannot be best may be left out."""
        raise NotImplementedError

    def passed(self, amounts: Indices, cuts: Cuts) -> Indices:
        """Add up `amounts[tag]` from the start of each cut's segment up to the cut."""
        raise NotImplementedError

    def segments(self) -> Cuts:
        """List the last cell of each segment."""
        raise NotImplementedError


class FullSweep(SortedSweep):
    """One line for each feature, with every row in it. A pile fills the same stretch of each."""

    def __init__(
        self, table: RankedColumns, piles: Piles, cargo: Cargo, features: Any, min_samples_leaf: int
    ) -> None:
        ranks = table.read(piles, features)
        super().__init__(table, piles, cargo, ranks, owners=None)
        self.features = features
        leaves_enough = np.ones(len(piles.rows), dtype=bool)
        leaves_enough[piles.ends - 1] = False
        if min_samples_leaf > 1:
            margin = np.arange(min_samples_leaf - 1)[:, None]
            leaves_enough[piles.starts + margin] = leaves_enough[piles.ends - 2 - margin] = False
        self.is_cut = ends_of_runs(self.places)
        self.is_cut &= leaves_enough

    def cuts(self, labels: Indices | None = None) -> Cuts:
        is_cut = self.is_cut.ravel()
        if labels is not None:
            is_cut = is_cut & ~inside_one_class(is_cut, labels)
        position = is_cut.nonzero()[0]
        return Cuts(position, self.pile_of(self.places.take(position)))

    def running_totals(self, amounts: Indices) -> Indices:
        """Add up `amounts[tag]` along each line, afresh in each pile."""
        steps = amounts.take(self.tags.astype(np.intp, copy=False))
        steps[:, self.piles.starts[1:]] -= self.piles.total(steps[0])[:-1]
        return steps.cumsum(axis=1, out=steps)

    def passed(self, amounts: Indices, cuts: Cuts) -> Indices:
        return self.running_totals(amounts).take(cuts.position)

    def segments(self) -> Cuts:
        line_starts = np.arange(0, self.tags.size, len(self.piles.rows))[:, None]
        pile = np.tile(np.arange(len(self.piles)), len(line_starts))
        return Cuts((line_starts + self.piles.ends - 1).ravel(), pile)

    def questions(self, position: Indices, pile: Indices) -> tuple[Indices, Indices]:
        line = position // len(self.piles.rows)
        feature = self.features[line, pile if self.features.shape[1] > 1 else 0]
        return feature, self.rank_of(self.places.take(position))


class ShortSweep(SortedSweep):
    """A single line with only the unusual cells. A segment is one half of a column in one pile.

    The cells that a sweep has passed are one side of its cut, and the pile's other rows are the
    other side. A gain is the same whichever of the two says yes.
    """

    def __init__(
        self, table: RankedColumns, piles: Piles, cargo: Cargo, features: Any, min_samples_leaf: int
    ) -> None:
        assert table.unusual is not None
        self.unusual: UnusualCells = table.unusual
        if features is None:
            owners, turns = self.unusual.of_rows(piles.rows)
        else:
            owners, cells = self.unusual.among(piles, features, len(table.ranks))
            cells *= table.ranks.shape[1]
            cells += piles.rows.take(owners)
            turns = self.unusual.turn.take(table.ranks.take(cells))
        super().__init__(table, piles, cargo, turns, owners)

        self.min_samples_leaf = min_samples_leaf

    def cuts(self, labels: Indices | None = None) -> Cuts:
        # A run is a stretch of equal values, and the sweep may stop at the end of each.
        is_end = ends_of_runs(self.places)
        ends = is_end.nonzero()[0]
        places = self.places.take(ends)
        # The runs of a segment share their pile, and the turn at which their half begins.
        places -= self.unusual.progress.take(self.rank_of(places))
        last = ends_of_runs(places).nonzero()[0]
        position, pile = ends.take(last), self.pile_of(places.take(last))
        self._segments, segment = Cuts(position, pile), owners_of(last + 1)

        # What comes just before a segment is the end of the segment before.
        self._before, sizes = shifted(position, -1), self.piles.sizes.take(pile)
        if self.min_samples_leaf > 1:
            passed = ends - self._before.take(segment)
            allowed = np.minimum(passed, sizes.take(segment) - passed) >= self.min_samples_leaf
        else:
            allowed = np.ones(len(ends), dtype=bool)
            if labels is not None and self.cargo.is_steep:
                allowed = ~inside_one_class(is_end, labels).take(ends)
            allowed[last] = position - self._before < sizes
        kept = allowed.nonzero()[0]
        self._segment = segment.take(kept)
        return Cuts(ends.take(kept), pile.take(self._segment))

    def passed(self, amounts: Indices, cuts: Cuts) -> Indices:
        # The total may wrap around past 2^63, but differences within a segment are still exact.
        running = np.empty(len(self.tags) + 1, dtype=np.int64)
        np.add.accumulate(amounts.take(self.tags.astype(np.intp, copy=False)), out=running[:-1])
        running[-1] = 0  # This stands before the first segment.
        return running.take(cuts.position) - running.take(self._before).take(self._segment)

    def highest(self, cuts: Cuts, gains: Vector) -> Vector:
        # Here a pile's cuts lie together, and such stretches are searched ten times as fast.
        last = ends_of_runs(cuts.pile).nonzero()[0]
        top = np.full(len(self.piles), -np.inf)
        top[cuts.pile.take(last)] = np.maximum.reduceat(gains, shifted(last + 1))
        return top

    def segments(self) -> Cuts:
        return self._segments

    def questions(self, position: Indices, pile: Indices) -> tuple[Indices, Indices]:
        turn = self.rank_of(self.places.take(position))
        return self.unusual.feature.take(turn), self.unusual.cut.take(turn)


def inside_one_class(is_cut: Mask, labels: Indices) -> Mask:
    """Mark the cuts that part two lone rows of one class. The cut before or after is better."""
    inside = np.zeros(len(is_cut), dtype=bool)
    inside[1:-1] = is_cut[:-2] & is_cut[2:] & (labels[1:-1] == labels[2:])
    return inside


def shifted(values: Indices, first: int = 0) -> Indices:
    """Return for each value the one before it, and `first` for the first."""
    earlier = np.empty_like(values)
    earlier[:1], earlier[1:] = first, values[:-1]
    return earlier


def ends_of_runs(values: Indices) -> Mask:
    """Mark each value that differs from the next in the flattened array, and the last of all."""
    is_end, flat = np.empty(values.size, dtype=bool), values.ravel()
    np.not_equal(flat[:-1], flat[1:], out=is_end[:-1])
    is_end[-1:] = True
    return is_end.reshape(values.shape)
