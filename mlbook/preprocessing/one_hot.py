"""Turn categories into indicator columns."""

from typing import Any, Self

import numpy as np

from mlbook.arrays import Column, Indices, Labels, Matrix, Table
from mlbook.base import Transformer
from mlbook.preprocessing.categories import distinct_values, find_categories
from mlbook.preprocessing.names import input_names
from mlbook.validation import (
    as_columns,
    as_matrix,
    check_choice,
    check_limit,
    column_names,
    describe_column,
)

MAX_CATEGORIES = 10_000
MAX_CELLS = 500_000_000
UNKNOWN = -1


class OneHotEncoder(Transformer):
    """Give each category a column that is 1 in its rows and 0 in all others.

    Each column keeps its type, and missing values form one category of their own. The limits are
    10,000 categories in a column and 500 million cells.

    Args:
        drop: `"first"` leaves out each column's first category, which the others imply;
            `"if_binary"` does so only where there are two.
        sparse_output: Always False: the result is a plain array. Say so to get the same from
            scikit-learn.
        handle_unknown: For a category that `fit` never saw, `"error"` or `"ignore"` (all zeros).

    Attributes:
        categories_: The sorted categories of each column.

    Examples:
        >>> encoder = OneHotEncoder().fit([["rent"], ["own"]])
        >>> encoder.get_feature_names_out(["home"]), encoder.transform([["rent"]])
        (array(['home_own', 'home_rent'], dtype=object), array([[0., 1.]]))
    """

    def __init__(
        self, *, drop: str | None = None, sparse_output: bool = False, handle_unknown: str = "error"
    ) -> None:
        self.drop = drop
        self.sparse_output = sparse_output
        self.handle_unknown = handle_unknown

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the categories of each column."""
        check_choice("drop", self.drop, (None, "first", "if_binary"))
        check_choice("sparse_output", self.sparse_output, (False,))
        check_choice("handle_unknown", self.handle_unknown, ("error", "ignore"))
        found = []
        for where, cells in _described_columns(X):
            categories = distinct_values(cells, where)
            cure = "Leave out identifiers, or merge rare categories."
            check_limit(len(categories), MAX_CATEGORIES, f"indicators for {where}", cure)
            found.append(categories)
        self.categories_: list[Labels] = found
        self._dropped = [
            int(self.drop == "first" or (self.drop == "if_binary" and len(categories) == 2))
            for categories in found
        ]
        return self._fitted_on(X)

    def transform(self, X: Table) -> Matrix:
        """Return the indicator columns."""
        columns = _described_columns(X)
        self._check_columns(X, len(columns))
        n_rows, edges = len(columns[0][1]), self._edges()
        check_limit(n_rows * edges[-1], MAX_CELLS, "cells", "Merge rare categories.")
        indicators = np.zeros((n_rows, edges[-1]))
        for at, (where, cells) in enumerate(columns):
            positions = self._positions(cells, self.categories_[at], where) - self._dropped[at]
            rows = np.flatnonzero(positions >= 0)
            indicators[rows, edges[at] + positions[rows]] = 1
        return indicators

    def inverse_transform(self, X: Table) -> Labels:
        """Return the categories. All zeros means the dropped category, or else None."""
        self._check_fitted()
        indicators, edges = as_matrix(X), self._edges()
        if indicators.shape[1] != edges[-1]:
            raise ValueError(f"X has {indicators.shape[1]} columns, but {edges[-1]} were made.")
        table = np.empty((len(indicators), self.n_features_in_), dtype=object)
        for at, block in enumerate(np.split(indicators, edges[1:-1], axis=1)):
            choices = self.categories_[at].tolist()
            choices = choices if self._dropped[at] else [None, *choices]
            chosen = np.column_stack([~block.any(axis=1), block]).argmax(axis=1)
            table[:, at] = np.array(choices, dtype=object)[chosen]
        return table

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return names such as `"home_rent"`."""
        names = input_names(self, input_features)
        columns = zip(names, self.categories_, self._dropped, strict=True)
        spelled = [f"{name}_{value}" for name, values, skip in columns for value in values[skip:]]
        return np.array(spelled, dtype=object)

    def _edges(self) -> list[int]:
        """Return where each column's indicators begin, and then where the last ones end."""
        widths = np.array([len(categories) for categories in self.categories_]) - self._dropped
        return [0, *widths.cumsum().tolist()]

    def _positions(self, cells: Labels, categories: Labels, where: str) -> Indices:
        present, codes = find_categories(cells, where)
        lookup = {key: at for at, key in enumerate(_keys(categories))}
        positions = np.array([lookup.get(key, UNKNOWN) for key in _keys(present)])
        if self.handle_unknown == "error" and (new := present[positions == UNKNOWN].tolist()):
            raise ValueError(
                f"X has categories in {where} that fit never saw, such as {new[0]!r}. "
                'Use handle_unknown="ignore" to encode them as all zeros.'
            )
        return positions[codes]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = True
        return tags


def _described_columns(X: Table) -> list[tuple[str, Labels]]:
    names = column_names(X)
    return [(describe_column(at, names), cells) for at, cells in enumerate(as_columns(X))]


def _keys(categories: Labels) -> list[Any]:
    """NaN is not equal to itself, so None stands for it in a dictionary."""
    return [value if value == value else None for value in categories.tolist()]
