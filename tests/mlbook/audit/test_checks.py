import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import linear_model as peer

from mlbook import datasets, metrics
from mlbook.audit import audit
from mlbook.cluster import KMeans
from mlbook.dummy import DummyClassifier
from mlbook.impute import SimpleImputer
from mlbook.linear_model import LinearRegression, LogisticRegression
from mlbook.model_selection import KFold, StratifiedKFold, cross_val_predict
from mlbook.neighbors import KNeighborsClassifier
from mlbook.pipeline import make_pipeline
from mlbook.preprocessing import OneHotEncoder
from mlbook.tree import DecisionTreeClassifier

TREE = make_pipeline(SimpleImputer(), DecisionTreeClassifier(max_depth=4))


def found(report):
    return [(finding.kind, finding.feature) for finding in report.findings]


def audit_table(table, **options):
    model = TREE if table.target_names else LinearRegression()
    return audit(model, table.data, table.target, feature_names=table.feature_names, **options)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def clean(rng):
    X = rng.normal(size=(600, 4))
    return X, X.sum(axis=1) + rng.normal(size=600)


def test_the_bike_leak_is_found_and_called_suspect():
    report = audit_table(datasets.load_bike_sharing())
    assert found(report) == [("leak", "casual"), ("leak", "registered")]
    assert "'casual' is suspect" in str(report)


def test_the_bike_shift_is_found_only_when_rows_are_ordered():
    days = datasets.load_bike_sharing().without("casual", "registered", "year")
    assert found(audit_table(days)) == []
    assert "target" in [it.evidence["what"] for it in audit_table(days, ordered=True).findings]


def test_hypothyroid_is_imbalanced_and_scored_as_the_metrics_would():
    patients = datasets.load_hypothyroid()
    report, y = audit_table(patients), patients.target
    assert found(report) == [("duplicates", None), ("imbalance", None)]
    assert report.findings[0].evidence["repeats"] == 77
    folds = StratifiedKFold(shuffle=True, random_state=0)
    predicted = cross_val_predict(TREE, patients.data, y, cv=folds)
    assert report.rare_class == "hypothyroid"
    assert report.score.estimate == metrics.accuracy_score(y, predicted)
    assert report.baseline == (y == "healthy").mean()
    assert report.recall.estimate == metrics.recall_score(y, predicted, pos_label="hypothyroid")
    precision = metrics.precision_score(y, predicted, pos_label="hypothyroid")
    assert report.precision.estimate == precision


@pytest.mark.parametrize(
    "name", ["credit", "breast_cancer", "penguins", "digits", "ames_housing", "taipei_housing"]
)
def test_clean_real_tables_have_no_findings(name):
    report = audit_table(getattr(datasets, f"load_{name}")())
    assert report.findings == []
    assert report.baseline < report.score.low < report.score.estimate < report.score.high


@pytest.mark.parametrize("make", [datasets.make_loans, datasets.make_moons, datasets.make_blobs])
def test_clean_simulated_tables_have_no_findings(make):
    assert audit(TREE, *make(400, random_state=0), ordered=True).findings == []


def test_r2_is_that_of_the_pooled_predictions(clean):
    predicted = cross_val_predict(
        LinearRegression(), *clean, cv=KFold(shuffle=True, random_state=0)
    )
    expected = metrics.r2_score(clean[1], predicted)
    assert audit(LinearRegression(), *clean).score.estimate == pytest.approx(expected)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
@pytest.mark.parametrize("leak", [np.exp, np.negative, lambda y: np.round(y, 1)])
def test_a_disguised_copy_of_the_target_is_a_leak_in_any_units(clean, leak, unit):
    X, y = clean
    report = audit(LinearRegression(), np.column_stack([X, leak(y) * unit]), (y + 50) / unit)
    assert found(report) == [("leak", "feature 4")]


def test_a_ratio_is_a_leak_even_with_gaps(rng):
    X = rng.lognormal(size=(300, 4))
    y = X[:, 0] / X[:, 2]
    X[:20, 0] = np.nan
    report = audit(make_pipeline(SimpleImputer(), LinearRegression()), X, y)
    assert found(report)[:2] == [("leak", "feature 0"), ("leak", "feature 2")]


def test_a_gap_can_be_a_leak(clean, rng):
    X, y = clean[0], clean[1] > 0
    dose = np.where(y, rng.normal(size=600), np.nan)
    assert found(audit(TREE, np.column_stack([X, dose]), y)) == [("leak", "feature 4")]


def test_indicators_are_judged_as_one_column(clean, rng):
    X, y = clean[0], clean[1] > 0
    notes = np.eye(4)[2 * y + rng.integers(2, size=600)]
    names = [*"abcd", *(f"note={value}" for value in "pqrs")]
    assert found(audit(TREE, np.hstack([X, notes]), y, feature_names=names)) == [("leak", "note")]


def test_sorting_by_the_target_is_no_leak(clean):
    order = np.argsort(clean[1])
    X = np.column_stack([clean[0], np.ones(600), np.arange(600) % 2])
    assert audit(LinearRegression(), X[order], clean[1][order]).findings == []


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_frames_with_text_are_audited_by_column_name(frame, rng):
    y = rng.choice(["sick", "well"], 200)
    columns = {name: rng.choice(list("abcdefgh"), 200).tolist() for name in ("ward", "town")}
    X = frame(columns | {"treated": ["yes" if label == "sick" else "no" for label in y]})
    model = make_pipeline(OneHotEncoder(), DecisionTreeClassifier())
    assert found(audit(model, X, y)) == [("leak", "treated")]


def test_groups_cure_duplicates_and_expose_a_model_that_only_memorized(rng):
    people = np.arange(150).repeat(3)
    X, y = rng.normal(size=(150, 4))[people], rng.integers(2, size=150)[people]
    fooled, honest = (audit(KNeighborsClassifier(1), X, y, groups=it) for it in (None, people))
    assert found(fooled) == [("duplicates", None)]
    assert fooled.score.estimate > 0.9
    assert found(honest) == [("no_better_than_baseline", None)]
    assert honest.score.high - honest.score.low > 0.14  # As wide as for 150 rows, not 450.


def test_repeats_that_chance_explains_are_no_finding(rng):
    X = rng.integers(3, size=(500, 4))
    assert audit(TREE, X, X.sum(axis=1) > 4).findings == []


def test_repeats_that_nested_categories_explain_are_no_finding(rng):
    shop = rng.integers(200, size=800)
    X = np.column_stack([np.arange(800), shop, shop // 4, shop // 40])
    assert ("duplicates", None) not in found(audit(TREE, X, rng.integers(2, size=800)))


def test_a_model_that_ignores_a_rare_class_gets_no_credit(rng):
    report = audit(DummyClassifier(), rng.normal(size=(1000, 2)), np.arange(1000) < 3)
    assert found(report) == [("imbalance", None), ("no_better_than_baseline", None)]
    assert report.recall.estimate == 0 < report.recall.high
    assert "undefined" in str(report)


def test_a_moved_feature_is_named(clean):
    X, y = clean
    report = audit(
        LinearRegression(),
        np.column_stack([X, X[::-1, 0] + (np.arange(600) > 300)]),
        y,
        ordered=True,
    )
    assert found(report) == [("shift", "feature 4")]


def test_a_changed_rule_shows_in_the_errors_alone(clean):
    X, y = clean[0], (clean[1] > 0) ^ (np.arange(600) > 470)
    findings = audit(LogisticRegression(), X, y, ordered=True).findings
    assert [it.evidence["what"] for it in findings if it.kind == "shift"] == ["errors"]


def test_nothing_passed_in_is_changed_and_the_report_repeats(clean):
    model, (X, y) = peer.Ridge(), clean
    X.flags.writeable = y.flags.writeable = False
    report = audit(model, X, y)
    assert not hasattr(model, "coef_")
    assert pickle.loads(pickle.dumps(report)) == audit(model, X.tolist(), y[:, None])


def test_bad_input_is_named(clean):
    X, y = clean
    with pytest.raises(TypeError, match="classifier or a regressor"):
        audit(KMeans(), X, y)
    with pytest.raises(ValueError, match="use a regressor"):
        audit(TREE, X, np.arange(600))
    for arguments, options, cause in [
        ((X[:19], y[:19]), {}, "too few"),
        ((X, y[:99]), {}, "rows differ"),
        ((X, y * 0), {}, "nothing to predict"),
        ((X, y), {"feature_names": ["a"]}, "must list 4 names"),
        ((X, y), {"groups": np.ones(600)}, "one group"),
        ((np.where(X > 2, np.nan, X), y), {}, "SimpleImputer"),
    ]:
        with pytest.raises(ValueError, match=cause):
            audit(LinearRegression(), *arguments, **options)


@pytest.mark.parametrize("seed", range(5))
def test_on_an_easy_task_only_a_copy_of_the_label_is_suspect(seed):
    X, y = datasets.make_blobs(300, 10, random_state=seed)
    assert audit(DecisionTreeClassifier(), X, y).findings == []
    findings = audit(DecisionTreeClassifier(), np.column_stack([y, X]), y).findings
    assert [finding.feature for finding in findings] == ["feature 0"]
