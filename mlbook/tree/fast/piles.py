"""The piles of one level as stretches of a single array, and the levels put back into trees."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlbook.arrays import Indices, Mask, Matrix, Vector
from mlbook.tree.nodes import NO_QUESTION, Nodes, Summary

Seeds: TypeAlias = NDArray[np.uint64]

MIXERS = np.array([[0xBF58476D1CE4E5B9], [0x94D049BB133111EB]], dtype=np.uint64)
"""Two large odd multipliers, from Steele, Lea and Flood's SplitMix64 generator."""


class Piles:
    """The rows of many nodes, end to end, so that one NumPy call works on all of the nodes.

    Attributes:
        rows: Row numbers: first those in pile 0, then those in pile 1, and so on.
        tags: A small whole number for each of those rows, in which the target keeps what it
            needs, such as how often a bootstrap drew the row. None if it needs nothing.
        sizes: The number of rows in each pile.
        starts: Where each pile begins in `rows`.
        places: Each pile's place in its level, counting the piles that were not kept.
        seeds: The seed with which each pile draws its features, or None for no chance at all.
        class_weights: What a row of each class weighs, as (piles, classes), or None for 1.
        parents: For a whole level below the roots, the places of the piles that were split.
        notes: What the target worked out about each pile, and will need again.
        row_notes: The same for each row.
    """

    def __init__(
        self,
        rows: Indices,
        tags: Indices | None,
        sizes: Indices,
        seeds: Seeds | None = None,
        class_weights: Matrix | None = None,
        places: Indices | None = None,
    ) -> None:
        self.rows, self.tags, self.sizes = rows, tags, sizes
        self.seeds, self.class_weights = seeds, class_weights
        self.places = np.arange(len(sizes)) if places is None else places
        self.parents: Indices | None = None
        self.notes: Any = None
        self.row_notes: Any = None
        self.ends = np.add.accumulate(sizes)
        self.starts = self.ends - sizes

    def __len__(self) -> int:
        return len(self.sizes)

    def total(self, per_row: NDArray[Any]) -> NDArray[Any]:
        """Add up the values within each pile."""
        return np.add.reduceat(per_row, self.starts)

    def keep(self, wanted: Mask | slice) -> "Piles":
        """Return the wanted piles only."""
        at: Any = wanted if isinstance(wanted, slice) else wanted.nonzero()[0]
        sizes = self.sizes[at]
        if len(sizes) == len(self.sizes):
            return self
        if isinstance(wanted, slice):
            rows: Any = slice(self.starts[wanted.start], self.ends[wanted.stop - 1])
        else:
            rows = wanted.repeat(self.sizes)
        kept = Piles(
            self.rows[rows],
            None if self.tags is None else self.tags[rows],
            sizes,
            None if self.seeds is None else self.seeds[at],
            None if self.class_weights is None else self.class_weights[at],
            self.places[at],
        )
        kept.row_notes = None if self.row_notes is None else self.row_notes[rows]
        kept.notes = None if self.notes is None else self.notes[at]
        return kept

    def split(self, says_yes: Mask) -> "Piles":
        """Return the next level: every "yes" pile, then every "no" pile.

        A pile's seed is made from its parent's. So a tree comes out the same whether it is grown
        alone or beside others, and a shallow tree is the top of a deeper one.
        """
        order = np.concatenate([says_yes.nonzero()[0], (~says_yes).nonzero()[0]])
        n_yes = self.total(says_yes)
        seeds, weights = self.seeds, self.class_weights
        level = Piles(
            self.rows.take(order),
            None if self.tags is None else self.tags.take(order),
            np.concatenate([n_yes, self.sizes - n_yes]),
            None if seeds is None else seeds_below(seeds),
            None if weights is None else np.concatenate([weights, weights]),
        )
        level.parents = self.places
        return level


class Draw(NamedTuple):
    """Some piles, and the features that they are to try."""

    piles: Piles
    features: Indices | None = None  # (drawn, piles), or None for every feature
    tried: Indices | None = None  # how many features each pile will then have been through


class Contents(NamedTuple):
    """A `Summary` of some piles without its zeros, which most shares of many classes are."""

    size: Indices
    weight: Vector
    impurity: Vector
    pile: Indices  # of each value
    column: Indices  # of each value: its class, or 0 for a mean
    value: Vector
    n_columns: int


class Level(NamedTuple):
    """The nodes at one depth. The next level holds all their left children, then all the right."""

    summary: Contents
    parents: Indices  # the nodes that ask a question
    feature: Indices
    threshold: Vector


def in_reading_order(levels: list[Level]) -> Nodes:
    """Lay the trees end to end: each node, then its left branch, then its right."""
    widths = [len(level.summary.size) for level in levels]
    branch_sizes = [np.ones(width, dtype=np.intp) for width in widths]
    for depth in reversed(range(len(levels) - 1)):
        left, right = branch_sizes[depth + 1].reshape(2, -1)
        branch_sizes[depth][levels[depth].parents] += left + right

    places, asking = [branch_sizes[0].cumsum() - branch_sizes[0]], []
    for level, below in zip(levels, [*branch_sizes[1:], branch_sizes[0]], strict=True):
        asking.append(places[-1].take(level.parents))
        left = asking[-1] + 1
        places.append(np.concatenate([left, left + below[: len(left)]]))

    count, asks = sum(widths), np.concatenate(asking)
    feature, threshold = np.full(count, NO_QUESTION), np.full(count, float(NO_QUESTION))
    feature[asks] = np.concatenate([level.feature for level in levels])
    threshold[asks] = np.concatenate([level.threshold for level in levels])
    order = np.empty(count, dtype=np.intp)
    order[np.concatenate(places)] = np.arange(count)
    sizes, weights, impurities, piles, columns, values, n_columns = zip(
        *(level.summary for level in levels), strict=True
    )
    value = np.zeros((count, n_columns[0]))
    nodes = np.concatenate([at.take(pile) for at, pile in zip(places, piles, strict=False)])
    value.ravel()[nodes * n_columns[0] + np.concatenate(columns)] = np.concatenate(values)
    size, weight, impurity = (
        np.concatenate(part).take(order) for part in (sizes, weights, impurities)
    )
    depths = np.arange(len(widths)).repeat(widths).take(order)
    return Nodes(depths, feature, threshold, Summary(size, weight, value, impurity))


def seeds_below(seeds: Seeds) -> Seeds:
    """Return the seeds of the "yes" children and then of the "no" children. They look unrelated."""
    children = MIXERS * seeds
    children ^= children >> 32
    return children.ravel()
