"""A target of shape (rows, 1) gives the shapes that it gives in scikit-learn."""

import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.utils import all_estimators

from mlbook.base import clone
from mlbook.linear_model import LinearRegression
from mlbook.metrics import mean_absolute_error, mean_squared_error, r2_score
from mlbook.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from mlbook.pipeline import make_pipeline
from mlbook.preprocessing import StandardScaler

PEERS = dict(all_estimators())
COLUMNS = [np.asarray, np.ndarray.tolist, pd.DataFrame, pl.DataFrame]


@pytest.mark.parametrize("as_column", COLUMNS)
def test_every_route_to_a_prediction_has_scikit_learns_shape(regressor, as_column, examples):
    X, y = examples(regressor)
    column = as_column(y[:, None])
    peer = PEERS[type(getattr(regressor, "estimator", regressor)).__name__]()
    with warnings.catch_warnings(action="ignore"):
        shape = peer.fit(X, y[:, None]).predict(X).shape
    pipeline = make_pipeline(StandardScaler(), clone(regressor))
    for route in [
        lambda y: regressor.fit(X, y).predict(X),
        lambda y: GridSearchCV(pipeline, {}, cv=2).fit(X, y).predict(X),
        lambda y: cross_val_predict(pipeline, X, y, cv=2),
    ]:
        found, flat = route(column), route(y)
        assert (found.shape, flat.shape) == (shape, y.shape)
        np.testing.assert_allclose(found.ravel(), flat)
        for metric in (mean_squared_error, mean_absolute_error, r2_score):
            assert metric(column, found) == pytest.approx(metric(y, found))
            assert metric(column, flat) == pytest.approx(metric(y, found))
    np.testing.assert_allclose(
        cross_val_score(regressor, X, column, cv=2), cross_val_score(regressor, X, y, cv=2)
    )


@pytest.mark.parametrize("seed", range(10))
def test_a_lines_error_by_hand_does_not_broadcast(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, (50, 1 + seed % 3))
    y = rng.normal(8 * x[:, :1])
    line, peer = LinearRegression().fit(x, y), PEERS["LinearRegression"]().fit(x, y)
    assert np.mean((line.predict(x) - y) ** 2) == pytest.approx(np.mean((peer.predict(x) - y) ** 2))
    np.testing.assert_allclose(line.coef_, peer.coef_, strict=True)
    np.testing.assert_allclose(line.intercept_, peer.intercept_, strict=True)
