r"""Find the gains of cuts for classification, from running counts of the classes.

Both impurities are a sum over the classes of a term $f$ of the class's share. The same term works
on counts. For $n$ rows, $\sum_k f(n_k) - f(n)$ is $n$ times the entropy, or $n^2$ times the Gini
impurity. Counts are whole numbers, so $f$ goes in a table, and no cut needs a logarithm.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Indices, Mask, Vector
from mlbook.tree.fast.histogram import Histogram
from mlbook.tree.fast.piles import Contents, Piles
from mlbook.tree.fast.sweep import TIE, Cargo, Cuts, SortedSweep, Sweep, ends_of_runs, shifted
from mlbook.tree.impurity import entropy_term, gini_term
from mlbook.validation import check_limit

MAX_CLASSES = 10_000
"""Every node holds a share for each class, so a full tree with this many takes 1.6 GB."""

WHOLE = 2.0**57
"""What a pile with class weights is scaled to weigh. 14 bits of entropy then fit in 64 bits."""

GINI_TIE = 1e-14
"""What `TIE` is for Gini impurity. Its terms are whole numbers, and so it rounds far less."""

CLASS_COST = 12
"""Counting a class at every cut costs this many times less than sorting every cell by class."""


class Tally(NamedTuple):
    """The classes in the piles of a sweep."""

    counts: Indices  # (piles, classes)
    weights: Indices | None  # of one row, as (piles, classes)


class Classes:
    """A target that is a class. The best cut leaves the least entropy, or Gini impurity."""

    def __init__(self, labels: Indices, n_classes: int, criterion: str) -> None:
        check_limit(n_classes, MAX_CLASSES, "classes", "If y is a quantity, use regression.")
        self.labels, self.n_classes = labels.astype(np.min_scalar_type(n_classes - 1)), n_classes
        self.label_bits, self.is_gini = (n_classes - 1).bit_length(), criterion == "gini"
        self.label_mask, self.ones = 2**self.label_bits - 1, np.ones(n_classes, dtype=np.intp)
        self.term = gini_term if self.is_gini else entropy_term
        terms = self.term(np.arange(len(labels) + 1.0))
        # Whole numbers add up exactly, so a gain does not depend on the order of the classes.
        self.unit = 2.0 ** (int(terms[-1]).bit_length() - 62)
        self.table = np.rint(terms / self.unit).astype(np.int64)

    def tag(self, rows: Indices, copies: Indices | None) -> Indices:
        """Tag each row with its copies less one, and in the bits below that its label."""
        labels = self.labels.take(rows)
        tags = labels if copies is None else (copies - 1) << self.label_bits | labels
        return tags.astype(np.min_scalar_type(tags.max() | self.label_mask))

    def summarize(self, piles: Piles) -> tuple[Contents, Mask]:
        """Return each pile's class shares and impurity, and whether its labels differ."""
        piles.notes = counts = self._count(piles)
        present = (counts > 0).ravel().nonzero()[0]
        pile, shares = present // self.n_classes, counts.take(present).astype(np.float64)
        if piles.class_weights is not None:
            shares *= piles.class_weights.take(present)
        weight: Any = np.bincount(pile, shares)
        shares /= weight.take(pile)
        impurity: Any = np.bincount(pile, self.term(shares))
        label = present - pile * self.n_classes
        contents = Contents(piles.sizes, weight, impurity, pile, label, shares, self.n_classes)
        return contents, impurity > 0

    def _count(self, piles: Piles) -> Indices:
        counts = np.zeros((len(piles), self.n_classes), dtype=np.intp)
        if self.n_classes == 2:  # A sum of labels then counts them.
            tags: Any = piles.tags
            copies = (tags >> 1) + 1
            counts[:, 0], counts[:, 1] = piles.total(copies), piles.total(copies * (tags & 1))
            counts[:, 0] -= counts[:, 1]
        else:
            np.add.at(counts.ravel(), *self._read_tags(piles))
        return counts

    def _read_tags(self, piles: Piles) -> tuple[Indices, Indices]:
        """Return each row's place in a table of shape (piles, classes), and its copies."""
        tags: Any = piles.tags
        cells = np.arange(0, len(piles) * self.n_classes, self.n_classes).repeat(piles.sizes)
        cells += tags & self.label_mask
        return cells, np.add(tags >> self.label_bits, 1, dtype=np.intp)

    def cargo(self, piles: Piles) -> Cargo:
        """Pass the rows' tags on, and say how close two gains must be to tie."""
        tags: Any = piles.tags
        tag_bits = max(int(tags.max()).bit_length(), self.label_bits)
        if piles.class_weights is not None:  # The pile then weighs 1, and a row may weigh nothing.
            return Cargo(tags, tag_bits, np.full(len(piles), TIE))
        count = piles.notes @ self.ones
        tie: Any = (GINI_TIE if self.is_gini else TIE) * count
        # Among n rows of which one differs, moving a row changes a gain by 1 / n, or its square.
        largest = count.argmax()
        is_steep = tie[largest] < float(count[largest]) ** (-2 if self.is_gini else -1)
        return Cargo(tags, tag_bits, tie, is_steep, int(np.count_nonzero(piles.notes)))

    def gains(self, sweep: Sweep) -> tuple[Cuts, Vector]:
        """Return minus the impurity that each cut leaves, summed over the rows of its pile."""
        tally = self._tally(sweep)
        if isinstance(sweep, Histogram):
            sizes, terms = self._count_bins(sweep)
            return sweep.best(self._score(sizes, terms, tally), np.minimum(*sizes) > 0)
        assert isinstance(sweep, SortedSweep)
        labels = sweep.tags.ravel().astype(self.labels.dtype) & self.label_mask
        cuts = sweep.cuts(labels)
        if self.n_classes * max(len(cuts.pile), len(labels) / 4) <= CLASS_COST * len(labels):
            sizes, terms = self._count_each_class(sweep, cuts, tally)
        else:
            sizes, terms = self._follow_changes(sweep, cuts, tally, labels)
        return cuts, self._score(sizes, terms, tally)

    def _score(self, sizes: Indices, terms: Indices, tally: Tally) -> Vector:
        """Score cuts, given a line for the rows that they have passed and one for the rest."""
        mixed: Any = terms
        mixed -= self._terms(sizes, tally)
        if self.is_gini:
            mixed = mixed / np.maximum(sizes, 1)
        if self.is_gini and tally.weights is not None:
            # Dividing by a side that weighs next to nothing magnifies the rounding.
            mixed = np.clip(mixed * WHOLE, 0, sizes)
        return (mixed[0] + mixed[1]) * -(self.unit if tally.weights is None else 1 / WHOLE)

    def _count_bins(self, sweep: Histogram) -> tuple[Indices, Indices]:
        cells, copies = self._read_tags(sweep.piles)
        counts = sweep.count(cells, copies if sweep.cargo.tag_bits > self.label_bits else None)
        terms = sweep.add_classes(self.table.take(counts))
        return sweep.add_classes(counts), terms

    def _tally(self, sweep: Sweep) -> Tally:
        counts = sweep.piles.notes
        if sweep.piles.class_weights is None:
            return Tally(counts, None)
        weights = sweep.piles.class_weights * (counts > 0)
        weights /= (weights * counts).sum(axis=1, keepdims=True)
        return Tally(counts, np.ceil(weights * WHOLE).astype(np.int64))

    def _terms(self, amounts: Indices, tally: Tally) -> Indices:
        if tally.weights is None:
            return self.table.take(amounts.astype(np.intp, copy=False))
        return np.rint(self.term(amounts / WHOLE) * WHOLE).astype(np.int64)

    def _count_each_class(
        self, sweep: SortedSweep, cuts: Cuts, tally: Tally
    ) -> tuple[Indices, Indices]:
        """Count several classes in one running total, with some of its bits for each."""
        bits = int(tally.counts.max()).bit_length()
        sizes: Any = None
        for group, one_row, amounts in words(self.n_classes, bits, sweep.cargo.tag_bits):
            both = np.empty((2, len(cuts.pile)), dtype=np.int64)
            both[0] = passed = sweep.passed(amounts, cuts)
            np.subtract((tally.counts @ one_row).take(cuts.pile), passed, out=both[1])
            for label in group:
                count = both if label == group[-1] else both & ((1 << bits) - 1)
                if label != group[-1]:
                    both >>= bits
                if tally.weights is not None:
                    count *= tally.weights[:, label].take(cuts.pile)
                if sizes is None:
                    sizes, terms = count, self._terms(count, tally)
                else:
                    sizes += count
                    terms += self._terms(count, tally)
        return sizes, terms

    def _follow_changes(
        self, sweep: SortedSweep, cuts: Cuts, tally: Tally, labels: Indices
    ) -> tuple[Indices, Indices]:
        """Follow the sums of terms as rows cross the cut, in a time that more classes don't raise.

        Rows of one class change that class's term alone, by an amount that depends only on how many
        of the class crossed before them. A run is a stretch of one class with no cut inside.
        """
        segments, ends_run = sweep.segments(), ends_of_runs(labels)
        ends_run[cuts.position] = ends_run[segments.position] = True
        runs, run_at = ends_run.nonzero()[0], np.empty(len(labels), dtype=np.intp)
        run_at[runs] = np.arange(len(runs))
        last_runs, cut_runs = run_at.take(segments.position), run_at.take(cuts.position)
        segment = np.arange(len(last_runs)).repeat(last_runs - shifted(last_runs, -1))
        label, crossed = labels.take(runs), runs + 1
        if sweep.cargo.tag_bits > self.label_bits:
            extra = sweep.tags >> self.label_bits
            crossed += extra.astype(np.intp).cumsum().take(runs)
        size, whole = crossed - shifted(crossed), tally.counts
        cell = (segments.pile * self.n_classes).take(segment) + label
        if tally.weights is not None:
            size, whole = size * tally.weights.take(cell), whole * tally.weights
            crossed = size.cumsum()

        # Sorting by class puts together the runs that one class has in one segment.
        order = label.argsort(kind="stable")
        size, cell = size.take(order), cell.take(order)
        last = (ends_of_runs(segment.take(order)) | ends_of_runs(cell)).nonzero()[0]
        behind = size.cumsum()
        behind -= shifted(behind.take(last)).repeat(last - shifted(last, -1))
        ahead = whole.take(cell) - behind
        gained, lost = np.empty((2, len(order)), dtype=np.int64)
        gained[order] = self._terms(behind, tally) - self._terms(behind - size, tally)
        lost[order] = self._terms(ahead + size, tally) - self._terms(ahead, tally)

        # These totals may wrap around past 2^63, but differences within a segment are still exact.
        owner = segment.take(cut_runs)
        sizes, terms = np.empty((2, 2, len(cut_runs)), dtype=np.int64)
        totals = crossed, gained.cumsum(), lost.cumsum()
        for line, running in zip((sizes[0], terms[0], terms[1]), totals, strict=True):
            line[:] = running.take(cut_runs) - shifted(running.take(last_runs)).take(owner)
        sizes[1] = whole.sum(axis=1).take(cuts.pile) - sizes[0]
        terms[1] = self._terms(whole, tally).sum(axis=1).take(cuts.pile) - terms[1]
        return sizes, terms


def words(n_classes: int, bits: int, tag_bits: int) -> Iterator[tuple[range, Indices, Indices]]:
    """Share the classes among 64-bit words, with `bits` for each count.

    Yield for each word its classes, what one row of each class adds, and what each tag adds.
    """
    label_bits, per_word = (n_classes - 1).bit_length(), 63 // bits
    copies = np.arange(1, 2 ** (tag_bits - label_bits) + 1)[:, None]
    for first in range(0, n_classes, per_word):
        group = range(first, min(first + per_word, n_classes))
        one_row = np.zeros(2**label_bits, dtype=np.int64)
        one_row[first : group.stop] = [1 << bits * at for at in range(len(group))]
        yield group, one_row[:n_classes], (copies * one_row).ravel()
