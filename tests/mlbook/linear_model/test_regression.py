"""What linear regression, ridge and the lasso have in common."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model as peer

from mlbook import datasets
from mlbook.base import clone
from mlbook.impute import SimpleImputer
from mlbook.linear_model import Lasso, LinearRegression, Ridge
from mlbook.preprocessing import StandardScaler

every_model = pytest.mark.parametrize("model", [LinearRegression(), Ridge(3), Lasso(0.1)], ids=repr)


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 4))
    return X, X @ [3, -2, 0, 1] + 5 + rng.normal(size=60)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("name", ["ames_housing", "taipei_housing", "bike_sharing"])
def test_agrees_with_scikit_learn_on_real_data(name, fit_intercept):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    X = StandardScaler().fit_transform(SimpleImputer().fit_transform(X)) + 0.1
    alpha = y.std() / 50
    for ours, theirs in [
        (LinearRegression(), peer.LinearRegression()),
        (Ridge(), peer.Ridge(solver="svd")),
        (Lasso(alpha, tol=1e-9), peer.Lasso(alpha, tol=1e-13, max_iter=10**5, precompute=True)),
    ]:
        for model in ours, theirs:
            model.set_params(fit_intercept=fit_intercept).fit(X, y)
        assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-7 * y.std())
        if not isinstance(ours, Lasso):  # With dependent columns, its weights need not be unique.
            assert_allclose(ours.coef_, theirs.coef_, atol=1e-8 * y.std())


@every_model
def test_row_order_offsets_and_containers_change_nothing(model, data):
    X, y = data
    expected = clone(model).fit(X, y).predict(X)
    frame = pd.DataFrame(X, index=np.arange(60)[::-1])
    assert_allclose(clone(model).fit(X[::-1], y[::-1]).predict(X), expected)
    assert_allclose(clone(model).fit(X + 1e8, y - 1e8).predict(X + 1e8) + 1e8, expected, atol=1e-6)
    assert_allclose(clone(model).fit(frame, pd.Series(y)).predict(frame), expected)
    assert_allclose(clone(model).fit(X.tolist(), y[:, None]).predict(X).ravel(), expected)


@every_model
@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.float16, np.float32])
def test_small_types_do_not_overflow(model, dtype):
    table = np.random.default_rng(0).integers(0, 127, (50, 4))
    small = table.astype(dtype)
    expected = clone(model).fit(table[:, 1:], table[:, 0]).coef_
    assert_allclose(clone(model).fit(small[:, 1:], small[:, 0]).coef_, expected)


@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e-9, 1e9, 1e160, 1e300])
def test_units_only_rescale_the_weights(data, unit):
    X, y = data
    units = np.array([unit, 1, 1 / unit, 1])
    line, lasso = LinearRegression().fit(X, y), Lasso(0.1).fit(X, y)
    assert_allclose(LinearRegression().fit(X * units, y).coef_ * units, line.coef_)
    assert_allclose(LinearRegression().fit(X, y * unit).coef_ / unit, line.coef_)
    assert_allclose(Lasso(0.1 * unit).fit(X * unit, y).coef_ * unit, lasso.coef_)
    assert_allclose(Lasso(0.1 * unit).fit(X, y * unit).coef_ / unit, lasso.coef_)
    assert_allclose(Ridge().fit(X, y * unit).coef_ / unit, Ridge().fit(X, y).coef_)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
@pytest.mark.parametrize("model", [LinearRegression(), Ridge(), Lasso(0.1)], ids=repr)
def test_wide_tables_in_extreme_units(model, unit):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(5, 9)) * unit, rng.normal(size=5)
    shrunk = unit < 1 and not isinstance(model, LinearRegression)
    assert_allclose(clone(model).fit(X, y).predict(X), y.mean() if shrunk else y)


@every_model
def test_the_largest_floats(model):
    X = [[1e308], [1.7e308]]
    assert_allclose(clone(model).fit(X, [0, 1]).predict(X), [0, 1], atol=1e-9)


@every_model
@pytest.mark.parametrize("n_rows", [3, 60])
def test_a_constant_column_gets_no_weight(model, data, n_rows):
    X, y = data[0][:n_rows], data[1][:n_rows]
    padded = np.column_stack([np.full(n_rows, 1e9 + 0.1), X, np.resize([0.3, 0.1 + 0.2], n_rows)])
    expected = [0, *clone(model).fit(X, y).coef_, 0]
    assert_allclose(clone(model).fit(padded, y).coef_, expected)


@every_model
def test_nothing_to_learn_gives_the_mean(model, data):
    assert clone(model).fit([[1, 2]], [7]).predict([[5, 5]]) == [7]
    assert clone(model).fit([[1], [1]], [6, 8]).predict([[5]]) == [7]
    assert clone(model).fit(data[0], np.full(60, 0.1)).predict([[9, 9, 9, 9]]) == [0.1]


@every_model
def test_inputs_are_not_written_to(model, data):
    X, y = data
    X.flags.writeable = y.flags.writeable = False
    assert clone(model).fit(X, y).score(X, y) > 0.85


@pytest.mark.parametrize("model", [Ridge, Lasso])
def test_alpha_of_zero_is_linear_regression_and_below_is_refused(model, data):
    assert_allclose(model(0).fit(*data).coef_, LinearRegression().fit(*data).coef_)
    with pytest.raises(ValueError, match="alpha must be"):
        model(-1).fit(*data)
