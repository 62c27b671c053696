import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import decomposition as peer

from mlbook import datasets
from mlbook.decomposition import PCA


@pytest.mark.parametrize("name", ["digits", "breast_cancer", "taipei_housing"])
@pytest.mark.parametrize("whiten", [False, True])
def test_agrees_with_scikit_learn(name, whiten):
    X = getattr(datasets, f"load_{name}")().data
    ours = PCA(4, whiten=whiten).fit(X)
    theirs = peer.PCA(4, whiten=whiten, svd_solver="full").fit(X)
    assert_allclose(ours.components_, theirs.components_, atol=1e-6)
    assert_allclose(ours.explained_variance_, theirs.explained_variance_, rtol=1e-7)
    assert_allclose(ours.explained_variance_ratio_, theirs.explained_variance_ratio_, rtol=1e-7)
    assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-5)


@pytest.mark.parametrize("step", [1, -1])
def test_the_sign_does_not_depend_on_the_row_order(step):
    rows = [[0, 0], [1, 2], [2, 4]][::step]
    assert PCA(1).fit(rows).components_.round(3).tolist() == [[0.447, 0.894]]


@pytest.mark.parametrize("shape", [(30, 5), (5, 30)])
def test_all_components_rebuild_the_rows(shape):
    X = np.random.default_rng(0).normal(size=shape)
    model = PCA().fit(X)
    assert_allclose(model.inverse_transform(model.transform(X)), X, atol=1e-10)


def test_no_direction_has_more_variance_than_the_first():
    rng = np.random.default_rng(0)
    X, directions = rng.normal(size=(80, 3)) @ rng.normal(size=(3, 3)), rng.normal(size=(3, 5000))
    best = (X @ (directions / np.linalg.norm(directions, axis=0))).var(axis=0, ddof=1).max()
    assert best <= PCA(1).fit(X).explained_variance_[0] < 1.01 * best


@pytest.mark.parametrize("share", [0.5, 0.9, 0.99])
def test_a_share_keeps_just_enough_components(share):
    ratios = PCA(share).fit(datasets.load_digits().data).explained_variance_ratio_
    assert ratios[:-1].sum() < share <= ratios.sum()


def test_huge_values_do_not_overflow():
    X = np.array([[-6e307], [6e307]])
    assert_allclose(PCA(1).fit_transform(X), X)


@pytest.mark.parametrize("seed", range(10))
def test_faint_directions_keep_their_digits(seed):
    rng = np.random.default_rng(seed)
    rotation = np.linalg.qr(rng.normal(size=(4, 4)))[0]
    X = rng.normal(size=(200, 4)) * [1, 1e-3, 1e-7, 1e-9] @ rotation
    strengths = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    assert_allclose(PCA().fit(X).singular_values_, strengths, rtol=1e-5)
