"""Make a step out of a plain function."""

import warnings
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from mlbook.arrays import Column, Labels, Table
from mlbook.base import Transformer
from mlbook.preprocessing.names import input_names
from mlbook.validation import as_matrix, check_choice, take_rows


class FunctionTransformer(Transformer):
    """Apply a function that learns nothing, such as a logarithm, as a step of a pipeline.

    Args:
        func: The function. It gets the table as it was given. None leaves the table as it is.
        inverse_func: The function that undoes it.
        validate: Whether to turn the table into a checked array of numbers first.
        check_inverse: Whether `fit` warns if `inverse_func` does not undo `func`.
        feature_names_out: `"one-to-one"` if the columns keep their names, or a function of this
            step and the old names that returns the new ones.
        kw_args: More arguments for `func`, by name.
        inv_kw_args: More arguments for `inverse_func`, by name.

    Examples:
        >>> FunctionTransformer(np.log10).fit_transform([[10, 1000]])
        array([[1., 3.]])
    """

    def __init__(
        self,
        func: Callable[..., Any] | None = None,
        inverse_func: Callable[..., Any] | None = None,
        *,
        validate: bool = False,
        check_inverse: bool = True,
        feature_names_out: str | Callable[..., Any] | None = None,
        kw_args: dict[str, Any] | None = None,
        inv_kw_args: dict[str, Any] | None = None,
    ) -> None:
        self.func = func
        self.inverse_func = inverse_func
        self.validate = validate
        self.check_inverse = check_inverse
        self.feature_names_out = feature_names_out
        self.kw_args = kw_args
        self.inv_kw_args = inv_kw_args

    def fit(self, X: Table, y: Column = None) -> Self:
        """Check the settings, and note the columns."""
        self._check_settings()
        rows = as_matrix(X) if self.validate else X
        if self.check_inverse and self.func and self.inverse_func:
            sample = take_rows(rows, np.arange(0, len(rows), len(rows) // 100 + 1))
            back = self.inverse_transform(_apply(self.func, sample, self.kw_args))
            before, after = (np.asarray(it, dtype=np.float64) for it in (sample, back))
            if not np.allclose(before, after, rtol=1e-7, atol=1e-9, equal_nan=True):
                cure = "If that is meant, pass check_inverse=False."
                warnings.warn(f"inverse_func does not undo func. {cure}", stacklevel=2)
        is_table = len(rows.shape if hasattr(rows, "shape") else np.shape(rows)) > 1
        return self._fitted_on(X if is_table else np.empty((0, 1)))

    def transform(self, X: Table) -> Any:
        """Return what the function makes of `X`. This needs no `fit`."""
        rows = as_matrix(X) if self.validate else X
        if self.validate and "n_features_in_" in vars(self):
            self._check_columns(X, rows.shape[1])
        return _apply(self.func, rows, self.kw_args)

    def inverse_transform(self, X: Table) -> Any:
        """Return what the inverse function makes of `X`."""
        return _apply(self.inverse_func, as_matrix(X) if self.validate else X, self.inv_kw_args)

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return the names that `feature_names_out` gives."""
        if self.feature_names_out is None:
            raise AttributeError(
                f"{self!r} names no features. If its columns keep their names, give it "
                'feature_names_out="one-to-one".'
            )
        names = np.array(input_names(self, input_features), dtype=object)
        if callable(self.feature_names_out):
            return np.array(self.feature_names_out(self, names), dtype=object)
        return names

    def _check_settings(self) -> None:
        check_choice("validate", self.validate, (True, False))
        check_choice("check_inverse", self.check_inverse, (True, False))
        if not callable(self.feature_names_out):
            check_choice("feature_names_out", self.feature_names_out, (None, "one-to-one"))
        for name in ("func", "inverse_func"):
            if not ((value := getattr(self, name)) is None or callable(value)):
                raise TypeError(f"{name} must be a function such as np.log, but is {value!r}.")
        for name in ("kw_args", "inv_kw_args"):
            if not isinstance(value := getattr(self, name), dict | None):
                raise TypeError(f"{name} must be a dictionary, but is {value!r}.")

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.no_validation = False, not self.validate
        return tags


def _apply(function: Callable[..., Any] | None, X: Table, more: dict[str, Any] | None) -> Any:
    return X if function is None else function(X, **(more or {}))
