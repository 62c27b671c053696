import numpy as np
import pandas as pd
import pytest

from mlbook.audit import audit
from mlbook.base import BaseEstimator
from mlbook.dummy import DummyClassifier, DummyRegressor
from mlbook.pipeline import make_pipeline


class Blind(BaseEstimator):
    """Takes any table, so that only the audit's own code meets the odd cells."""

    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return np.zeros((len(X), 1))


def odd_table(rng):
    rows = int(rng.choice([20, 23, 60, 200]))
    y = rng.integers(rng.choice([2, 3, 15]), size=rows) * (rng.random(rows) < rng.choice([0.3, 1]))
    y = np.sort(y) if rng.random() < 0.3 else y
    makers = [
        lambda: np.full(rows, np.nan),
        lambda: np.ones(rows),
        lambda: [None] * rows,
        lambda: [""] * rows,
        lambda: np.arange(rows) + 2**60,
        lambda: np.where(np.arange(rows) == 3, 1.0, np.nan),
        lambda: np.where(y > 0, np.inf, rng.random(rows)),
        lambda: rng.normal(size=rows) * 10.0 ** rng.integers(-150, 150),
        lambda: rng.choice(np.array(["a", 1, 2.5, None], dtype=object), rows),
        lambda: pd.to_timedelta(rng.integers(9, size=rows), "D"),
        lambda: pd.Series(pd.date_range("2024", periods=rows)).where(y > 0),
        lambda: y,
        lambda: y > 0,
    ]
    chosen = rng.integers(len(makers), size=rng.integers(1, 5))
    return pd.DataFrame({at: makers[maker]() for at, maker in enumerate(chosen)}), y


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_an_odd_table_gets_a_sound_report_or_one_of_our_refusals(first):
    refusals = []
    for seed in range(first, first + 30):
        rng = np.random.default_rng(seed)
        X, y = odd_table(rng)
        model = make_pipeline(Blind(), [DummyClassifier, DummyRegressor][seed % 2]())
        groups = [None, rng.integers(rng.choice([2, 6, 50]), size=len(y))][rng.integers(2)]
        ordered = [False, True, rng.integers(rng.choice([2, 9]), size=len(y))][rng.integers(3)]
        try:
            report = audit(model, X, y, groups=groups, ordered=ordered)
        except ValueError as error:
            refusals.append(str(error))
            continue
        estimate, low, high = report.score
        assert low <= estimate <= high <= 1 or "no interval" in str(report)
        assert "nan" not in str(report)
    assert len(refusals) < 10
    ours = ("All the rows", "Every training row", "There are too few", "y has one value", "y is")
    assert [refusal for refusal in refusals if not refusal.startswith(ours)] == []
