from dataclasses import astuple

import numpy as np
import pytest
from sklearn import mixture as peer
from sklearn.metrics import adjusted_rand_score

from mlbook import datasets
from mlbook.exceptions import ConvergenceWarning
from mlbook.mixture import GaussianMixture, Mixture, e_step, m_step

KINDS = ["full", "tied", "diag", "spherical"]


@pytest.fixture(scope="module")
def geyser():
    return datasets.load_old_faithful().data


@pytest.mark.parametrize("kind", KINDS)
def test_agrees_with_scikit_learn(geyser, kind):
    settings = {"covariance_type": kind, "reg_covar": 1e-6, "tol": 1e-13, "max_iter": 1000}
    settings |= {"means_init": [[2, 55], [4, 80]], "random_state": 0}
    ours = GaussianMixture(2, **settings).fit(geyser)
    theirs = peer.GaussianMixture(2, **settings).fit(geyser)
    for name in ["weights_", "means_", "covariances_", "lower_bound_"]:
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-5)
    for name in ["predict", "predict_proba", "score_samples", "score", "bic", "aic"]:
        found, expected = getattr(ours, name)(geyser), getattr(theirs, name)(geyser)
        np.testing.assert_allclose(found, expected, atol=1e-4)


@pytest.mark.parametrize(("rows", "features"), [(40, 1), (9000, 4), (300, 30)])
def test_the_two_steps_follow_their_formulas(rows, features):
    rng = np.random.default_rng(rows)
    X, shares = rng.normal(3, 1, (rows, features)), rng.dirichlet(np.ones(3), rows)
    mixture = m_step(X, shares)
    joint = np.empty((rows, 3))
    for j, (weight, mean, covariance) in enumerate(zip(*astuple(mixture), strict=True)):
        assert weight == pytest.approx(shares[:, j].mean())
        np.testing.assert_allclose(mean, np.average(X, axis=0, weights=shares[:, j]))
        np.testing.assert_allclose(covariance, np.cov(X.T, aweights=shares[:, j], bias=True))
        squared = ((X - mean) @ np.linalg.inv(covariance) * (X - mean)).sum(axis=1)
        joint[:, j] = weight * np.exp(-squared / 2) / np.linalg.det(2 * np.pi * covariance) ** 0.5
    responsibilities, log_density = e_step(X, mixture)
    np.testing.assert_allclose(responsibilities, joint / joint.sum(axis=1, keepdims=True))
    np.testing.assert_allclose(log_density, np.log(joint.sum(axis=1)))


def test_a_far_row_still_has_responsibilities():
    pair = Mixture(np.full(2, 0.5), np.array([[0.0], [2.0]]), np.ones((2, 1, 1)))
    responsibilities, log_density = e_step(np.array([[1e4]]), pair)
    np.testing.assert_allclose(responsibilities, [[0, 1]], atol=1e-100)
    assert log_density[0] == pytest.approx(-(9998**2) / 2)


@pytest.mark.parametrize("kind", KINDS)
def test_no_step_lowers_the_likelihood(geyser, kind):
    model = GaussianMixture(4, covariance_type=kind, tol=1e-5, max_iter=999, random_state=0)
    assert np.diff(model.fit(geyser).lower_bounds_).min() > -1e-9


@pytest.mark.parametrize("kind", KINDS[:3])
@pytest.mark.parametrize(("scale", "offset"), [([1e-9, 1e9], 0), ([1, 1], 1e8), ([1e-200] * 2, 0)])
def test_units_and_offsets_only_rescale_the_density(geyser, kind, scale, offset):
    model = GaussianMixture(2, covariance_type=kind, random_state=0)
    expected = model.fit(geyser).score_samples(geyser) - np.log(scale).sum()
    moved = geyser * scale + offset
    np.testing.assert_allclose(model.fit(moved).score_samples(moved), expected, atol=1e-5)


@pytest.mark.parametrize("kind", KINDS)
def test_constant_and_repeated_columns_leave_the_clusters(geyser, kind):
    model = GaussianMixture(2, covariance_type=kind, random_state=0)
    padded = np.column_stack([geyser, np.full(len(geyser), 0.1), geyser])
    assert (model.fit_predict(padded) == model.fit_predict(geyser)).mean() > 0.98


def test_row_order_changes_nothing(geyser):
    model = GaussianMixture(2, random_state=0)
    np.testing.assert_allclose(model.fit(geyser).means_, model.fit(geyser[::-1]).means_)


def test_samples_follow_the_fitted_mixture(geyser):
    model = GaussianMixture(2, random_state=0).fit(geyser)
    rows, components = model.sample(40_000)
    np.testing.assert_allclose(np.bincount(components) / 40_000, model.weights_, atol=0.01)
    np.testing.assert_allclose(rows[components == 1].mean(axis=0), model.means_[1], rtol=0.01)
    np.testing.assert_allclose(np.cov(rows[components == 1].T), model.covariances_[1], rtol=0.06)


def test_stopping_early_warns(geyser):
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        assert not GaussianMixture(2, max_iter=1, random_state=0).fit(geyser).converged_


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_components": 3}, "only 2 distinct points"),
        ({"n_components": 2, "reg_covar": 0}, "collapsed"),
        ({"n_components": 2, "means_init": [[5], [99]]}, "nearest to no row"),
        ({"covariance_type": "round"}, "covariance_type must"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        GaussianMixture(**settings).fit([[2], [2], [9], [9]])


def test_huge_covariances_are_refused():
    with pytest.raises(ValueError, match="limit is 500,000,000"):
        GaussianMixture().fit(np.eye(2, 30_000))


def groups_beside_noise(seed, k, n_noise, layout, noise):
    """Groups at least 10 standard deviations apart, with every column in units of its own."""
    rng = np.random.default_rng(seed)
    shares = [1 - 0.06 * (k - 1)] + [0.06] * (k - 1) if layout == "uneven" else None
    groups = rng.choice(k, 200 * k, p=shares)
    centers = rng.normal(size=(k, 3)) if layout == "scattered" else np.arange(k)[:, None]
    gaps = np.linalg.norm(centers[:, None] - centers, axis=2)
    signal = rng.normal(centers[groups] * 10 / gaps[gaps > 0].min())
    size = len(groups), n_noise
    X = np.hstack(
        [signal, rng.integers(2, size=size) if noise == "coin" else getattr(rng, noise)(size=size)]
    )
    return X * 10 ** rng.uniform(-3, 3, X.shape[1]), groups


@pytest.mark.parametrize(
    ("k", "n_noise", "layout", "noise"),
    [
        (2, 8, "line", "normal"),
        (2, 30, "line", "normal"),
        (3, 8, "line", "normal"),
        (6, 3, "line", "normal"),
        (3, 8, "uneven", "normal"),
        (5, 8, "scattered", "normal"),
        (4, 8, "line", "uniform"),
        (2, 8, "line", "coin"),
    ],
)
def test_clear_groups_are_found_beside_columns_of_noise(k, n_noise, layout, noise):
    for seed in range(15):
        X, groups = groups_beside_noise(seed, k, n_noise, layout, noise)
        found = GaussianMixture(k, random_state=seed).fit_predict(X)
        assert adjusted_rand_score(groups, found) > 0.98, seed
