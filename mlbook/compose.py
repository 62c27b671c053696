"""Build a model out of steps for different columns, or for the target."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from mlbook.arrays import Column, Table, Vector
from mlbook.base import Regressor, clone
from mlbook.linear_model import LinearRegression
from mlbook.pipeline import check_step, fit_transform
from mlbook.preprocessing.by_column import ColumnTransformer, make_column_transformer
from mlbook.preprocessing.function import FunctionTransformer
from mlbook.preprocessing.selection import make_column_selector
from mlbook.validation import as_flat, as_vector, check_choice

__all__ = [
    "ColumnTransformer",
    "TransformedTargetRegressor",
    "make_column_selector",
    "make_column_transformer",
]


class TransformedTargetRegressor(Regressor):
    """Fit a regressor to a transformed target, such as the log of a price, and predict the price.

    Args:
        regressor: The model, which is copied. By default, `LinearRegression`.
        transformer: A step with an `inverse_transform`, which is copied and fitted on the target.
        func: A function of the target, in place of `transformer`.
        inverse_func: The function that undoes `func`.
        check_inverse: Whether `fit` warns if the transformation can't be undone.

    Attributes:
        regressor_: The fitted model.
        transformer_: The fitted step.

    Examples:
        >>> model = TransformedTargetRegressor(func=np.log, inverse_func=np.exp)
        >>> model.fit([[0], [1], [2]], [1, 10, 100]).predict([[3]]).round(6)
        array([1000.])
    """

    def __init__(
        self,
        regressor: Any = None,
        *,
        transformer: Any = None,
        func: Callable[..., Any] | None = None,
        inverse_func: Callable[..., Any] | None = None,
        check_inverse: bool = True,
    ) -> None:
        self.regressor = regressor
        self.transformer = transformer
        self.func = func
        self.inverse_func = inverse_func
        self.check_inverse = check_inverse

    def fit(self, X: Table, y: Column) -> Self:
        """Transform the target, and fit the regressor to the result."""
        check_choice("check_inverse", self.check_inverse, (True, False))
        regressor = LinearRegression() if self.regressor is None else self.regressor
        check_step("regressor", regressor, ("fit", "predict"), "Give a model such as Ridge().")
        transformer, column = self._new_transformer(), as_vector(y)[:, None]
        with np.errstate(all="ignore"):  # The log of 0 is refused just below, with its row.
            targets = as_vector(fit_transform(transformer, column, None), name="The transformed y")
        undo = transformer.inverse_transform
        FunctionTransformer(transformer.transform, undo, check_inverse=self.check_inverse).fit(
            column
        )
        self.regressor_ = clone(regressor).fit(X, targets)
        self.transformer_, self._flat = transformer, np.asarray(y).ndim == 1
        return self

    def predict(self, X: Table) -> Vector:
        """Return the regressor's predictions, in the target's own units."""
        self._check_fitted()
        column = as_flat(self.regressor_.predict(X))[:, None]
        predictions = as_flat(self.transformer_.inverse_transform(column))
        return predictions if self._flat else predictions[:, None]

    @property
    def n_features_in_(self) -> int:  # type: ignore[override]
        """The number of columns that the regressor was fitted on."""
        return self.regressor_.n_features_in_

    @property
    def feature_names_in_(self) -> Any:  # type: ignore[override]
        """The names of those columns, if they had any."""
        return self.regressor_.feature_names_in_

    def _new_transformer(self) -> Any:
        has_func, has_inverse = self.func is not None, self.inverse_func is not None
        if has_func != has_inverse or (has_func and self.transformer is not None):
            raise ValueError("Give either a transformer, or both func and inverse_func.")
        if self.transformer is None:
            return FunctionTransformer(self.func, self.inverse_func, check_inverse=False)
        methods = ("fit", "transform", "inverse_transform")
        check_step("transformer", self.transformer, methods, "Give one such as StandardScaler().")
        return clone(self.transformer)

    def __sklearn_is_fitted__(self) -> bool:
        return "regressor_" in vars(self)
