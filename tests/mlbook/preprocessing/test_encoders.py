"""The plain steps beside scikit-learn's."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import preprocessing as peer

from mlbook import preprocessing
from mlbook.preprocessing import FunctionTransformer, MinMaxScaler, OrdinalEncoder, TargetEncoder

POOLING = [
    {},
    {"min_frequency": 6},
    {"min_frequency": 0.1},
    {"max_categories": 1},
    {"max_categories": 4},
    {"max_categories": 8},
    {"min_frequency": 3, "max_categories": 6},
]


def table(seed, rows=80, values=8):
    rng = np.random.default_rng(seed)
    sizes = np.minimum(rng.geometric(0.3, rows), values)
    towns = np.array([np.nan, *"abcdefghijkl"], dtype=object)[rng.permutation(sizes) - 1]
    return pd.DataFrame({"town": pd.Series(towns, dtype=object), "size": sizes})


def both(name, **settings):
    dense = {"sparse_output": False} if name == "OneHotEncoder" else {}
    return getattr(preprocessing, name)(**settings), getattr(peer, name)(**settings, **dense)


def assert_same_encoding(ours, theirs, seed):
    X, new = table(seed), table(seed + 9, values=12)
    with warnings.catch_warnings(action="ignore"):
        expected = theirs.fit(X).transform(new)
    assert_array_equal(ours.fit_transform(X), theirs.transform(X))
    assert_array_equal(ours.transform(new), expected)
    assert_array_equal(ours.get_feature_names_out(), theirs.get_feature_names_out())
    if hasattr(theirs, "infrequent_categories_"):
        assert str(ours.infrequent_categories_) == str(theirs.infrequent_categories_)


@pytest.mark.parametrize("pooling", POOLING, ids=str)
@pytest.mark.parametrize("handle_unknown", ["ignore", "infrequent_if_exist"])
def test_rare_and_unseen_indicators(pooling, handle_unknown):
    for seed, drop in enumerate([None, "if_binary", None if pooling == POOLING[3] else "first"]):
        pair = both("OneHotEncoder", handle_unknown=handle_unknown, drop=drop, **pooling)
        assert_same_encoding(*pair, seed)


@pytest.mark.parametrize("pooling", POOLING, ids=str)
@pytest.mark.parametrize("missing", [np.nan, -2])
def test_ordinal_numbers(pooling, missing):
    settings = {"handle_unknown": "use_encoded_value", "unknown_value": -1, **pooling}
    for seed in range(3):
        assert_same_encoding(
            *both("OrdinalEncoder", encoded_missing_value=missing, **settings), seed
        )


@pytest.mark.parametrize("pooling", POOLING, ids=str)
@pytest.mark.parametrize("name", ["OneHotEncoder", "OrdinalEncoder"])
def test_categories_are_restored(name, pooling):
    X = table(0).dropna()
    restored = [it.inverse_transform(it.fit_transform(X)) for it in both(name, **pooling)]
    assert_array_equal(*restored)


def test_ordinal_gaps_and_strangers_are_restored_and_other_numbers_refused():
    encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    encoder.fit([["a"], [None]])
    assert str(encoder.inverse_transform([[0], [np.nan], [-1]]).ravel()) == "['a' nan None]"
    with pytest.raises(ValueError, match="no category"):
        encoder.inverse_transform([[1]])


def test_given_categories_keep_their_order():
    for name in ("OneHotEncoder", "OrdinalEncoder"):
        ours, theirs = both(name, categories=[["S", "M", "L", "XL"]])
        assert_array_equal(*(it.fit_transform([["L"], ["S"]]) for it in (ours, theirs)))
        with pytest.raises(ValueError, match=r"column 0 .* 'XS'"):
            ours.fit([["XS"]])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"handle_unknown": "use_encoded_value"}, "Give unknown_value"),
        ({"handle_unknown": "use_encoded_value", "unknown_value": 1}, "no category has"),
        ({"encoded_missing_value": 0}, "no category has"),
        ({"categories": [["a", "a"]]}, "twice"),
        ({"categories": ["a"]}, "a list for each"),
    ],
)
def test_ordinal_numbers_that_would_collide_are_refused(settings, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        OrdinalEncoder(**settings).fit([["a"], ["b"], [None]])


@pytest.mark.filterwarnings("ignore::FutureWarning")  # scikit-learn is retiring random_state here.
@pytest.mark.parametrize("smooth", ["auto", 0, 0.5, 20])
@pytest.mark.parametrize("kind", ["binary", "multiclass", "continuous"])
def test_target_means(kind, smooth):
    X, new, noise = table(0), table(1, values=12), np.random.default_rng(2).normal(size=80)
    y = {
        "binary": np.where(noise + X["size"] > 3, "yes", "no"),
        "multiclass": np.digitize(noise + X["size"], [2, 4]),
        "continuous": noise + X["size"],
    }[kind]
    ours, theirs = both("TargetEncoder", smooth=smooth, random_state=3)
    assert_allclose(ours.fit_transform(X, y), theirs.fit_transform(X, y), atol=1e-12)
    assert_allclose(ours.transform(new), theirs.transform(new), atol=1e-12)
    assert_array_equal(ours.get_feature_names_out(), theirs.get_feature_names_out())
    assert ours.target_type_ == kind


def test_a_row_never_sees_its_own_target():
    X, y = table(0), np.random.default_rng(0).normal(size=80)
    changed = np.append(100, y[1:])
    before, after = (TargetEncoder(random_state=0).fit_transform(X, it) for it in (y, changed))
    assert_array_equal(before[0], after[0])
    assert (before != after).any()


def test_folds_that_miss_a_row_are_refused():
    with pytest.raises(ValueError, match="exactly one test fold"):
        TargetEncoder(cv=[([0, 1], [2])]).fit_transform([["a"]] * 3, [0.5, 1, 2])


@pytest.mark.parametrize("settings", [{}, {"feature_range": (-3, 5), "clip": True}])
def test_min_max_scaling(settings):
    X = np.random.default_rng(0).normal(size=(40, 3)) * [1, 1e6, 0]
    X[::7, 0] = np.nan
    ours, theirs = (it.fit(X[:20]) for it in both("MinMaxScaler", **settings))
    assert_allclose(ours.transform(X), scaled := theirs.transform(X), atol=1e-12)
    assert_allclose(ours.inverse_transform(scaled), theirs.inverse_transform(scaled), atol=1e-6)
    assert_allclose([ours.min_, ours.scale_], [theirs.min_, theirs.scale_])
    with pytest.raises(ValueError, match="feature_range"):
        MinMaxScaler((1, 0)).fit(X)


def test_a_function_gets_the_frame_and_names_its_features():
    X = table(0)[["size"]]
    settings = {"func": np.round, "kw_args": {"decimals": -1}, "feature_names_out": "one-to-one"}
    ours, theirs = both("FunctionTransformer", **settings)
    pd.testing.assert_frame_equal(ours.fit_transform(X), theirs.fit_transform(X))
    assert ours.get_feature_names_out().tolist() == ["size"]
    with pytest.raises(AttributeError, match="one-to-one"):
        FunctionTransformer(np.log).fit(X).get_feature_names_out()
    with pytest.warns(UserWarning, match="does not undo"):
        FunctionTransformer(np.log, np.expm1).fit(X)
