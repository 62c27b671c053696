"""What the encoders of categories share: learning them, pooling rare ones and looking them up."""

from numbers import Integral
from typing import Any

import numpy as np

from mlbook.arrays import Indices, Labels, Mask, Table
from mlbook.base import Transformer
from mlbook.preprocessing.categories import distinct_values, find_categories
from mlbook.validation import (
    as_columns,
    check_integer,
    check_number,
    column_names,
    describe_column,
)

UNKNOWN = -1
INFREQUENT = "infrequent_sklearn"


def find_rare(counts: Indices, fewest: float, most: int | None) -> Mask:
    """Mark the categories with under `fewest` rows, and more if need be to leave `most` groups.

    Examples:
        >>> find_rare(np.array([9, 1, 4, 6]), fewest=2, most=3).tolist()
        [False, True, True, False]
    """
    rare = counts < fewest
    if most is not None and np.count_nonzero(~rare) >= most:
        rare[np.argsort(counts, kind="stable")[: len(counts) - most + 1]] = True
    return rare


def pool(rare: Mask) -> Indices:
    """Number the common categories in order, and give all the rare ones the next number."""
    return np.where(rare, np.count_nonzero(~rare), np.cumsum(~rare) - 1)


class CategoryEncoder(Transformer):
    """A step that reads each column as categories, of which missing values are one."""

    categories: Any
    categories_: list[Labels]

    def _learn_categories(self, X: Table, *, locate: bool = True) -> list[Indices]:
        """Set `categories_`. With `locate`, return each cell's position there, column by column."""
        columns = described_columns(X)
        if isinstance(self.categories, str) and self.categories == "auto":
            if not locate:
                self.categories_ = [distinct_values(cells, where) for where, cells in columns]
                return []
            found = [find_categories(cells, where) for where, cells in columns]
            self.categories_ = [categories for categories, _ in found]
            return [positions for _, positions in found]
        self.categories_ = _given_categories(self.categories, len(columns))
        return self._look_up(columns)

    def _positions(self, X: Table) -> list[Indices]:
        """Return the position of each cell's category, or UNKNOWN, column by column."""
        self._check_fitted()
        columns = described_columns(X)
        self._check_columns(X, len(columns))
        return self._look_up(columns)

    def _look_up(self, columns: list[tuple[str, Labels]]) -> list[Indices]:
        found = []
        for (where, cells), categories in zip(columns, self.categories_, strict=True):
            present, codes = find_categories(cells, where)
            lookup = {key: at for at, key in enumerate(_keys(categories))}
            positions = np.array([lookup.get(key, UNKNOWN) for key in _keys(present)])
            if new := present[positions == UNKNOWN].tolist():
                self._meet_unknown(
                    f"X has categories in {where} that fit never saw, such as {new[0]!r}."
                )
            found.append(positions[codes])
        return found

    def _meet_unknown(self, found: str) -> None:
        """Raise an error here to refuse unknown categories."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = True
        return tags


class PoolingEncoder(CategoryEncoder):
    """An encoder that can treat all the rare categories of a column as one."""

    min_frequency: float | None
    max_categories: int | None
    _rare: list[Mask]

    @property
    def infrequent_categories_(self) -> list[Labels | None]:
        """The pooled categories of each column, or None where there are none."""
        self._check_fitted()
        columns = zip(self.categories_, self._rare, strict=True)
        return [categories[rare] if rare.any() else None for categories, rare in columns]

    def _count(self, at: int, positions: Indices) -> Indices:
        """Return the number of rows in each of a column's categories."""
        return np.bincount(positions - UNKNOWN, minlength=len(self.categories_[at]) + 1)[1:]

    def _find_rare(self, counts: Indices, n_rows: int) -> Mask:
        fewest: float = 0
        if isinstance(self.min_frequency, Integral):
            fewest = check_integer("min_frequency", self.min_frequency)
        elif self.min_frequency is not None:
            fewest = n_rows * check_number("min_frequency", self.min_frequency, above=0, below=1)
        if self.max_categories is not None:
            check_integer("max_categories", self.max_categories)
        return find_rare(counts, fewest, self.max_categories)

    def _groups(self, at: int) -> list[Any]:
        """Return a column's common categories, and then a name for its rare ones if it has any."""
        rare = self._rare[at]
        return [*self.categories_[at][~rare].tolist(), *[INFREQUENT] * bool(rare.any())]


def described_columns(X: Table) -> list[tuple[str, Labels]]:
    """Return each column's cells, with the words that name it in a message."""
    names = column_names(X)
    return [(describe_column(at, names), cells) for at, cells in enumerate(as_columns(X))]


def _given_categories(given: Any, n_columns: int) -> list[Labels]:
    if isinstance(given, str) or len(given) != n_columns or any(np.ndim(it) != 1 for it in given):
        raise ValueError(
            f'categories must be "auto" or a list for each of the {n_columns} columns, '
            f"but is {given!r}."
        )
    lists = [np.fromiter(values, dtype=object) for values in given]
    if any(len(set(_keys(values))) < len(values) for values in lists):
        raise ValueError(f"categories names a value twice: {given!r}.")
    return lists


def _keys(categories: Labels) -> list[Any]:
    """NaN is not equal to itself, so None stands for it in a dictionary."""
    return [value if value == value else None for value in categories.tolist()]
