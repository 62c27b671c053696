"""Turn categories into indicator columns."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from mlbook.arrays import Column, Indices, Labels, Matrix, Table
from mlbook.preprocessing.encoder import UNKNOWN, PoolingEncoder, pool
from mlbook.preprocessing.names import input_names
from mlbook.validation import as_matrix, check_choice, check_limit, column_names, describe_column

MAX_CATEGORIES = 10_000
MAX_CELLS = 500_000_000


class OneHotEncoder(PoolingEncoder):
    """Give each category a column that is 1 in its rows and 0 in all others.

    Each column keeps its type, and missing values form one category of their own. The limits are
    10,000 indicators for a column and 500 million cells.

    Args:
        categories: `"auto"` to learn them, or a list of them for each column.
        drop: `"first"` leaves out each column's first category, which the others imply;
            `"if_binary"` does so only where there are two.
        sparse_output: Always False: the result is a plain array. Say so to get the same from
            scikit-learn.
        handle_unknown: For a category that `fit` never saw, `"error"`, `"ignore"` (all zeros) or
            `"infrequent_if_exist"` (it joins the rare ones, if there are any).
        min_frequency: Categories with fewer rows, or a smaller share of them, are rare. A column's
            rare categories share one indicator, its last.
        max_categories: The most indicators for a column, that of the rare categories included.
        feature_name_combiner: `"concat"`, or a function that names an indicator, given its column
            and its category.

    Attributes:
        categories_: The sorted categories of each column.

    Examples:
        >>> encoder = OneHotEncoder().fit([["rent"], ["own"]])
        >>> encoder.get_feature_names_out(["home"]), encoder.transform([["rent"]])
        (array(['home_own', 'home_rent'], dtype=object), array([[0., 1.]]))
    """

    def __init__(
        self,
        *,
        categories: Any = "auto",
        drop: str | None = None,
        sparse_output: bool = False,
        handle_unknown: str = "error",
        min_frequency: float | None = None,
        max_categories: int | None = None,
        feature_name_combiner: str | Callable[[str, Any], str] = "concat",
    ) -> None:
        self.categories = categories
        self.drop = drop
        self.sparse_output = sparse_output
        self.handle_unknown = handle_unknown
        self.min_frequency = min_frequency
        self.max_categories = max_categories
        self.feature_name_combiner = feature_name_combiner

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the categories of each column."""
        self._learn(X, locate=(self.min_frequency, self.max_categories) != (None, None))
        return self

    def transform(self, X: Table) -> Matrix:
        """Return the indicator columns."""
        return self._indicators(self._positions(X))

    def fit_transform(self, X: Table, y: Column = None) -> Matrix:
        """Learn the categories, and return the indicator columns."""
        return self._indicators(self._learn(X))

    def inverse_transform(self, X: Table) -> Labels:
        """Return the categories. All zeros means the dropped category, or else None."""
        self._check_fitted()
        indicators, edges = as_matrix(X), self._edges()
        if indicators.shape[1] != edges[-1]:
            raise ValueError(f"X has {indicators.shape[1]} columns, but {edges[-1]} were made.")
        table = np.empty((len(indicators), self.n_features_in_), dtype=object)
        for at, block in enumerate(np.split(indicators, edges[1:-1], axis=1)):
            choices = self._groups(at) if self._dropped[at] else [None, *self._groups(at)]
            chosen = np.column_stack([~block.any(axis=1), block]).argmax(axis=1)
            table[:, at] = np.array(choices, dtype=object)[chosen]
        return table

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return names such as `"home_rent"`."""
        combiner = self.feature_name_combiner
        spell = combiner if callable(combiner) else "{}_{}".format
        spelled = [
            spell(name, value)
            for at, name in enumerate(input_names(self, input_features))
            for value in self._groups(at)[self._dropped[at] :]
        ]
        return np.array(spelled, dtype=object)

    def _learn(self, X: Table, *, locate: bool = True) -> list[Indices]:
        check_choice("drop", self.drop, (None, "first", "if_binary"))
        check_choice("sparse_output", self.sparse_output, (False,))
        choices = ("error", "ignore", "infrequent_if_exist")
        check_choice("handle_unknown", self.handle_unknown, choices)
        if not callable(self.feature_name_combiner):
            check_choice("feature_name_combiner", self.feature_name_combiner, ("concat",))
        columns, names = self._learn_categories(X, locate=locate), column_names(X)
        self._rare = [np.zeros(len(categories), dtype=bool) for categories in self.categories_]
        for at, positions in enumerate(columns):
            self._rare[at] = self._find_rare(self._count(at, positions), len(positions))
        self._dropped = []
        for at in range(len(self.categories_)):
            width, where = len(self._groups(at)), describe_column(at, names)
            cure = "Leave out identifiers, or pool rare categories with max_categories."
            check_limit(width, MAX_CATEGORIES, f"indicators for {where}", cure)
            self._dropped.append(int(self.drop == "first" or (bool(self.drop) and width == 2)))
        self._fitted_on(X)
        return columns

    def _indicators(self, columns: list[Indices]) -> Matrix:
        n_rows, edges = len(columns[0]), self._edges()
        check_limit(n_rows * edges[-1], MAX_CELLS, "cells", "Merge rare categories.")
        indicators = np.zeros((n_rows, edges[-1]))
        for at, (positions, rare) in enumerate(zip(columns, self._rare, strict=True)):
            groups = pool(rare)
            joins_rare = self.handle_unknown == "infrequent_if_exist" and rare.any()
            # UNKNOWN is -1, so it picks the last entry.
            groups = np.append(groups, groups.max() if joins_rare else UNKNOWN)
            places = (groups - self._dropped[at])[positions]
            rows = np.flatnonzero(places >= 0)
            indicators[rows, edges[at] + places[rows]] = 1
        return indicators

    def _edges(self) -> list[int]:
        """Return where each column's indicators begin, and then where the last ones end."""
        widths = np.array([pool(rare).max() + 1 for rare in self._rare]) - self._dropped
        return [0, *widths.cumsum().tolist()]

    def _meet_unknown(self, found: str) -> None:
        if self.handle_unknown == "error":
            raise ValueError(f'{found} Use handle_unknown="ignore" to encode them as all zeros.')
