"""Take rows down several levels in one step, by putting the busiest questions to whole columns.

That needs no look-up for each row, so a question costs about an eighth of a step down the tree.
In an even tree, the busiest questions are its top. In a lopsided one, each question peels off a
few rows and the rest go the same way for dozens of levels. That path is its trunk.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np

from mlbook.arrays import Indices, Mask, Matrix, Vector
from mlbook.numerics.blocks import blocks
from mlbook.tree.nodes import Tree

THINNEST = 1 / 8
"""A question costs this share of a step, so it pays while this share of the rows is still there."""

TOP = 3
"""The levels in a tree's top. Each question in the next would meet only an eighth of the rows."""

STRETCH = 100
"""How many of a trunk's questions are asked at once. They are counted in a byte."""

DROPPING = 8
"""To drop the rows that have left a trunk, copying a cell costs as much as this many answers."""

LARGEST = 1e38
"""A trunk ends at a threshold beyond this, which a 32-bit float could not hold."""

LINE = 2**13
"""Up to this many rows are asked at once, so that their columns stay in the cache."""

TILE = 2**15
"""About how many cells are turned from rows into columns at once: twice as fast as all at once."""


class Shortcut:
    """The first questions of some trees, one tree's after another's."""

    levels = 0
    """How far down every row is sure to get."""

    def __init__(self, feature: Indices, threshold: Vector) -> None:
        is_asked = np.bincount(feature) > 0
        self.features: Indices | slice = is_asked.nonzero()[0]
        self.line = (is_asked.cumsum() - 1).take(feature)
        if 2 * np.count_nonzero(is_asked) > len(is_asked):  # Picking costs as much as copying.
            self.features, self.line = slice(len(is_asked)), feature
        self.threshold = threshold[:, None]

    def columns(self, X: Matrix) -> Matrix:
        """Return a line for each feature that is asked about."""
        columns = np.empty((self.line.max(initial=-1) + 1, len(X)), self.threshold.dtype)
        step = max(TILE // X.shape[1], 256)
        with np.errstate(over="ignore", under="ignore"):  # See `Trunks` for why this is safe.
            for first in range(0, len(X), step):
                columns[:, first : first + step] = X[first : first + step, self.features].T
        return columns

    def exits(self, columns: Matrix, trees: range) -> Indices:
        """Return the node at which each row goes on in each of the trees, as (trees, rows)."""
        raise NotImplementedError


class Tops(Shortcut):
    """The top levels of trees in which a "no" child follows its sibling. See `Signposts`."""

    def __init__(
        self, roots: Indices, feature: Indices, threshold: Vector, if_yes: Indices, depth: int
    ) -> None:
        def unfold(node: Indices, levels: int) -> tuple[list[Indices], list[Indices]]:
            """List the nodes that ask, in reading order, and the nodes below them."""
            if levels == 0:
                return [], [node]
            yes = if_yes.take(node)
            left, right = unfold(yes, levels - 1), unfold(yes + (yes != node), levels - 1)
            return [node, *left[0], *right[0]], left[1] + right[1]

        self.levels = min(TOP, max(depth, 1))
        asking, self.below = (np.stack(nodes, axis=1) for nodes in unfold(roots, self.levels))
        super().__init__(feature.take(asking.ravel()), threshold.take(asking.ravel()))

    def exits(self, columns: Matrix, trees: range) -> Indices:
        each = 2**self.levels - 1
        says_no = self._says_no(columns, slice(trees.start * each, trees.stop * each))
        answers = says_no.view(np.uint8).reshape(len(trees), each, -1)
        way = answers[:, 0]
        while half := answers.shape[1] // 2:
            # Keep the answers from the branch that the row takes. `np.where` is far slower.
            left, right = answers[:, 1 : half + 1], answers[:, half + 1 :]
            answers = left ^ (answers[:, :1] & (left ^ right))
            way = way + way + answers[:, 0]
        firsts = np.arange(trees.start, trees.stop)[:, None] * (each + 1)
        return self.below.take(way + firsts)

    def _says_no(self, columns: Matrix, questions: slice) -> Mask:
        """Return the answers, as (questions, rows). A column meets all its thresholds at once."""
        line, threshold = self.line[questions], self.threshold[questions]
        order = line.argsort()
        line, threshold = line.take(order), threshold.take(order, axis=0)
        answers = np.empty((len(line), columns.shape[1]), dtype=bool)
        edges = [0, *((line[1:] != line[:-1]).nonzero()[0] + 1).tolist(), len(line)]
        with unbuffered():
            for a, b in pairwise(edges):
                np.greater(columns[line[a]], threshold[a:b], out=answers[a:b])
        return answers.take(order.argsort(), axis=0)


class Trunks(Shortcut):
    """The trunks of some trees. `numbers` says what the nodes of each tree are called.

    The questions are asked in 32-bit floats, which halves the reading. Rounding never swaps two
    numbers, but may make them equal. So a row gets off at the first question that it does not
    surely pass, and is asked that one again in full.
    """

    def __init__(self, trees: Sequence[Tree], numbers: Sequence[Indices]) -> None:
        # In a lone tree, the last few rows would have every level's calls to themselves.
        thinnest = THINNEST if len(trees) > 1 else 0
        features, thresholds, stays_if_no, self.paths = [], [], [], []
        for tree, number in zip(trees, numbers, strict=True):
            path = trunk_of(tree, thinnest)
            asks = path[:-1]
            features.append(tree.feature.take(asks))
            thresholds.append(tree.threshold.take(asks))
            stays_if_no.append(path[1:] == tree.children_right.take(asks))
            self.paths.append(number.take(path))
        self.stays_if_no = np.concatenate(stays_if_no)[:, None]
        self.edges = np.cumsum([0, *map(len, features)]).tolist()
        with np.errstate(under="ignore"):
            rounded = np.concatenate(thresholds).astype(np.float32)
            below = np.nextafter(rounded, np.float32(-np.inf))
        super().__init__(np.concatenate(features), np.where(self.stays_if_no[:, 0], rounded, below))

    def exits(self, columns: Matrix, trees: range) -> Indices:
        return np.array([self.paths[tree].take(self._stays(columns, tree)) for tree in trees])

    def _says_no(self, columns: Matrix, questions: slice) -> Mask:
        """Return the answers, as (questions, rows)."""
        line, threshold = self.line[questions], self.threshold[questions]
        answers = np.empty((len(line), columns.shape[1]), dtype=bool)
        with unbuffered():
            for some in blocks(*answers.shape):
                np.greater(columns.take(line[some], axis=0), threshold[some], out=answers[some])
        return answers

    def _stays(self, columns: Matrix, tree: int) -> Indices:
        """Count the questions at which each row stays on a trunk."""
        first, end = self.edges[tree : tree + 2]
        stays = np.zeros(columns.shape[1], dtype=np.intp)
        rows: Indices | slice = slice(None)
        for start in range(first, end, STRETCH):
            is_on = stays[rows] == start - first
            n_on, length = np.count_nonzero(is_on), min(STRETCH, end - start)
            if (end - start) * (len(is_on) - n_on) > DROPPING * len(columns) * n_on:
                if n_on == 0:
                    break
                rows = (stays == start - first).nonzero()[0]
                columns, is_on = columns.compress(is_on, axis=1), np.True_
            turns_off = self._says_no(columns, slice(start, start + length))
            turns_off ^= self.stays_if_no[start : start + length]
            # The highest of the numbers that count down is at a row's first turn.
            countdown = np.arange(length, 0, -1, dtype=np.uint8)[:, None]
            missed = (turns_off.view(np.uint8) * countdown).max(axis=0)
            stays[rows] += (length - missed) * is_on
        return stays


@contextmanager
def unbuffered() -> Iterator[None]:
    """Keep NumPy from copying short lines into a longer one, which compares at half the speed."""
    with np.errstate():  # Leaving this block restores the size of the buffer.
        np.setbufsize(256)
        yield


def trunk_of(tree: Tree, thinnest: float) -> Indices:
    """Return the path from the root that follows the larger pile, while it has that share."""
    size, path = tree.n_node_samples.data, [0]
    left, right = tree.children_left.data, tree.children_right.data
    while left[path[-1]] > 0 and size[path[-1]] >= thinnest * size[0]:
        if abs(tree.threshold[path[-1]]) > LARGEST:
            break
        path.append(max(left[path[-1]], right[path[-1]], key=size.__getitem__))
    return np.array(path)
