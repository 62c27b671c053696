import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import compose as peer
from sklearn import feature_extraction, linear_model, model_selection, preprocessing

from mlbook import compose
from mlbook.compose import (
    TransformedTargetRegressor,
    make_column_selector,
    make_column_transformer,
)
from mlbook.impute import SimpleImputer
from mlbook.linear_model import Ridge
from mlbook.model_selection import cross_val_score
from mlbook.pipeline import make_pipeline
from mlbook.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)

rng = np.random.default_rng(0)
X = pd.DataFrame(
    {
        "age": rng.integers(20, 70, 30),
        "home": rng.choice(["own", "rent"], 30),
        "income": rng.lognormal(size=30),
        "debt": rng.random(30),
    }
)
y = X["income"].to_numpy() + 1


@pytest.mark.parametrize(
    "columns",
    [
        ["income", "age"],
        [2, -4],
        [True, False, True, False],
        slice(2, None),
        slice("income", "debt"),
        X.columns[2:],
        make_column_selector("^(age|debt)", dtype_include="number"),
        make_column_selector(dtype_include="number", dtype_exclude=float),
        [],
    ],
    ids=str,
)
@pytest.mark.parametrize("remainder", ["drop", "passthrough", StandardScaler()], ids=str)
def test_columns_are_chosen_joined_and_named_as_in_scikit_learn(columns, remainder):
    steps = [(StandardScaler(), columns), (OneHotEncoder(), ["home"])]
    ours, theirs = (
        it.make_column_transformer(*steps, remainder=remainder) for it in (compose, peer)
    )
    assert_allclose(ours.fit_transform(X), expected := theirs.fit_transform(X))
    assert_allclose(ours.transform(X.iloc[:, ::-1].assign(extra="x")), expected)
    assert_allclose(ours.transform(pl.DataFrame(X.to_dict("list"))), expected)
    assert_array_equal(ours.get_feature_names_out(), theirs.get_feature_names_out())
    assert ours.output_indices_ == theirs.output_indices_
    assert ours.named_transformers_.keys() == theirs.named_transformers_.keys()


def test_its_steps_work_inside_ours_and_ours_inside_its_search():
    steps = make_column_transformer(
        (feature_extraction.text.CountVectorizer(), "home"),
        (preprocessing.StandardScaler(), ["income"]),
    )
    grid = {"columntransformer__standardscaler": ["drop", preprocessing.StandardScaler()]}
    search = model_selection.GridSearchCV(make_pipeline(steps, Ridge(1e-9)), grid).fit(X, y)
    assert search.best_index_ == 1
    assert search.best_score_ == pytest.approx(1)
    assert steps.set_params(standardscaler__with_std=False).transformers[1][1].with_std is False


@pytest.mark.parametrize(
    ("step", "columns", "cause"),
    [
        (StandardScaler(), ["wage"], r"lacks .*'wage'"),
        (StandardScaler(), [4], "positions below 4"),
        (StandardScaler(), ["age", 2], "must be names"),
        (StandardScaler, ["age"], "is a class"),
        (Ridge(), ["age"], "no transform"),
        ("passthrough", "age", "put that in a list"),
    ],
)
def test_a_slip_is_named(step, columns, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make_column_transformer((step, columns)).fit(X)


def test_names_pass_through_a_whole_pipeline():
    numbers = make_pipeline(SimpleImputer(), PolynomialFeatures(include_bias=False))
    steps = make_column_transformer(
        (numbers, ["age"]), (OneHotEncoder(), ["home"]), verbose_feature_names_out=False
    )
    model = make_pipeline(steps, StandardScaler(), Ridge()).fit(X, y)
    assert model[:-1].get_feature_names_out().tolist() == ["age", "age^2", "home_own", "home_rent"]


def test_an_error_deep_in_a_pipeline_names_the_callers_column_and_row():
    gappy = X.assign(debt=X["debt"].mask(X.index == 17))
    steps = make_column_transformer((StandardScaler(), [3, 0]), verbose_feature_names_out=False)
    model = make_pipeline(steps, Ridge())
    for table, column in [(gappy, '"debt"'), (gappy.to_numpy(), "3")]:
        with pytest.raises(ValueError, match=f"row 17, column {column}"):
            cross_val_score(model, table, y)
    with pytest.raises(ValueError, match='row 17, column "debt"'):
        model.fit(X, y).predict(gappy.iloc[:, ::-1])

    categories = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    steps = make_column_transformer((categories, [1]))
    for read, column in [(pd.DataFrame, '"home"'), (np.array, "1")]:
        with pytest.raises(ValueError, match=f"column {column} that fit never saw"):
            steps.fit(read(X)).transform(read(X.assign(home="boat")))


def test_a_nameless_feature_is_not_blamed_on_a_column():
    spoil = FunctionTransformer(lambda table: np.full((len(table), 1), np.nan))
    steps = make_column_transformer((make_pipeline(spoil, PolynomialFeatures()), ["age"]))
    with pytest.raises(ValueError, match="row 0, column 0"):
        steps.fit(X)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"func": np.log, "inverse_func": np.exp},
        {"transformer": StandardScaler()},
        {"transformer": preprocessing.PowerTransformer()},
    ],
    ids=str,
)
@pytest.mark.parametrize("shape", [(-1,), (-1, 1)])
def test_a_transformed_target_agrees_with_scikit_learn(settings, shape):
    rows, targets = X[["age", "income"]], y.reshape(shape)
    ours = TransformedTargetRegressor(Ridge(), **settings).fit(rows, targets)
    theirs = peer.TransformedTargetRegressor(linear_model.Ridge(), **settings).fit(rows, targets)
    assert_allclose(ours.predict(rows), theirs.predict(rows), strict=True)


def test_a_target_that_cannot_be_transformed_or_restored_is_reported():
    with pytest.raises(ValueError, match=r"transformed y has 1 infinite value \(first in row 1"):
        TransformedTargetRegressor(func=np.log, inverse_func=np.exp).fit([[0], [1]], [3, 0])
    with pytest.warns(UserWarning, match="does not undo"):
        TransformedTargetRegressor(func=np.log1p, inverse_func=np.exp).fit([[0], [1]], [3, 0])
