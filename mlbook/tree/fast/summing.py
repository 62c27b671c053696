"""Find the gains of cuts for regression, from running totals of the targets."""

import numpy as np

from mlbook.arrays import Indices, Mask, Vector
from mlbook.tree.fast.piles import Contents, Piles
from mlbook.tree.fast.sweep import TIE, Cargo, Cuts, FullSweep, SortedSweep, Sweep
from mlbook.tree.impurity import squared_error_gain

FULL_SCALE = 2.0**62
"""What `pack` turns a share of 1 into: the largest power of two in a 64-bit integer."""

CROWDED = 0.25
"""Listing a cut takes about four times as long as scoring a cell where it lies."""


class Numbers:
    """A target that is a number. The best cut removes the most squared error."""

    def __init__(self, targets: Vector) -> None:
        self.targets, self.count_bits = targets, len(targets).bit_length()

    def tag(self, rows: Indices, copies: Indices | None) -> Indices | None:
        """Tag each row with its number of copies."""
        return None if copies is None else copies.astype(np.min_scalar_type(-copies.max() - 1))

    def summarize(self, piles: Piles) -> tuple[Contents, Mask]:
        """Return each pile's mean and variance, and whether its targets differ."""
        # Measuring from one of the pile's own targets keeps a large offset from costing digits.
        offsets = self.targets.take(piles.rows)
        origin = offsets.take(piles.starts)
        offsets -= origin.repeat(piles.sizes)
        copies = piles.tags
        count = (piles.sizes if copies is None else piles.total(copies)).astype(np.float64)
        shift = piles.total(offsets if copies is None else offsets * copies) / count
        offsets -= shift.repeat(piles.sizes)
        deviations = offsets if copies is None else offsets * copies
        variance, spread = piles.total(deviations * offsets) / count, piles.total(abs(deviations))

        is_mixed = spread > 0
        deviations /= np.where(is_mixed, spread, 1).repeat(piles.sizes)
        piles.row_notes, piles.notes = pack(deviations, copies, self.count_bits), count
        column = np.zeros(len(count), dtype=np.intp)
        return Contents(
            piles.sizes, count, variance, piles.places, column, origin + shift, 1
        ), is_mixed

    def cargo(self, piles: Piles) -> Cargo:
        """Tag each row with its position, by which its deviation from the mean is looked up."""
        n_rows, count = len(piles.rows), piles.notes
        return Cargo(np.arange(n_rows), (n_rows - 1).bit_length(), TIE * FULL_SCALE**2 / count)

    def gains(self, sweep: Sweep) -> tuple[Cuts, Vector]:
        """Return the squared error that each cut removes, in units that suit its pile."""
        assert isinstance(sweep, SortedSweep)
        piles = sweep.piles
        packed, count = piles.row_notes, piles.notes
        count_mask = (1 << self.count_bits) - 1
        # The count in a total's low bits is below the rounding of its sum, so it may stay there.
        if not (
            isinstance(sweep, FullSweep)
            and np.count_nonzero(sweep.is_cut) > CROWDED * sweep.is_cut.size
        ):
            cuts = sweep.cuts()
            totals = sweep.passed(packed, cuts)
            passed = (totals & count_mask).astype(np.float64)
            return cuts, squared_error_gain(
                totals.astype(np.float64), passed, count.take(cuts.pile)
            )

        # Where many cells end a cut, it is quickest to score them all and list only the best.
        totals = sweep.running_totals(packed)
        passed = ((totals[0] if piles.tags is None else totals) & count_mask).astype(np.float64)
        gains = squared_error_gain(totals.astype(np.float64), passed, count.repeat(piles.sizes))
        gains *= sweep.is_cut
        bar = np.maximum.reduceat(gains.max(axis=0), piles.starts) - sweep.cargo.tie
        sweep.is_cut &= gains >= bar.repeat(piles.sizes)
        cuts = sweep.cuts()
        return cuts, gains.take(cuts.position)


def pack(shares: Vector, counts: Indices | None, count_bits: int) -> Indices:
    """Put each share in the high bits of an integer, and its row's count in the low bits.

    One addition then adds up both, exactly and so in any order. Nothing overflows as long as
    the shares' absolute values sum to at most 1, and the counts' sum fits in `count_bits`.
    """
    packed = np.rint(shares * (FULL_SCALE / 2**count_bits)).astype(np.int64)
    packed <<= count_bits
    packed += 1 if counts is None else counts
    return packed
