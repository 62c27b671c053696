from itertools import pairwise

import numpy as np
import pytest
from sklearn import cluster as peer

from mlbook import datasets
from mlbook.cluster import KMeans, assign, recenter


def three_blobs():
    rng = np.random.default_rng(0)
    rng.uniform(0, 10, (400, 2))  # The loans come first from this generator.
    return np.vstack([rng.normal(center, 0.5, (50, 2)) for center in [(0, 0), (5, 5), (0, 5)]])


@pytest.mark.parametrize("seed", range(5))
def test_the_books_three_blobs(seed):
    centers = KMeans(3, random_state=seed).fit(three_blobs()).cluster_centers_
    assert sorted(centers.round(1).tolist()) == [[-0.1, 4.9], [0.0, 0.0], [4.9, 4.9]]


@pytest.mark.parametrize("load", [datasets.load_digits, datasets.load_breast_cancer])
def test_agrees_with_scikit_learn_from_given_centers(load):
    X = load().data
    start = X[:7] + np.random.default_rng(0).normal(0, 1e-3, X[:7].shape)  # No exact ties.
    ours = KMeans(7, init=start, tol=0).fit(X)
    theirs = peer.KMeans(7, init=start, tol=0).fit(X)
    np.testing.assert_allclose(ours.cluster_centers_, theirs.cluster_centers_, atol=1e-8)
    np.testing.assert_array_equal(ours.labels_, theirs.labels_)
    np.testing.assert_allclose(ours.transform(X), theirs.transform(X), rtol=1e-7)
    assert ours.inertia_ == pytest.approx(theirs.inertia_) == -ours.score(X)


def test_restarts_are_as_good_as_scikit_learns():
    X = datasets.load_digits().data
    theirs = peer.KMeans(10, n_init=10, random_state=0).fit(X)
    assert KMeans(10, random_state=0).fit(X).inertia_ < 1.005 * theirs.inertia_


@pytest.mark.parametrize(("rows", "features", "k"), [(200, 1, 3), (9000, 5, 6), (900, 3, 260)])
def test_each_step_of_the_path_is_assign_then_recenter(rows, features, k):
    X = np.random.default_rng(rows).normal(size=(rows, features))
    model = KMeans(k, n_init=3, random_state=0).fit(X)
    path = model.center_path_
    assert len(path) == model.n_iter_ + 1 > 2
    for before, after in pairwise(path):
        np.testing.assert_allclose(after, recenter(X, assign(X, before), k), atol=1e-10)
    squared = ((X[:, None] - model.cluster_centers_) ** 2).sum(axis=2)
    np.testing.assert_array_equal(model.labels_, squared.argmin(axis=1))
    assert model.inertia_ == pytest.approx(squared.min(axis=1).sum())


@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 1e6), (1, 1e12), (1e-9, 0), (1e-200, 0), (1e150, 0), (1e300, 0)]
)
def test_the_partition_ignores_units_and_offsets(scale, offset):
    X = three_blobs()
    moved = X * scale + offset
    model = KMeans(3, random_state=0).fit(moved)
    np.testing.assert_array_equal(model.labels_, KMeans(3, random_state=0).fit_predict(X))
    np.testing.assert_array_equal(model.predict(moved), model.labels_)


def test_a_far_outlier_does_not_blur_the_other_clusters():
    X = three_blobs()
    labels = KMeans(4, random_state=0).fit_predict(np.vstack([X, [1e12, 1e12]]))
    np.testing.assert_array_equal(labels[:-1], KMeans(3, random_state=0).fit_predict(X))


def test_row_order_and_small_integers_change_nothing():
    X = (three_blobs() * 20).astype(np.int8)
    expected = KMeans(3, random_state=0).fit(X.astype(float)).cluster_centers_
    np.testing.assert_allclose(KMeans(3, random_state=1).fit(X[::-1]).cluster_centers_, expected)


def test_results_belong_to_the_final_centers():
    model = KMeans(2, init=[[0], [2]], max_iter=1).fit([[0], [2], [10]])
    assert model.cluster_centers_.ravel().tolist() == [0, 6]
    assert (model.labels_.tolist(), model.inertia_) == ([0, 0, 1], 20)


def test_an_empty_cluster_takes_the_worst_fitted_row():
    model = KMeans(3, init=[[0], [1], [100]]).fit([[0], [1], [2], [10]])
    assert model.cluster_centers_.ravel().tolist() == [0, 1.5, 10]


@pytest.mark.parametrize("init", ["k-means++", "random"])
@pytest.mark.parametrize("seed", range(5))
def test_repeated_rows_leave_no_cluster_empty(init, seed):
    X = np.repeat([[0.1], [0.2], [0.7], [5.0]], [50, 30, 1, 1], axis=0)
    model = KMeans(4, init=init, n_init=1, random_state=seed).fit(X)
    np.testing.assert_allclose(model.cluster_centers_.ravel(), [0.1, 0.2, 0.7, 5.0])


def test_a_row_midway_goes_to_the_lower_number():
    model = KMeans(2, init=[[0.1], [0.5]]).fit([[0.1], [0.5]])
    assert model.predict([[0.3], [0.1 + 0.2]]).tolist() == [0, 0]


def test_verbose_reports_each_run(capsys):
    KMeans(2, n_init=12, random_state=0, verbose=True).fit([[0], [2], [10], [12]])
    assert capsys.readouterr().out.count("inertia 4 ") == 12


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_clusters": 3}, "only 2 distinct points"),
        ({"n_clusters": 0}, "n_clusters must"),
        ({"n_clusters": 2, "init": [[1]]}, r"needs \(2, 1\)"),
        ({"n_clusters": 2, "init": "best"}, "init must"),
        ({"n_clusters": 2, "n_init": 10**9}, "n_init must"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        KMeans(**settings).fit([[2], [2], [9], [9]])


@pytest.mark.parametrize("seed", range(5))
def test_runs_are_compared_truly_when_the_clusters_are_tiny_beside_their_distance(seed, capsys):
    X = np.random.default_rng(seed).random((200, 2))
    X[100:] += 1e8
    model = KMeans(6, random_state=seed, verbose=True).fit(X)
    runs = [float(line.split()[3]) for line in capsys.readouterr().out.splitlines()]
    # The last assignment can improve a little on the best run.
    assert 0.7 * min(runs) < model.inertia_ <= min(runs) * (1 + 1e-5)
