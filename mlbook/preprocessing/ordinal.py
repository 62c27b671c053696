"""Number the categories of each column."""

from numbers import Integral
from typing import Any, Self

import numpy as np

from mlbook.arrays import Column, Labels, Matrix, Table
from mlbook.preprocessing.encoder import INFREQUENT, PoolingEncoder, pool
from mlbook.preprocessing.names import input_names
from mlbook.validation import check_choice, column_names, describe_column, find_missing


class OrdinalEncoder(PoolingEncoder):
    """Replace each category by its number: 0, 1, 2 and so on. Gaps stay gaps.

    The numbers have an order. That suits trees, and categories that do have one, such as sizes.

    Args:
        categories: `"auto"` to sort them, or a list of them in order for each column.
        handle_unknown: For a category that `fit` never saw, `"error"` or `"use_encoded_value"`.
        unknown_value: The number for such a category: NaN, or one that no other has, such as -1.
        encoded_missing_value: The number for a gap, in a column that had gaps in `fit`.
        min_frequency: Categories with fewer rows, or a smaller share of them, are rare. A column's
            rare categories share one number, its last.
        max_categories: The most numbers for a column, that of the rare categories included.

    Attributes:
        categories_: The categories of each column, in order.

    Examples:
        >>> OrdinalEncoder(categories=[["S", "M", "L"]]).fit_transform([["L"], ["S"]])
        array([[2.],
               [0.]])
    """

    def __init__(
        self,
        *,
        categories: Any = "auto",
        handle_unknown: str = "error",
        unknown_value: float | None = None,
        encoded_missing_value: float = np.nan,
        min_frequency: float | None = None,
        max_categories: int | None = None,
    ) -> None:
        self.categories = categories
        self.handle_unknown = handle_unknown
        self.unknown_value = unknown_value
        self.encoded_missing_value = encoded_missing_value
        self.min_frequency = min_frequency
        self.max_categories = max_categories

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn the categories of each column."""
        check_choice("handle_unknown", self.handle_unknown, ("error", "use_encoded_value"))
        if (self.handle_unknown == "error") != (self.unknown_value is None):
            raise TypeError('Give unknown_value together with handle_unknown="use_encoded_value".')
        unknown = np.nan if self.unknown_value is None else self.unknown_value
        self._rare, self._numbers = [], []
        for at, positions in enumerate(self._learn_categories(X)):
            known = ~find_missing(self.categories_[at])
            rare = np.zeros(len(known), dtype=bool)
            rare[known] = self._find_rare(self._count(at, positions)[known], len(positions))
            groups = pool(rare[known])
            _check_spare("unknown_value", unknown, groups)
            _check_spare("encoded_missing_value", self.encoded_missing_value, groups, all(known))
            numbers = np.full(len(known), self.encoded_missing_value, dtype=np.float64)
            numbers[known] = groups
            self._rare.append(rare)
            self._numbers.append(np.append(numbers, unknown))  # UNKNOWN is -1, and picks the last.
        return self._fitted_on(X)

    def transform(self, X: Table) -> Matrix:
        """Return the number of each cell's category."""
        columns = zip(self._positions(X), self._numbers, strict=True)
        return np.column_stack([numbers[positions] for positions, numbers in columns])

    def inverse_transform(self, X: Table) -> Labels:
        """Return the categories, with None for an unknown one."""
        codes = self._new_rows(X, allow_missing=True)
        table = np.empty(codes.shape, dtype=object)
        for at, (column, numbers) in enumerate(zip(codes.T, self._numbers, strict=True)):
            meanings = [*self._pooled_categories(at), None]
            if self.unknown_value is None:
                numbers, meanings = numbers[:-1], meanings[:-1]
            # As text, NaN is equal to itself. If a gap shares the unknown's number, the gap wins.
            lookup = dict(zip(map(str, numbers[::-1]), meanings[::-1], strict=True))
            if strangers := set(map(str, column)) - lookup.keys():
                where = describe_column(at, column_names(X))
                raise ValueError(f"X holds {min(strangers)} in {where}, which is no category.")
            table[:, at] = [lookup[str(code)] for code in column]
        return table

    def get_feature_names_out(self, input_features: Column = None) -> Labels:
        """Return the names of the new features, which are those of the old."""
        return np.array(input_names(self, input_features), dtype=object)

    def _pooled_categories(self, at: int) -> list[Any]:
        return np.where(self._rare[at], INFREQUENT, self.categories_[at].astype(object)).tolist()

    def _meet_unknown(self, found: str) -> None:
        if self.handle_unknown == "error":
            cure = 'Use handle_unknown="use_encoded_value" with unknown_value=-1 to accept them.'
            raise ValueError(f"{found} {cure}")


def _check_spare(name: str, value: Any, taken: Labels, unused: bool = False) -> None:
    if value == value and (not isinstance(value, Integral) or (value in taken and not unused)):
        raise ValueError(
            f"{name} must be NaN or a whole number that no category has, but is {value!r}."
        )
