"""Judge a model on rows that it was not fitted on, fold by fold."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Column, Indices, Labels, Matrix, Table, Vector
from mlbook.base import clone, is_classifier
from mlbook.metrics.scoring import Scorer, Scoring, get_scorer
from mlbook.model_selection.folds import KFold, Splits, StratifiedKFold
from mlbook.model_selection.sampling import count_rows
from mlbook.validation import as_labels, check_choice, check_integer, take_rows


def cross_val_score(
    estimator: Any,
    X: Table,
    y: Column = None,
    *,
    groups: Column = None,
    scoring: Scoring = None,
    cv: Any = None,
) -> Vector:
    """Return a score for each fold, from a fresh copy of the model fitted on the other rows.

    Args:
        groups: Each row's group, for `GroupKFold`. A search that splits by group gets them too.
        scoring: A name such as "f1", or a function of `(model, X, y)`: see
            `mlbook.metrics.get_scorer`. By default, the model's own `score`.
        cv: A number of folds (5 by default; not shuffled, and stratified for a classifier),
            a splitter such as `KFold`, or a list of `(train, test)` row numbers.

    Examples:
        >>> from mlbook.tree import DecisionTreeClassifier
        >>> X, y = [[1], [2], [9], [7], [8], [9]], [0, 0, 0, 1, 1, 1]
        >>> cross_val_score(DecisionTreeClassifier(max_depth=1), X, y, cv=3)
        array([1. , 1. , 0.5])
    """
    parts = take_parts(make_splits(cv, estimator, X, y, groups), X, y, groups)
    return score_models([estimator], parts, get_scorer(scoring))[1][0]


def cross_val_predict(
    estimator: Any,
    X: Table,
    y: Column = None,
    *,
    groups: Column = None,
    cv: Any = None,
    method: str = "predict",
) -> Any:
    """Predict each row with the copy of the model that did not train on it.

    Args:
        method: "predict" or "predict_proba". The rest is as in `cross_val_score`.

    Examples:
        >>> from mlbook.tree import DecisionTreeRegressor
        >>> cross_val_predict(DecisionTreeRegressor(), [[1], [2], [9]], [10, 20, 90], cv=3)
        array([20., 10., 20.])
    """
    check_choice("method", method, ["predict", "predict_proba"])
    splits = list(make_splits(cv, estimator, X, y, groups))
    tested = np.concatenate([test for _, test in splits])
    if (np.bincount(tested, minlength=len(X)) != 1).any():
        raise ValueError(
            "cross_val_predict needs folds that test each row exactly once, as KFold's do. "
            "With other folds, use cross_val_score."
        )
    classes = np.unique(as_labels(y)) if method == "predict_proba" and y is not None else None
    outputs = []
    for train, test in take_parts(splits, X, y, groups):
        model = fit_copy(estimator, train)
        output = predict_part(model, test, method)
        outputs.append(output if classes is None else _widen(output, model.classes_, classes))
    return np.concatenate(outputs)[np.argsort(tested)]


class Part(NamedTuple):
    """Some rows of the data."""

    X: Table
    y: Column
    groups: Column
    source: "tuple[Part, Indices] | None" = (
        None  # the caller's data, and which of its rows these are
    )


def make_splits(cv: Any, estimator: Any, X: Table, y: Column, groups: Column) -> Splits:
    """Yield the training rows and the test rows of each fold that `cv` stands for."""
    total = count_rows(X=X, y=y, groups=groups)
    if cv is None or isinstance(cv, str | Integral) or not _gives_splits(cv):
        count = check_integer("cv", 5 if cv is None else cv, at_least=2)
        cv = StratifiedKFold(count) if is_classifier(estimator) else KFold(count)
    is_empty = True
    for train, test in cv.split(X, y, groups) if hasattr(cv, "split") else cv:
        is_empty = False
        yield _row_numbers(train, total), _row_numbers(test, total)
    if is_empty:
        raise ValueError("cv gave no folds. A generator works only once: pass the splitter itself.")


def take_parts(
    splits: Iterable[tuple[Indices, Indices]], X: Table, y: Column, groups: Column
) -> Iterator[tuple[Part, Part]]:
    """Yield the training part and the test part of each fold, one fold at a time."""

    def part(rows: Indices) -> Part:
        taken = (None if data is None else take_rows(data, rows) for data in (X, y, groups))
        return Part._make([*taken, (Part(X, y, groups), rows)])

    return ((part(train), part(test)) for train, test in splits)


def fit_copy(estimator: Any, train: Part) -> Any:
    """Fit a fresh copy of the model, so that nothing carries over from one fold to the next."""
    model = clone(estimator)
    splits_by_group = "Group" in type(getattr(model, "cv", None)).__name__
    with callers_rows(estimator, train):
        model.fit(train.X, train.y, **({"groups": train.groups} if splits_by_group else {}))
    return model


def predict_part(model: Any, test: Part, method: str = "predict") -> Any:
    """Return a fitted model's predictions for some rows."""
    with callers_rows(model, test):
        return getattr(model, method)(test.X)


@contextmanager
def callers_rows(estimator: Any, part: Part) -> Iterator[None]:
    """Make a refusal of bad cells in `part` speak of the table that the caller passed.

    The table can't be checked beforehand, since only the model knows what it accepts.
    """
    try:
        yield
    except ValueError as error:
        if part.source is None or (cells := getattr(error, "bad_cells", None)) is None:
            raise
        whole, rows = part.source
        try:
            fit_copy(estimator, whole)  # Its refusal counts the bad cells of every fold.
        except ValueError as on_whole:
            if hasattr(on_whole, "bad_cells"):
                raise on_whole from None
        raise cells._replace(row=int(rows[cells.row])).error() from None


def score_models(
    models: Sequence[Any],
    parts: Iterable[tuple[Part, Part]],
    scorer: Scorer,
    *,
    score_training: bool = False,
    verbose: int = 0,
) -> tuple[Matrix, Matrix]:
    """Return training scores (NaN unless asked for) and test scores, each as (models, folds)."""

    def score(model: Any, part: Part) -> float:
        with callers_rows(model, part):
            return float(scorer(model, part.X, part.y))

    scores = []
    # Folds are the outer loop: each is copied out once, and all models meet the same ones.
    for fold, (train, test) in enumerate(parts, start=1):
        for estimator in models:
            model = fit_copy(estimator, train)
            scores.append((score(model, train) if score_training else np.nan, score(model, test)))
            if verbose:
                print(f"Fold {fold}: {scores[-1][1]:.3f} for {estimator!r}")
    on_train, on_test = np.reshape(scores, (-1, len(models), 2)).T.copy()
    return on_train, on_test


def _gives_splits(cv: Any) -> bool:
    if isinstance(cv, type):
        raise TypeError(f"cv is a class. Call it, as in cv={cv.__name__}().")
    return hasattr(cv, "split") or isinstance(cv, Iterable)


def _row_numbers(rows: Any, total: int) -> Indices:
    rows = np.asarray(rows)
    if rows.dtype == bool and rows.shape == (total,):
        rows = np.flatnonzero(rows)
    is_list = rows.ndim == 1 and rows.size and rows.dtype.kind in "iu"
    if not is_list or rows.min() < 0 or rows.max() >= total:
        raise ValueError(f"Each part of a fold must list some row numbers from 0 to {total - 1}.")
    return rows.astype(np.intp, copy=False)


def _widen(probabilities: Matrix, seen: Labels, classes: Labels) -> Matrix:
    """Give probability 0 to the classes that a fold's training rows lacked."""
    wide = np.zeros((len(probabilities), len(classes)))
    wide[:, np.searchsorted(classes, seen)] = probabilities
    return wide
