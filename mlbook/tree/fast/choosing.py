"""Choose each pile's question from the gains in its sweeps."""

from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Indices, Mask, Vector
from mlbook.tree.fast.columns import RankedColumns
from mlbook.tree.fast.drawing import lottery_of
from mlbook.tree.fast.piles import Piles
from mlbook.tree.fast.sweep import Cuts, Sweep

NONE = 2**63 - 1
"""Stands for no question, and comes after every real one."""


class Choices(NamedTuple):
    """Which piles have a question, and for each of those its feature and where to cut it."""

    found: Mask
    feature: Indices
    cut: Indices  # the highest rank that says yes


class Shortlist:
    """For each pile, the questions whose gains are the highest so far, to within rounding.

    A question is noted as one integer: its ticket if there are seeds, then its feature, then its
    cut. So among equals, the lowest integer is the one to choose.
    """

    def __init__(self, piles: Piles, table: RankedColumns) -> None:
        self.places, self.rank_bits = piles.places, table.rank_bits
        self.n_features = len(table.ranks)
        self.question_mask = (1 << self.n_features.bit_length() + self.rank_bits) - 1
        self.bar = np.full(int(piles.places[-1]) + 1 if len(piles) else 0, -np.inf)
        self.entries: list[tuple[Indices, Vector, Indices]] = []

    def consider(self, sweep: Sweep, cuts: Cuts, gains: Vector) -> None:
        """Raise each pile's bar to just below its best gain, and note the cuts that clear it."""
        piles = sweep.piles
        bar = np.maximum(sweep.highest(cuts, gains) - sweep.cargo.tie, self.bar.take(piles.places))
        self.bar[piles.places] = bar
        good = (gains >= bar.take(cuts.pile)).nonzero()[0]
        pile = cuts.pile.take(good)
        feature, cut = sweep.questions(cuts.position.take(good), pile)
        question: Any = np.left_shift(feature, self.rank_bits, dtype=np.int64) | cut
        if piles.seeds is not None:
            ticket = lottery_of(self.n_features).tickets(piles.seeds.take(pile), feature)
            on_top = np.left_shift(ticket, 64 - 8 * ticket.itemsize, dtype=np.uint64) >> 1
            question |= on_top.view(np.int64) & ~self.question_mask
        self.entries.append((piles.places.take(pile), gains.take(good), question))

    def is_empty(self, piles: Piles) -> Mask:
        """Tell which of these piles have no question yet."""
        return self.bar.take(piles.places) == -np.inf

    def choose(self) -> Choices:
        """Among equals, take the lowest ticket or the first feature, then the lowest threshold."""
        first = np.full(len(self.bar), NONE, dtype=np.int64)
        for place, gain, question in self.entries:
            if len(self.entries) > 1:  # A later sweep may have raised the bar.
                question[gain < self.bar.take(place)] = NONE
            np.minimum.at(first, place, question)
        first = first.take(self.places)
        found = first != NONE
        chosen = first[found] & self.question_mask
        feature = (chosen >> self.rank_bits).astype(np.intp, copy=False)
        return Choices(found, feature, chosen & ((1 << self.rank_bits) - 1))
