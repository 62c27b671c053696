import numpy as np
import pandas as pd
import polars as pl
import pytest

from benchmarks.audit_coverage import TASKS, coverage
from mlbook.audit import audit
from mlbook.audit.folds import choose_folds
from mlbook.audit.table import read_audited
from mlbook.datasets import read_table
from mlbook.ensemble import RandomForestClassifier
from mlbook.linear_model import LogisticRegression, Ridge
from mlbook.pipeline import make_pipeline
from mlbook.preprocessing import TableEncoder
from mlbook.tree import DecisionTreeClassifier

TREE = make_pipeline(TableEncoder(), DecisionTreeClassifier(max_depth=3))


def found(report):
    return [(finding.kind, finding.feature) for finding in report.findings]


@pytest.fixture
def loans():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "customer_id": [f"C{at:03}" for at in rng.integers(150, size=500)],
            "applied_on": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(rng.integers(40, size=500), "D"),
            "income": rng.normal(50, 10, 500).round(2),
            "city": rng.choice(["Oslo", "Rome", None], 500),
            "owner": pd.array(rng.choice([True, False, None], 500), dtype="boolean"),
        }
    )
    return X, X["income"] + rng.normal(0, 8, 500) > 50


@pytest.mark.parametrize(
    "options",
    [
        {"groups": "customer_id"},
        {"ordered": "applied_on"},
        {"groups": "customer_id", "ordered": "applied_on"},
    ],
)
def test_a_file_is_audited_by_column_names_and_then_fitted(loans, tmp_path, options):
    loans[0].assign(repaid=loans[1]).to_csv(tmp_path / "loans.csv", index=False)
    table = read_table(tmp_path / "loans.csv")
    X, y = table.drop(columns="repaid"), table["repaid"]
    model = make_pipeline(TableEncoder(), RandomForestClassifier(5))
    report = audit(model, X, y, **options)
    assert report.findings == []
    assert report == audit(model, X, y, **{key: X[name] for key, name in options.items()})
    assert model[-1].random_state is None
    assert len(model.fit(X, y).predict(X.head(1))) == 1


@pytest.mark.parametrize("groups", [None, "customer_id", np.arange(500) % 7])
def test_training_rows_are_strictly_earlier_and_of_other_groups(loans, groups):
    X, y = loans
    table = read_audited(X, y.to_numpy(), True, None, groups, "applied_on")
    folds, _ = choose_folds(table, 0)
    assert len(folds) == 5
    for train, test in folds:
        assert X["applied_on"][train].max() < X["applied_on"][test].min()
        assert groups is None or not set(table.groups[train]) & set(table.groups[test])


def test_times_of_every_type_give_the_same_report(loans):
    X, y = loans
    days = X["applied_on"]
    forms = [days.dt.date, days.astype(str), days.dt.tz_localize("UTC"), days.dt.day_of_year / 2]
    expected = audit(TREE, X, y, ordered="applied_on")
    for times in [*forms, pl.Series(days.to_numpy())]:
        assert audit(TREE, X, y, ordered=times) == expected


@pytest.mark.parametrize("blank", [None, ""])
def test_text_or_a_date_that_is_filled_in_for_some_positives_is_a_leak(loans, blank):
    X, y = loans
    some = y & (np.arange(500) % 3 == 0)
    X = X.assign(reason=np.where(some, "paid", blank), closed_on=X["applied_on"].where(some))
    assert found(audit(TREE, X, y)) == [("leak", "reason"), ("leak", "closed_on")]


def test_the_days_between_two_dates_are_a_leak(loans):
    X, days = loans[0], np.random.default_rng(1).integers(1, 30, 500)
    X = X.assign(closed_on=X["applied_on"] + pd.to_timedelta(days, "D"))
    report = audit(make_pipeline(TableEncoder(), Ridge()), X, days, ordered="applied_on")
    assert [name for kind, name in found(report) if kind == "leak"] == ["closed_on"]


def test_a_sorted_table_is_reported_though_the_model_never_sees_its_row_number(loans):
    order = np.argsort(loans[1].to_numpy(), kind="stable")
    X, y = loans[0].iloc[order], loans[1].iloc[order]
    report = audit(TREE, X.assign(id=np.arange(500)), y)
    assert report.score.estimate < 0.9
    assert found(report) == [("leak", "id")]
    assert "order of the rows" in audit(TREE, X, y).notes[0]
    assert audit(TREE, *loans).notes == []


@pytest.mark.parametrize("groups", [None, "customer_id"])
def test_rows_entered_twice_under_fresh_ids_are_duplicates_and_no_leak(loans, groups):
    X, y = (pd.concat([it, it], ignore_index=True) for it in loans)
    X["customer_id"] = [f"N{at}" for at in range(1000)]
    report = audit(TREE, X.assign(row=np.arange(1000)), y, groups=groups)
    assert found(report) == [("duplicates", None)]
    assert report.findings[0].evidence["repeats"] == 500


def test_no_positives_early_gives_a_report_or_the_real_cause(loans):
    (X, y), model = loans, make_pipeline(TableEncoder(), LogisticRegression())
    report = audit(model, X, y & (np.arange(500) > 100), ordered=True)
    assert "4 periods" in report.method
    assert ("shift", None) in found(report)
    with pytest.raises(ValueError, match="before the last period is of class False"):
        audit(model, X, np.arange(500) > 450, ordered=True)
    with pytest.raises(ValueError, match="more groups with such rows"):
        audit(model, X, X["customer_id"] == X["customer_id"][0], groups="customer_id")


def test_bad_groups_and_times_are_named(loans):
    X, y = loans
    gappy = X.assign(applied_on=X["applied_on"].where(X.index != 7))
    for options, cause in [
        ({"groups": "customer"}, "names no column"),
        ({"groups": "city"}, "'city', given as groups, has .* missing"),
        ({"ordered": "applied_on"}, r"1 missing value \(first in row 7\)"),
        ({"ordered": "customer_id"}, "needs dates or numbers"),
        ({"ordered": ["03/04/2024", "04/03/2024"] * 250}, "needs dates or numbers"),
        ({"ordered": np.ones(500)}, "same time"),
        ({"ordered": [1, 2]}, "rows differ"),
    ]:
        with pytest.raises(ValueError, match=cause):
            audit(TREE, gappy, y, **options)


def test_too_few_groups_get_no_interval_and_a_reason(loans):
    report = audit(TREE, *loans, groups=np.arange(500) % 3)
    estimate, low, high = report.score
    assert estimate > 0.5
    assert np.isnan([low, high]).all()
    assert "no interval" in str(report)
    assert "nan" not in str(report)


@pytest.mark.parametrize(
    "task", ["R², Ames, 1,000 rows", "R², lognormal target", "R², 6 groups", "R², series, 0.97"]
)
def test_intervals_cover_the_fitted_models_score_on_hard_tables(task):
    covered, width, needed = coverage(TASKS[task], range(40))
    assert covered >= 0.9
    assert width < 2.5 * needed


def test_the_new_categories_of_new_groups_cause_no_warning(recwarn):
    rng, maker = np.random.default_rng(0), np.repeat(list("abcdefghij"), 30)
    X = pd.DataFrame({"maker": maker, "size": rng.normal(size=300)})
    assert audit(TREE, X, X["size"] > 0, groups="maker").sources == ["size"]
    assert not recwarn
