"""A tool that fits or scores on some of the rows names a bad cell by its row in the whole table."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from mlbook.audit import audit
from mlbook.base import Transformer
from mlbook.impute import SimpleImputer
from mlbook.inspection import permutation_importance
from mlbook.linear_model import Ridge
from mlbook.model_selection import (
    GridSearchCV,
    KFold,
    cross_val_predict,
    cross_val_score,
    learning_curve,
    validation_curve,
)
from mlbook.pipeline import make_pipeline
from mlbook.preprocessing import StandardScaler
from mlbook.tree import DecisionTreeClassifier

SHUFFLED = KFold(3, shuffle=True, random_state=0)
GRID = {"ridge__alpha": [1, 2]}
TOOLS = {
    "score": cross_val_score,
    "shuffled score": lambda *given: cross_val_score(*given, cv=SHUFFLED, scoring="r2"),
    "predict": lambda *given: cross_val_predict(*given, cv=SHUFFLED),
    "search": lambda model, X, y: GridSearchCV(model, GRID, refit=False).fit(X, y),
    "nested": lambda model, X, y: cross_val_score(GridSearchCV(model, GRID), X, y, cv=SHUFFLED),
    "learning curve": lambda *given: learning_curve(*given, shuffle=True, random_state=0),
    "validation curve": lambda *given: validation_curve(
        *given, param_name="ridge__alpha", param_range=[1]
    ),
    "audit": audit,
    "ordered audit": lambda *given: audit(*given, ordered=True),
    "importance": lambda model, X, y: permutation_importance(model.fit(*examples(0)), X, y),
}
BAD = [(np.nan, "missing"), (np.inf, "infinite"), ("oops", "non-numeric")]


def examples(seed):
    X = np.random.default_rng(seed).normal(size=(100, 3))
    return X, X.sum(axis=1)


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(("cell", "kind"), BAD)
@pytest.mark.parametrize("name", ["X", "y"])
def test_the_row_and_the_count_are_the_callers(tool, cell, kind, name):
    for seed in range(9):
        X, y = (
            values.astype(type(cell) if cell != "oops" else object) for values in examples(seed)
        )
        rows = np.random.default_rng(seed).choice(100, 1 + seed // 3, replace=False)
        (X[:, 1] if name == "X" else y)[rows] = cell
        X, y = [(X, y), (X.tolist(), y.tolist()), (pd.DataFrame(X), pd.Series(y))][seed % 3]
        expected = rf"^{name}\w* has {len(rows)} {kind} values? \(first in row {rows.min()}\b"
        with pytest.raises(ValueError, match=expected):
            TOOLS[tool](make_pipeline(StandardScaler(), Ridge()), X, y)


@pytest.mark.parametrize("row", [3, 50, 97])
@pytest.mark.parametrize("name", ["X", "y"])
def test_classifiers_and_polars_name_the_row_too(row, name):
    X, y = examples(0)
    y = 1.0 * (y > 0)
    (X[:, 1] if name == "X" else y)[row] = np.nan
    with pytest.raises(ValueError, match=rf"row {row}\b"):
        cross_val_predict(
            DecisionTreeClassifier(),
            pl.DataFrame(X),
            pl.Series(y),
            cv=SHUFFLED,
            method="predict_proba",
        )


@pytest.mark.parametrize("tool", TOOLS)
def test_a_pipeline_that_imputes_takes_gaps_but_not_infinity(tool):
    X, y = examples(1)
    X[::7, 0] = np.nan
    model = make_pipeline(SimpleImputer(), Ridge())
    assert TOOLS[tool](model, X, y) is not None
    X[81, 2] = np.inf
    with pytest.raises(ValueError, match="row 81, column 2"):
        TOOLS[tool](model, X, y)


def test_a_gap_that_arises_only_in_a_fold_has_the_callers_row():
    class BlankWhatIsNew(Transformer):
        def fit(self, X, y=None):
            self.highest_ = X.max()
            return self

        def transform(self, X):
            return np.where(self.highest_ < X, np.nan, X)

    X, y = examples(0)
    X[73, 1] = 99
    with pytest.raises(ValueError, match="row 73,"):
        cross_val_score(make_pipeline(BlankWhatIsNew(), Ridge()), X, y)
