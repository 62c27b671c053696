"""Give different columns different steps, and put their features side by side."""

from collections import Counter
from functools import partial
from typing import Any, Self

import numpy as np

from mlbook.arrays import Column, Indices, Labels, Matrix, Table
from mlbook.base import Transformer, clone
from mlbook.pipeline import NamedSteps, check_step, check_step_names, fit_transform, name_steps
from mlbook.preprocessing.names import input_names
from mlbook.preprocessing.selection import as_selectable, find_columns, take_columns
from mlbook.validation import check_choice, column_names, naming_columns
from mlbook.validation.frames import frame_numbers

WORDS = ("drop", "passthrough")


class ColumnTransformer(NamedSteps, Transformer):
    """Pass each group of columns through its own step, and join the results in that order.

    After a fit on a frame, columns are found by name, so their order and any extra ones don't
    matter. A step's settings are called `name__setting`. Steps may be scikit-learn's.

    Args:
        transformers: Triples of a name, a step and its columns. The step is copied, and may be
            `"drop"` or `"passthrough"`. The columns are a list of names, positions or booleans, a
            slice, or a function of the table such as `make_column_selector`. A single name or
            position gives the step a flat column.
        remainder: What happens to all other columns: `"drop"`, `"passthrough"` or a step.
        verbose_feature_names_out: Whether each feature's name starts with its step's name.

    Attributes:
        transformers_: The triples with their fitted steps, and one for any remainder.
        output_indices_: The slice of the features that each step made, by its name.

    Examples:
        >>> from mlbook.preprocessing import OneHotEncoder, StandardScaler
        >>> steps = [("scale", StandardScaler(), [0]), ("home", OneHotEncoder(), [1])]
        >>> ColumnTransformer(steps).fit_transform([[30, "own"], [50, "rent"]])
        array([[-1.,  1.,  0.],
               [ 1.,  0.,  1.]])
    """

    _steps_setting = "transformers"

    def __init__(
        self,
        transformers: list[tuple[str, Any, Any]],
        *,
        remainder: Any = "drop",
        verbose_feature_names_out: bool = True,
    ) -> None:
        self.transformers = transformers
        self.remainder = remainder
        self.verbose_feature_names_out = verbose_feature_names_out

    def fit(self, X: Table, y: Column = None) -> Self:
        """Fit a copy of each step on its columns."""
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Table, y: Column = None) -> Matrix:
        """Fit a copy of each step on its columns, and return all their features."""
        self._check_settings()
        table = as_selectable(X)
        fitted, working, blocks = [], [], []
        for name, step, columns, places in self._assign_columns(table):
            if step != "drop" and np.size(places):
                block = take_columns(table, places)
                if step != "passthrough":
                    step = clone(step)
                    with naming_columns(partial(_outer_columns, table, places)):
                        block = fit_transform(step, block, y)
                working.append((name, step, places))
                blocks.append(_as_block(block, name, len(table)))
            fitted.append((name, step, columns))
        self.transformers_, self._working = fitted, working
        self.output_indices_ = {name: slice(0, 0) for name, *_ in [*fitted, ("remainder",)]}
        start = 0
        for (name, *_), block in zip(working, blocks, strict=True):
            self.output_indices_[name] = slice(start, start := start + block.shape[1])
        self._fitted_on(X)
        return _side_by_side(blocks, len(table))

    def transform(self, X: Table) -> Matrix:
        """Return the features of every step."""
        self._check_fitted()
        table, blocks = as_selectable(X), []
        moved_to = self._find_again(table)
        for name, step, fitted_places in self._working:
            places = moved_to[fitted_places].tolist()
            block = take_columns(table, places)
            if step != "passthrough":
                with naming_columns(partial(_outer_columns, table, places)):
                    block = step.transform(block)
            blocks.append(_as_block(block, name, len(table)))
        return _side_by_side(blocks, len(table))

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return names such as `"scale__income"`."""
        columns = np.array(input_names(self, input_features), dtype=object)
        names: list[str] = []
        for name, step, places in self._working:
            made = columns[np.atleast_1d(places)]
            if step != "passthrough":
                if not hasattr(step, "get_feature_names_out"):
                    raise AttributeError(f"Step {name!r} has no get_feature_names_out method.")
                made = step.get_feature_names_out(made)
            names += [f"{name}__{it}" if self.verbose_feature_names_out else it for it in made]
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise ValueError(
                f"Two features are named {repeated[0]!r}. Rename a column, or use "
                "verbose_feature_names_out=True."
            )
        return np.array(names, dtype=object)

    @property
    def named_transformers_(self) -> dict[str, Any]:
        """The fitted steps by name."""
        self._check_fitted()
        return {name: step for name, step, _ in self.transformers_}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True  # Each step refuses what it can't take.
        return tags

    def _find_again(self, table: Table) -> Indices:
        """Return where this table has each column of `fit` that a step uses."""
        places = np.arange(self.n_features_in_)
        if not (column_names(table) and hasattr(self, "feature_names_in_")):
            self._check_columns(table, table.shape[1])
        elif self._working:
            used = np.unique(np.hstack([at for *_, at in self._working]))
            places[used] = find_columns(table, self.feature_names_in_[used])
        return places

    def _assign_columns(self, table: Table) -> list[tuple[str, Any, Any, Any]]:
        """Return each step's name, the step, its columns as given, and their positions."""
        assigned = []
        unused = np.ones(table.shape[1], dtype=bool)
        for name, step, given in self.transformers:
            columns = given(table) if callable(given) else given
            places = find_columns(table, columns)
            unused[places] = False
            assigned.append((name, step, columns, places))
        if rest := np.flatnonzero(unused).tolist():
            names = column_names(table)
            columns = [names[at] for at in rest] if names else rest
            assigned.append(("remainder", self.remainder, columns, rest))
        return assigned

    def _check_settings(self) -> None:
        check_choice("verbose_feature_names_out", self.verbose_feature_names_out, (True, False))
        if not self._named_steps() or any(len(entry) != 3 for entry in self.transformers):
            raise ValueError(
                "transformers must be a list of (name, step, columns) triples. "
                "make_column_transformer adds the names."
            )
        check_step_names([name for name, *_ in self.transformers], self.get_params(deep=False))
        for name, step, *_ in [*self.transformers, ("remainder", self.remainder)]:
            if step not in WORDS:
                check_step(
                    name, step, ("fit", "transform"), 'Give a step, "drop" or "passthrough".'
                )


def make_column_transformer(
    *transformers: tuple[Any, Any], remainder: Any = "drop", verbose_feature_names_out: bool = True
) -> ColumnTransformer:
    """Return a `ColumnTransformer` for pairs of a step and its columns, named by class.

    Examples:
        >>> from mlbook.preprocessing import StandardScaler
        >>> make_column_transformer((StandardScaler(), ["age"]))
        ColumnTransformer(transformers=[('standardscaler', StandardScaler(), ['age'])])
    """
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in transformers):
        raise ValueError("Give pairs of a step and its columns, such as (StandardScaler(), [0]).")
    names = name_steps([step for step, _ in transformers])
    return ColumnTransformer(
        [(name, *pair) for name, pair in zip(names, transformers, strict=True)],
        remainder=remainder,
        verbose_feature_names_out=verbose_feature_names_out,
    )


def _outer_columns(table: Table, places: Any) -> list[Any]:
    names = column_names(table)
    return [names[at] if names else at for at in np.atleast_1d(places).tolist()]


def _as_block(features: Any, name: str, n_rows: int) -> Labels:
    dense = features.toarray() if hasattr(features, "toarray") else frame_numbers(features)
    block = np.asarray(features) if dense is None else dense
    if block.ndim != 2 or len(block) != n_rows:
        raise ValueError(
            f"Step {name!r} must make a table of {n_rows} rows, but made shape {block.shape}. "
            "If it takes a single column, put that in a list."
        )
    return block if block.dtype.kind in "biuf" else block.astype(object)


def _side_by_side(blocks: list[Labels], n_rows: int) -> Labels:
    if not blocks:
        return np.empty((n_rows, 0))
    width, dtype = (
        sum(block.shape[1] for block in blocks),
        np.result_type(*{b.dtype for b in blocks}),
    )
    # Stored column by column, a narrow block is copied in one run.
    return np.concatenate(blocks, axis=1, out=np.empty((n_rows, width), dtype, order="F"))
