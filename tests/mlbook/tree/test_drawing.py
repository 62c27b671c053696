"""The cheap tickets must draw features as a fair shuffle would."""

from math import factorial

import numpy as np
import pytest
from scipy.stats import chi2_contingency, chisquare

from mlbook.tree.fast.drawing import NARROW, feature_order
from mlbook.tree.fast.piles import seeds_below
from mlbook.tree.task import draw_seeds

UNLIKELY = 1e-5


def seeds_of_a_level(depth, n_trees=4):
    seeds = draw_seeds(np.random.default_rng(0), n_trees)
    for _ in range(depth):
        seeds = seeds_below(seeds)
    return seeds


@pytest.mark.parametrize("n_features", [2, 3, 4, 5, 6])
def test_every_order_of_a_few_features_is_as_likely(n_features):
    orders = feature_order(seeds_of_a_level(14), n_features, n_features)
    counts = np.unique(orders @ n_features ** np.arange(n_features), return_counts=True)[1]
    assert len(counts) == factorial(n_features)
    assert chisquare(counts).pvalue > UNLIKELY


@pytest.mark.parametrize("n_features", [30, 100, NARROW, NARROW + 1])
def test_no_feature_or_pair_of_features_is_favored(n_features):
    count, seeds = n_features // 4, seeds_of_a_level(10)
    is_drawn = np.zeros((len(seeds), n_features))
    np.put_along_axis(is_drawn, feature_order(seeds, n_features, count).astype(int), 1, axis=1)
    assert (is_drawn.sum(axis=1) == count).all()
    share = count / n_features
    assert abs(is_drawn.mean(axis=0) - share).max() < 5 * np.sqrt(share / len(seeds))
    correlations = np.corrcoef(is_drawn.T)[np.triu_indices(n_features, 1)]
    assert abs(correlations + 1 / (n_features - 1)).max() < 6 / np.sqrt(len(seeds))


def test_a_draw_tells_nothing_of_the_draws_of_parent_and_sibling():
    parents = seeds_of_a_level(13)
    family = [parents, *seeds_below(parents).reshape(2, -1)]
    parent, yes, no = (feature_order(seeds, 10, 1)[:, 0] for seeds in family)
    for one, other in (parent, yes), (parent, no), (yes, no):
        assert chi2_contingency(np.bincount(10 * one + other).reshape(10, 10)).pvalue > UNLIKELY
