"""Draw the features that each pile may choose from.

A pile's seed gives every feature a random ticket. The lowest tickets are drawn first, and win ties.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from mlbook.arrays import Indices, Mask
from mlbook.numerics.blocks import blocks
from mlbook.tree.fast.columns import RankedColumns
from mlbook.tree.fast.piles import Draw, Piles, Seeds

NARROW = 2**10
"""Up to this many features, 32 bits hold a feature and enough chance. They sort twice as fast."""

NOTHING = Draw(Piles(np.arange(0), None, np.arange(0)))


def draw_features(piles: Piles, table: RankedColumns, count: int) -> Draw:
    """Give each pile the `count` features with its lowest tickets."""
    n_features = len(table.ranks)
    if count == n_features or piles.seeds is None or len(piles) == 0:
        return Draw(piles)
    if table.unusual is not None:  # Here many draws are useless, and it is cheap to see which.
        return next_useful_draw(piles, table, count, tried=None)
    features = np.empty((count, len(piles)), dtype=np.intp)
    for block in blocks(len(piles), n_features):
        features[:, block] = feature_order(piles.seeds[block], n_features, count).T
    return Draw(piles, features, np.full(len(piles), count))


def draw_again(draw: Draw, table: RankedColumns, failed: Mask) -> Draw:
    """Give each pile that failed its next draw."""
    if draw.features is None or draw.tried is None or not np.count_nonzero(failed):
        return NOTHING
    return next_useful_draw(draw.piles.keep(failed), table, len(draw.features), draw.tried[failed])


def next_useful_draw(piles: Piles, table: RankedColumns, count: int, tried: Indices | None) -> Draw:
    """Pass over the features already tried, and over the draws in which nothing varies."""
    n_features, lottery = len(table.ranks), lottery_of(len(table.ranks))
    features, stop = np.empty((count, len(piles)), dtype=np.intp), np.empty_like(piles.sizes)
    has_more, slots = np.empty(len(piles), dtype=bool), np.arange(-count, 0)[:, None]
    for block in blocks(len(piles), n_features):
        some = piles.keep(block)
        assert some.seeds is not None
        tickets = lottery.tickets(some.seeds[:, None])
        tickets |= table.may_vary(some) if tried is None else table.varies(some)
        tickets.sort(axis=1)
        useful = (tickets & 1).astype(bool)
        if tried is not None:
            useful &= np.arange(n_features) >= tried[block, None]
        first, lines = useful.argmax(axis=1), np.arange(0, tickets.size, n_features)
        # A short last draw is filled up with features that have failed already.
        stop[block] = last = np.minimum(first - first % count + count, n_features)
        first += lines
        has_more[block] = useful.take(first)
        # In place of a feature that doesn't vary, the first that does is drawn once more.
        drawn = lines + last + slots
        features[:, block] = lottery.feature(
            tickets.take(np.where(useful.take(drawn), drawn, first))
        )
    if np.count_nonzero(has_more) == len(piles):
        return Draw(piles, features, stop)
    return Draw(piles.keep(has_more), features.compress(has_more, axis=1), stop[has_more])


def feature_order(seeds: Seeds, n_features: int, count: int) -> Indices:
    """Return, as (piles, count), the features in the order of their tickets."""
    lottery = lottery_of(n_features)
    tickets = lottery.tickets(seeds[:, None])
    tickets.sort(axis=1)
    return lottery.feature(tickets[:, :count])


class Lottery:
    """Makes tickets: random bits, then the feature's number, and a last bit that is left free.

    Each feature has a fixed random odd number. The high bits of its product with a random seed
    are spread evenly, and two features' products are as good as unrelated.
    """

    def __init__(self, n_features: int) -> None:
        self.kind: type[np.unsignedinteger[Any]] = np.uint32 if n_features <= NARROW else np.uint64
        self.odd_numbers = (np.random.PCG64(0).random_raw(n_features) | 1).astype(self.kind)
        self.numbers: Indices = np.arange(0, 2 * n_features, 2, dtype=self.kind)
        self.number_mask = self.kind(2 ** (2 * n_features - 1).bit_length() - 1)

    def tickets(self, seeds: Seeds, features: Indices | slice = slice(None)) -> Indices:
        """Return the ticket for each seed and feature."""
        tickets: Indices = seeds.astype(self.kind, copy=False) * self.odd_numbers[features]
        tickets &= ~self.number_mask
        tickets |= self.numbers[features]
        return tickets

    def feature(self, tickets: Indices) -> Indices:
        """Read the feature on each ticket."""
        return (tickets & self.number_mask) >> 1


lottery_of = lru_cache(maxsize=4)(Lottery)
