"""An array that knows its columns' names, so that a model can refuse a table with other ones."""

from typing import Any, Self

import numpy as np

from mlbook.arrays import Matrix


class NamedArray(np.ndarray):
    """A table whose `feature_names` follow it through indexing, copying and arithmetic.

    Examples:
        >>> X = NamedArray(np.eye(3), ["a", "b", "c"])
        >>> (2 * X[:2]).feature_names, X[:, [2, 0]].feature_names, type(X[0]).__name__
        (['a', 'b', 'c'], ['c', 'a'], 'ndarray')
    """

    feature_names: list[str] | None = None
    """None after a step such as transposing, which leaves other columns."""

    def __new__(cls, table: Matrix, feature_names: list[str] | None) -> Self:
        array = np.asarray(table).view(cls)
        array.feature_names = feature_names and list(feature_names)
        return array

    def __getitem__(self, key: Any) -> Any:
        part = np.asarray(self)[key]
        keys = key if isinstance(key, tuple) else (key,)
        if np.ndim(part) != 2 or not self.feature_names or any(each is None for each in keys):
            return part
        # Indexing a table of column numbers in the same way shows which columns were picked.
        picked = np.broadcast_to(np.arange(self.shape[1]), self.shape)[key] if keys[1:] else None
        if picked is None or not len(picked):
            return self._named_like(part)
        return NamedArray(part, [self.feature_names[at] for at in picked[0]])

    def take(self, indices: Any, axis: Any = None, out: Any = None, mode: Any = "raise") -> Any:
        """Pick rows or columns, as for any array."""
        part = np.asarray(self).take(indices, axis, out, mode)
        if np.ndim(part) != 2 or axis is None or not self.feature_names:
            return part
        names = np.take(self.feature_names, indices, mode=mode).tolist() if axis % 2 else None
        return NamedArray(part, names or self.feature_names)

    def copy(self, order: Any = "C") -> Any:
        """Return a copy, with the names."""
        return self._named_like(np.asarray(self).copy(order))

    def astype(self, *arguments: Any, **options: Any) -> Any:
        """Return the table in another type, with the names."""
        return self._named_like(np.asarray(self).astype(*arguments, **options))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        is_cellwise = context is not None and not context[0].signature
        if return_scalar or not is_cellwise:
            return np.asarray(array)[()] if return_scalar else np.asarray(array)
        return self._named_like(np.asarray(array))

    def __reduce__(self) -> Any:
        return NamedArray, (np.asarray(self), self.feature_names)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def _named_like(self, table: Matrix) -> Matrix:
        has_our_columns = table.ndim == 2 and table.shape[1:] == self.shape[1:]
        return NamedArray(table, self.feature_names) if has_our_columns else table
