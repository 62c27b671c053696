"""Replace each value by its rank in its column: order is all that a tree needs."""

from typing import NamedTuple

import numpy as np

from mlbook.arrays import Indices, Mask, Matrix, Vector
from mlbook.numerics.blocks import blocks
from mlbook.tree.fast.bits import Sets, as_members, as_sets, list_members, sets_of
from mlbook.tree.fast.piles import Piles

SAMPLE = 63
"""How many rows are read to guess each column's usual value. A poor guess costs only time."""

MOST_UNUSUAL = 0.5
"""An unusual cell costs about twice a plain one, so skipping the rest pays below this share."""


class UnusualCells(NamedTuple):
    """The cells that differ from their column's usual value, such as the ones among zeros.

    A sweep meets the values below the usual one going up, and those above it going down. So it
    can stop short of the usual value from both sides. A cell's turn is its place in that order.
    """

    features: Sets  # for each row, the features in which it is unusual
    many_valued: Sets  # one set: the features with more than one unusual value
    by_row: Indices  # the turns of the first row's unusual cells, then of the second's, and so on
    counts: Indices  # how many each row has
    ends: Indices  # where each row ends in `by_row`
    turn: Indices  # for each rank
    feature: Indices  # for each turn
    progress: Indices  # for each turn: how many come before it on its side of the usual value
    cut: Indices  # for each turn: the highest rank that says yes if the sweep stops there

    def of_rows(self, rows: Indices) -> tuple[Indices, Indices]:
        """List all the cells of these rows: their places in `rows`, and their turns."""
        ends = np.add.accumulate(self.counts.take(rows))
        owners = owners_of(ends)
        cells = (self.ends.take(rows) - ends).take(owners)
        cells += np.arange(len(cells))
        return owners, self.by_row.take(cells)

    def among(self, piles: Piles, features: Indices, n_features: int) -> tuple[Indices, Indices]:
        """List the cells in each pile's features: their places in `piles.rows`, and features."""
        # A very long pile takes a few features at a time, and then most words can be left out.
        first, last = int(features.min()) // 64, int(features.max()) // 64
        sets = self.features[first : last + 1].take(piles.rows, axis=1)
        drawn = sets_of(features, n_features)[first : last + 1]
        sets &= drawn if drawn.shape[1] == 1 else drawn.repeat(piles.sizes, axis=1)
        places, found = list_members(sets)
        return places, found + 64 * first if first else found


class RankedColumns(NamedTuple):
    """A table as small whole numbers, with what is needed to turn them back into values."""

    ranks: Indices  # (features, rows), unsigned: in a column, a larger value has a larger rank
    values: Vector  # the sorted distinct values of each column, end to end
    starts: Indices  # what to add to a column's ranks, to find them in `values`
    most_values: int  # the number of ranks that any column can have
    unusual: UnusualCells | None = None

    @property
    def rank_bits(self) -> int:
        """The bits that a rank takes."""
        return (self.most_values - 1).bit_length()

    @property
    def share_sorted(self) -> float:
        """The share of the cells that a sweep has to sort."""
        return 1.0 if self.unusual is None else len(self.unusual.by_row) / self.ranks.size

    def read(self, piles: Piles, features: Indices) -> Indices:
        """Return each row's ranks in its pile's features, as (features, rows)."""
        starts = features * self.ranks.shape[1]
        if features.shape[1] == 1:
            return self.ranks.take(starts + piles.rows)
        cells = starts.repeat(piles.sizes, axis=1)
        cells += piles.rows
        return self.ranks.take(cells)

    def ask(self, piles: Piles, feature: Indices, cut: Indices) -> tuple[Vector, Mask]:
        """Ask each pile's rows whether their rank in its feature is at most its cut.

        Return the thresholds, midway between the two sides' nearest values, and the answers.
        """
        cells = (feature * self.ranks.shape[1]).repeat(piles.sizes)
        cells += piles.rows
        first_no = (cut + 1).astype(self.ranks.dtype)
        ranks, bounds = self.ranks.take(cells), first_no.repeat(piles.sizes)
        # Unsigned numbers wrap around, so the last yes is the furthest beyond the first no.
        beyond = ranks - bounds
        low = first_no + np.maximum.reduceat(beyond, piles.starts)
        high = first_no + np.minimum.reduceat(beyond, piles.starts)
        start = self.starts.take(feature)
        threshold = midpoint(self.values[start + low], self.values[start + high])
        return threshold, ranks < bounds

    def varies(self, piles: Piles) -> Mask:
        """Tell, as (piles, features), whether a feature has more than one value in a pile."""
        ranks = self.ranks.T[piles.rows]
        sets = as_sets(ranks != ranks.take(piles.starts, axis=0).repeat(piles.sizes, axis=0))
        return as_members(np.bitwise_or.reduceat(sets, piles.starts, axis=1), len(self.ranks))

    def may_vary(self, piles: Piles) -> Mask:
        """The same for far less, but also true where all the rows share one of many values."""
        assert self.unusual is not None
        sets = self.unusual.features.take(piles.rows, axis=1)
        in_some = np.bitwise_or.reduceat(sets, piles.starts, axis=1)
        in_all = np.bitwise_and.reduceat(sets, piles.starts, axis=1)
        return as_members(in_some & (~in_all | self.unusual.many_valued), len(self.ranks))


def rank_table(X: Matrix) -> RankedColumns:
    """Rank the columns in the way that suits them."""
    sample = np.sort(X[:: 1 + len(X) // SAMPLE], axis=0)
    usual = sample[len(sample) // 2]  # A value that fills over half of a column is its median.
    if np.count_nonzero(sample != usual) < MOST_UNUSUAL * sample.size:
        return rank_unusual_cells(X, usual)
    return rank_columns(X)


def rank_columns(X: Matrix) -> RankedColumns:
    """Sort each column once. Its ranks count up from 0, and equal values get equal ranks."""
    n_rows, n_features = X.shape
    ranks = np.empty((n_features, n_rows), dtype=np.uint32)
    values, counts = [], []
    for lines in blocks(n_features, n_rows):
        order, ordered = sort_lines(np.ascontiguousarray(X.T[lines]))
        is_new = np.ones(ordered.shape, dtype=bool)
        is_new[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
        seen = is_new.cumsum(axis=1, dtype=np.uint32)
        ranks[lines].ravel()[order] = seen - 1
        values.append(ordered.compress(is_new.ravel()))
        counts.append(seen[:, -1].astype(np.intp))
    distinct = np.concatenate(counts)
    most = int(distinct.max())
    compact = ranks.astype(np.min_scalar_type(most - 1), copy=False)
    return RankedColumns(compact, np.concatenate(values), distinct.cumsum() - distinct, most)


def rank_unusual_cells(X: Matrix, usual: Vector) -> RankedColumns:
    """Sort only the unusual cells, and one usual value for each column.

    The ranks run on from one column to the next, so a rank also tells its feature.
    """
    n_rows, n_features = X.shape
    differs = np.not_equal(X, usual, order="C")
    cells = differs.ravel().nonzero()[0]
    rows = cells // n_features
    features = np.concatenate([cells - rows * n_features, np.arange(n_features)])
    entries = np.concatenate([X.take(cells), usual])
    order = sort_lines(entries[None])[0][0]
    by_feature = features.astype(np.min_scalar_type(n_features)).take(order).argsort(kind="stable")
    order = order.take(by_feature)
    entries, owners = entries.take(order), features.take(order)
    is_new = np.ones(len(order), dtype=bool)
    is_new[1:] = (entries[1:] != entries[:-1]) | (owners[1:] != owners[:-1])
    values, feature = entries.compress(is_new), owners.compress(is_new)
    rank_type, rank = np.min_scalar_type(len(values)), np.arange(len(values))
    found = np.empty(len(order), dtype=np.intp)
    found[order] = is_new.cumsum() - 1
    found, usual_rank = found[: len(rows)], found[len(rows) :]

    ranks = usual_rank.astype(rank_type).repeat(n_rows)
    ranks[features[: len(rows)] * n_rows + rows] = found

    # Reversing the upper half of a column is its own undoing: it also takes turns to ranks.
    is_above = rank > usual_rank.take(feature)
    n_values = np.bincount(feature)
    turn = np.where(is_above, (usual_rank + n_values.cumsum()).take(feature) - rank, rank)
    first_of_half = np.where(
        is_above, usual_rank.take(feature) + 1, (n_values.cumsum() - n_values).take(feature)
    )
    counts = np.bincount(rows, minlength=n_rows)
    unusual = UnusualCells(
        features=as_sets(differs),
        many_valued=as_sets(n_values[None] > 2),
        by_row=turn.take(found).astype(rank_type),
        counts=counts,
        ends=counts.cumsum(),
        turn=turn.astype(rank_type),
        feature=feature,
        progress=(rank - first_of_half).astype(rank_type),
        cut=turn - is_above,
    )
    starts = np.zeros(n_features, dtype=np.intp)
    return RankedColumns(ranks.reshape(n_features, n_rows), values, starts, len(values), unusual)


def sort_lines(lines: Matrix) -> tuple[Indices, Matrix]:
    """Return the flat positions that sort each line, and the sorted lines.

    Sorting integers is many times faster than `argsort`, so each value's position rides in place
    of its last binary digits. The rare values that differ only in those are put right afterward.
    """
    digits = lines.view(np.int64)
    keys = digits ^ ((digits >> 63) & (2**63 - 1))  # Read as integers, negatives run backward.
    position_mask = (1 << (lines.shape[1] - 1).bit_length()) - 1
    keys &= ~position_mask
    keys |= np.arange(lines.shape[1])
    keys.sort(axis=1)
    order = (keys & position_mask).astype(np.intp, copy=False)
    order += np.arange(len(lines))[:, None] * lines.shape[1]
    ordered = lines.take(order)
    for line in np.flatnonzero((ordered[:, 1:] < ordered[:, :-1]).any(axis=1)):
        mended = ordered[line].argsort(kind="stable")  # Quick on what is nearly sorted.
        order[line], ordered[line] = order[line, mended], ordered[line, mended]
    return order, ordered


def owners_of(ends: Indices) -> Indices:
    """Say which stretch each place is in, given where they end. For short ones it beats `repeat`.

    Examples:
        >>> owners_of(np.array([2, 2, 5])).tolist()
        [0, 0, 2, 2, 2]
    """
    steps = np.bincount(ends)[:-1]
    return np.add.accumulate(steps, out=steps)


def midpoint(low: Vector, high: Vector) -> Vector:
    """Return a threshold with `low <= threshold < high`, halfway where a float exists there."""
    middle = low / 2 + high / 2  # Adding first could overflow.
    return np.where((low <= middle) & (middle < high), middle, low)
