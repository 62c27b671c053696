import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from benchmarks.audit_cases import HONEST, linear
from benchmarks.audit_faults import BLATANT, NO_FAULT, SETTINGS, false_alarms, is_found, plant
from mlbook import datasets
from mlbook.audit import audit
from mlbook.impute import SimpleImputer
from mlbook.linear_model import Ridge
from mlbook.pipeline import make_pipeline
from mlbook.tree import DecisionTreeClassifier

TREE = make_pipeline(SimpleImputer(), DecisionTreeClassifier(max_depth=4))
LINE = make_pipeline(SimpleImputer(), Ridge())


def leaks(model, X, y, **options):
    return [it.feature for it in audit(model, X, y, **options).findings if it.kind == "leak"]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def table(rng):
    X = pd.DataFrame(rng.normal(size=(600, 3)), columns=["a", "b", "c"])
    return X, X.sum(axis=1).to_numpy() + rng.normal(size=600)


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("fault", BLATANT)
def test_each_blatant_fault_is_found_in_each_setting(fault, setting):
    for seed in range(2):
        assert is_found(BLATANT[fault], plant(BLATANT[fault], SETTINGS[setting], seed))


def test_the_settings_alone_seldom_raise_an_alarm():
    cases = [plant(NO_FAULT, setting, seed) for setting in SETTINGS.values() for seed in range(5)]
    assert np.mean([bool(false_alarms(case)) for case in cases]) <= 0.05


@pytest.mark.parametrize("kind", ["Blobs", "Steady series"])
def test_easy_tasks_and_slow_series_seldom_raise_an_alarm(kind):
    draws = [draw for name, draw in HONEST.items() if name.startswith(kind)]
    cases = [draw(np.random.default_rng(seed)) for draw in draws for seed in range(30)]
    assert np.mean([bool(false_alarms(case)) for case in cases]) <= 0.05


@pytest.mark.parametrize("drop_first", [False, True])
@pytest.mark.parametrize("separator", ["_", "="])
def test_dummies_are_reported_as_their_column(table, rng, separator, drop_first):
    X, y = table[0], table[1] > 0
    X["home_type"] = rng.choice(["own", "rent", "other"], 600)
    X["loan_status"] = np.array(["a_1", "a_2", "b", "c", "d", "e"])[
        rng.integers(3, size=600) + 3 * y
    ]
    X["outcome"] = rng.choice(["won", "lost"], 600)
    X = pd.get_dummies(X, prefix_sep=separator, drop_first=drop_first)
    assert leaks(TREE, X, y) == ["loan_status"]


def test_the_targets_own_dummies_are_leaks_with_or_without_names(table):
    X, y = table[0], np.digitize(table[1], [-1, 1])
    X = X.join(pd.get_dummies(y, prefix="grade", dtype=float))
    assert leaks(TREE, X, y) == ["grade"]
    assert leaks(TREE, X.to_numpy(), y) == ["feature 3", "feature 4", "feature 5"]


def test_an_innocent_flag_beside_a_leak_is_not_named(table):
    X, y = table[0], table[1] > 4
    X["is_refunded"], X["is_staff"] = y, ~y & (np.arange(600) < 10)
    assert leaks(TREE, X, y) == ["is_refunded"]


def test_a_label_that_was_cut_from_a_column_is_a_leak_even_among_strong_features():
    X, _ = datasets.load_breast_cancer(return_X_y=True)
    assert "feature 1" in leaks(TREE, X, X[:, 1] > 19)


def test_a_common_value_of_a_measurement_is_no_placeholder():
    assert leaks(TREE, *load_iris(return_X_y=True)) == []


def test_a_noisy_copy_of_the_label_stands_out_among_weak_features(table, rng):
    X, y = table[0], table[1] > 0
    assert leaks(TREE, X.assign(risk=y + rng.normal(0, 0.1, 600)), y) == ["risk"]


def test_part_of_a_quantity_can_be_given_away(table, rng):
    X, y = table
    paid = np.where(rng.random(600) < 0.3, y, 0)
    assert leaks(LINE, X.assign(paid=paid), y) == ["paid"]
    assert leaks(LINE, X.assign(bonus=np.where(y > 2, rng.random(600), np.nan)), y) == ["bonus"]
    assert leaks(LINE, X.assign(claimed=y > 0), np.maximum(y, 0)) == ["claimed"]


def test_one_formula_does_not_hide_another(table, rng):
    X, y = table[0], np.exp(table[1] / 4)
    net, units = rng.normal(size=600), rng.integers(1, 30, 600)
    X = X.assign(net=net, tax=y - net, units=units, price=y / units, copy=2 * y)
    assert leaks(LINE, X, y) == ["net", "tax", "units", "price", "copy"]


@pytest.mark.parametrize("patients", [6, 20, 100])
def test_a_value_tied_to_a_patient_proves_nothing(patients):
    groups = np.arange(patients).repeat(600 // patients)
    for seed in range(10):
        rng = np.random.default_rng(seed)
        y = rng.permutation(np.arange(patients) % 2)[groups]
        X = np.column_stack([rng.normal(70, 10, patients)[groups], rng.normal(size=(600, 2))])
        assert leaks(TREE, X, y, groups=groups) == []
    assert leaks(TREE, X, y) == ["feature 0"]


def test_yesterdays_value_of_a_slow_series_is_no_leak(rng):
    y = linear(rng, rows=1001, memory=0.995).y
    X = np.column_stack([y[:-1], y[1:] + rng.normal(0, 0.01, 1000)])
    assert leaks(LINE, X, y[1:], ordered=True) == ["feature 1"]


@pytest.mark.parametrize("seed", range(5))
def test_a_near_perfect_score_names_its_columns_even_without_a_leak(seed):
    X = np.random.default_rng(seed).normal(size=(400, 12))
    report = audit(Ridge(), X[:, 1:], X[:, 3] + X[:, 8] + 0.1 * X[:, 0])
    assert report.findings == []
    assert sorted(report.sources) == ["feature 2", "feature 7"]
    assert "'feature 7'" in str(report).replace("\n  ", " ")
    assert "No findings" not in str(report)


def test_columns_that_only_work_together_are_named_as_the_source(rng):
    X = rng.integers(2, size=(600, 4))
    report = audit(DecisionTreeClassifier(), X, X[:, 1] ^ X[:, 3])
    assert sorted(report.sources) == ["feature 1", "feature 3"]
