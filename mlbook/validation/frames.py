"""Take the columns out of pandas and polars frames, without making a Python object of each cell."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlbook.arrays import Table
from mlbook.validation.data import as_columns


def split_columns(X: Table) -> list[Any]:
    """Return a frame's series, or the columns of any other table as flat arrays."""
    if hasattr(X, "get_columns") and all(X.shape):
        return list(X.get_columns())
    if hasattr(X, "iloc") and X.ndim == 2 and all(X.shape):
        return [series for _, series in X.items()]
    return as_columns(X)


def native_cells(column: Any) -> NDArray[Any] | None:
    """Return numbers, booleans, dates or durations as an array of that type, and others as None.

    Numbers with gaps become floats. Times lose their zone, and stay as the clock showed them.
    """
    dtype = column.dtype
    if isinstance(dtype, np.dtype):
        return np.asarray(column) if dtype.kind in "biufMm" else None
    if hasattr(column, "null_count"):
        if getattr(dtype, "time_zone", None):
            column = column.dt.replace_time_zone(None)
        is_native = dtype.is_integer() or dtype.is_float() or dtype.is_temporal()
        return native_cells(column.to_numpy()) if is_native or str(dtype) == "Boolean" else None
    if getattr(dtype, "tz", None):
        return column.dt.tz_localize(None).to_numpy()
    if str(dtype).startswith("period"):
        return column.dt.to_timestamp().to_numpy()
    if dtype.kind in "biuf" and hasattr(dtype, "numpy_dtype") and not column.hasnans:
        return column.to_numpy(dtype.numpy_dtype)
    return column.to_numpy(np.float64, na_value=np.nan) if dtype.kind in "iuf" else None
