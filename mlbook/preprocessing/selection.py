"""Pick columns out of an array or a frame."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from mlbook.arrays import Table
from mlbook.validation import as_columns, as_table, column_names


@dataclass
class make_column_selector:
    """Choose a pandas frame's columns by name or type, when a `ColumnTransformer` is fitted.

    Args:
        pattern: A regular expression that must occur in the name.
        dtype_include: The types to keep, as in pandas' `select_dtypes`, such as `"number"`.
        dtype_exclude: The types to leave out.

    Examples:
        >>> import pandas as pd
        >>> make_column_selector(dtype_include="number")(pd.DataFrame({"age": [3], "sex": ["f"]}))
        ['age']
    """

    pattern: str | None = None
    _: KW_ONLY
    dtype_include: Any = None
    dtype_exclude: Any = None

    def __call__(self, table: Table) -> list[Any]:
        """Return the names of the chosen columns."""
        if self.dtype_include is not None or self.dtype_exclude is not None:
            if not hasattr(table, "select_dtypes"):
                raise ValueError("make_column_selector needs a pandas frame to choose by type.")
            table = table.iloc[:1].select_dtypes(self.dtype_include, self.dtype_exclude)
        elif not hasattr(table, "columns"):
            raise ValueError("make_column_selector needs a frame, since an array has no names.")
        return [name for name in table.columns if re.search(self.pattern or "", str(name))]


def as_selectable(X: Table) -> Table:
    """Return a named table as it is, and any other as an array whose columns keep their types."""
    if column_names(X) and all(X.shape):
        return X
    return np.array(as_columns(X)).T if isinstance(X, list | tuple) else as_table(X)


def find_columns(table: Table, columns: Any) -> Any:
    """Return a list of the positions of some columns, or the position of a single one."""
    width = table.shape[1]
    if isinstance(columns, slice):
        start, stop = columns.start, columns.stop
        start = find_columns(table, start) if isinstance(start, str) else start
        stop = find_columns(table, stop) + 1 if isinstance(stop, str) else stop
        return list(range(width)[start : stop : columns.step])
    if np.ndim(columns) == 0:
        return find_columns(table, [columns])[0]
    wanted = list(columns)
    if wanted and all(isinstance(it, str) for it in wanted):
        return _find_names(column_names(table), wanted)
    if len(wanted) == width and all(isinstance(it, bool | np.bool_) for it in wanted):
        return np.flatnonzero(wanted).tolist()
    if all(np.issubdtype(type(it), np.integer) and -width <= it < width for it in wanted):
        return [int(it) % width for it in wanted]
    raise ValueError(
        f"Columns must be names, positions below {width}, or {width} booleans, not {columns!r}."
    )


def take_columns(table: Table, places: Any) -> Table:
    """Select columns by position, so that an array or frame stays what it was."""
    return table.iloc[:, places] if hasattr(table, "iloc") else table[:, places]


def _find_names(names: list[str] | None, wanted: list[str]) -> list[int]:
    if names is None:
        raise ValueError(f"X has no column names, so {wanted} can't be found. Give positions.")
    position = {name: at for at, name in enumerate(names)}
    if missing := [name for name in wanted if name not in position]:
        raise ValueError(f"X lacks these columns: {missing}. It has {names}.")
    if len(position) < len(names) and (twice := [it for it in wanted if names.count(it) > 1]):
        raise ValueError(f'X has more than one column named "{twice[0]}". Rename one.')
    return [position[name] for name in wanted]
