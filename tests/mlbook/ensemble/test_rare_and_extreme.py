"""Boosting where a few rows matter most: rare classes, rare steps and long tails."""

import numpy as np
import pytest
from sklearn import ensemble as peer

from mlbook.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from mlbook.linear_model import sigmoid
from mlbook.metrics import roc_auc_score


def rare_classes(rng, n_rows, offset, n_classes):
    """Class 1 lives at the top of the first column, and any class 2 at its bottom."""
    X = rng.normal(size=(n_rows, 3))
    y = 1 * (rng.random(n_rows) < sigmoid(4 * X[:, 0] - offset))
    if n_classes == 3:
        y[rng.random(n_rows) < sigmoid(-4 * X[:, 0] - offset)] = 2
    return X, y


@pytest.mark.parametrize(
    ("n_rows", "offset", "n_classes", "rate", "rounds"),
    [
        (20_000, 12, 2, 0.1, 100),
        (20_000, 12, 2, 0.5, 20),
        (5000, 9, 2, 1, 20),
        (8000, 10, 3, 0.1, 40),
    ],
)
@pytest.mark.parametrize("seed", range(5))
def test_rare_classes_are_ranked_first(n_rows, offset, n_classes, rate, rounds, seed):
    rng = np.random.default_rng(seed)
    model = GradientBoostingClassifier(learning_rate=rate, n_estimators=rounds)
    model.fit(*rare_classes(rng, n_rows, offset, n_classes))
    X, y = rare_classes(rng, 40_000, offset, n_classes)
    assert np.abs(model.decision_function(X)).max() < 100
    for rare, shares in enumerate(model.predict_proba(X).T[1:], start=1):
        assert roc_auc_score(y == rare, shares) > (0.95 if rate < 1 else 0.9)  # Full steps overfit.


@pytest.mark.parametrize("seed", range(10))
def test_a_dozen_positives_are_enough_to_rank_by(seed):
    rng = np.random.default_rng(seed)
    model = GradientBoostingClassifier().fit(*rare_classes(rng, 4000, 12, 2))
    X, y = rare_classes(rng, 60_000, 12, 2)
    assert roc_auc_score(y, model.decision_function(X)) > 0.88


@pytest.mark.parametrize("width", [3, 40, 300])
@pytest.mark.parametrize("n_noise", [0, 2])
def test_a_rare_step_is_found_exactly_wherever_it_is(width, n_noise):
    rng, x = np.random.default_rng(width), np.arange(20_000)
    X = np.column_stack([x, rng.normal(size=(len(x), n_noise))])
    for first in [0, len(x) - width, *rng.integers(len(x) - width, size=3)]:
        y = (first <= x) & (x < first + width)
        model = GradientBoostingClassifier(n_estimators=30).fit(X, y)
        np.testing.assert_array_equal(model.predict(X), y)


TAILS = {
    "upper": lambda x, rng: x,
    "lower": lambda x, rng: -x,
    "both": lambda x, rng: x * rng.choice([-1, 1], len(x)),
    "mostly zero": lambda x, rng: x * (rng.random(len(x)) < 0.1),
    "rounded": lambda x, rng: x.round(),
}


@pytest.mark.parametrize("tail", TAILS)
@pytest.mark.parametrize("seed", range(5))
def test_long_tails_are_fitted_as_well_as_by_scikit_learn(tail, seed):
    rng = np.random.default_rng(seed)
    y, truth = (TAILS[tail](rng.lognormal(0, 2, 6000), rng) for _ in range(2))
    ours, theirs = (
        kind(n_estimators=30).fit(y[:, None], y).score(truth[:, None], truth)
        for kind in (GradientBoostingRegressor, peer.GradientBoostingRegressor)
    )
    assert ours > theirs - 0.02


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("min_samples_leaf", [1, 7])
def test_every_threshold_divides_the_rows_that_its_node_counted(seed, min_samples_leaf):
    rng = np.random.default_rng(seed)
    X = rng.standard_cauchy((3000, 3)).round(2)
    model = GradientBoostingRegressor(
        n_estimators=3, max_depth=6, min_samples_leaf=min_samples_leaf
    )
    for member in model.fit(X, X[:, 0] + np.sin(X[:, 1])).estimators_.flat:
        tree = member.tree_
        rows = {0: X}
        for node in np.flatnonzero(~tree.is_leaf):
            left = rows[node][:, tree.feature[node]] <= tree.threshold[node]
            rows[tree.children_left[node]] = rows[node][left]
            rows[tree.children_right[node]] = rows[node][~left]
        assert [len(rows[node]) for node in sorted(rows)] == tree.n_node_samples.tolist()
        assert tree.n_node_samples.min() >= min_samples_leaf
