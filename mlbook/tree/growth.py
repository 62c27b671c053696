"""Grow a tree: ask each pile of rows its best question, and do the same to the two new piles.

The chapter's `grow` calls itself on one pile at a time. This one takes all the piles of a level
together, so that Python loops once for each level and NumPy does the rest. A forest passes in
many roots, and gets many trees. `mlbook.tree.fast` explains the calls that make it quick.
"""

from typing import NamedTuple

from mlbook.tree.fast.choosing import Choices, Shortlist
from mlbook.tree.fast.columns import RankedColumns
from mlbook.tree.fast.dividing import Target, sweeps
from mlbook.tree.fast.drawing import draw_again, draw_features
from mlbook.tree.fast.piles import Level, Piles, in_reading_order
from mlbook.tree.nodes import Tree, assemble


class Rules(NamedTuple):
    """When to stop growing, and how many features a pile may choose from."""

    max_depth: float
    min_samples_split: int
    min_samples_leaf: int
    max_features: int


def grow(piles: Piles, table: RankedColumns, target: Target, rules: Rules) -> list[Tree]:
    """Grow one tree from each of the piles, a level at a time."""
    levels: list[Level] = []
    while len(piles) > 0:
        depth = len(levels)
        summary, is_mixed = target.summarize(piles)

        # 1. A pile that is pure, too small or too deep stays a leaf.
        is_large = piles.sizes >= rules.min_samples_split
        piles = piles.keep(is_mixed & is_large & (depth < rules.max_depth))

        # 2. Find each remaining pile's best question. One with none stays a leaf too.
        best = best_questions(piles, table, target, rules)
        piles = piles.keep(best.found)
        threshold, says_yes = table.ask(piles, best.feature, best.cut)
        levels.append(Level(summary, piles.places, best.feature, threshold))

        # 3. The rows that say yes and the rows that say no are the next level's piles.
        piles = piles.split(says_yes)
    return assemble(in_reading_order(levels))


def best_questions(piles: Piles, table: RankedColumns, target: Target, rules: Rules) -> Choices:
    """Try every threshold of every feature that a pile draws, and choose the highest gain."""
    best = Shortlist(piles, table)
    draw = draw_features(piles, table, rules.max_features)
    while len(draw.piles) > 0:
        # A sweep sorts the rows by a feature, and moves the threshold past one after another.
        for sweep in sweeps(draw, table, target, rules.min_samples_leaf):
            questions, gains = target.gains(sweep)
            best.consider(sweep, questions, gains)
        # A pile whose features offered no question draws again, while there are features left.
        draw = draw_again(draw, table, best.is_empty(draw.piles))
    return best.choose()
