"""Turn lists, arrays and frames into checked NumPy arrays, or say what is wrong with them."""

import re
import struct
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import contextmanager, suppress
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlbook.arrays import Column, Indices, Labels, Mask, Matrix, Table, Vector
from mlbook.validation.frames import frame_numbers, series_of
from mlbook.validation.objects import objects_to_numbers

NUMBERED_COLUMN = re.compile(r"""(?<!["'\w])column (\d+)\b""")


class BadCells(NamedTuple):
    """The parts of a refusal, kept so that a tool that passed on some rows can correct the row."""

    found: str
    row: int
    column: list[str]  # empty for flat data
    cure: str

    @classmethod
    def first_of(cls, bad: Mask, name: str, kind: str, column: list[str], cure: str) -> "BadCells":
        """Count the cells that are marked as bad, and find the row of the first."""
        count, row = np.count_nonzero(bad), np.unravel_index(bad.argmax(), bad.shape)[0]
        found = f"{name} has {count} {kind} {'value' if count == 1 else 'values'}"
        return cls(found, int(row), column, cure)

    def error(self) -> ValueError:
        """Return the refusal, which carries these parts as `bad_cells`."""
        place = ", ".join([f"row {self.row}", *self.column])
        error = ValueError(f"{self.found} (first in {place}). {self.cure}")
        vars(error)["bad_cells"] = self
        return error


def as_matrix(
    X: Table, *, name: str = "X", allow_missing: bool = False, check_finite: bool = True
) -> Matrix:
    """Return `X` as finite floats of shape (rows, features). It may share memory with `X`."""
    table = as_table(X, name=name)
    if table.dtype == np.float64 and not check_finite:
        return table
    return _as_numbers(table, name, X, allow_missing)


def as_vector(y: Column, *, name: str = "y", check_finite: bool = True) -> Vector:
    """Return `y` as flat, finite floats. It may share memory with `y`."""
    values = as_flat(y, name=name)
    if values.dtype == np.float64 and not check_finite:
        return values
    return _as_numbers(values, name, None, allow_missing=False)


def as_labels(y: Column, *, name: str = "y") -> Labels:
    """Return `y` as flat class labels, refusing gaps, fractions and a mix of text and numbers."""
    labels = as_flat(y, name=name)
    if labels.dtype.kind in "biuUS":
        return labels
    _refuse(find_missing(labels), "missing", "Leave those rows out.", name)
    if labels.dtype.kind == "O":
        if len({isinstance(label, str) for label in labels}) > 1:
            raise ValueError(f"{name} mixes text and numbers. Write every label the same way.")
        labels = np.array(labels.tolist())
    if labels.dtype.kind == "f":
        _refuse(np.isinf(labels), "infinite", "Leave those rows out.", name)
        if (fractions := labels[labels != np.round(labels)]).size:
            raise ValueError(
                f"{name} is continuous (it holds {fractions[0]:.4g}), but class labels are needed. "
                "Turn probabilities into labels with a threshold, or use regression for quantities."
            )
    return labels


def encode_labels(labels: Labels) -> tuple[Labels, Indices]:
    """Return the sorted distinct labels, and each label's position among them."""
    if labels.dtype.kind in "biu" and labels.min() >= 0 and labels.max() <= len(labels):
        # Small whole numbers can be counted, which is much faster than sorting them.
        small = labels.astype(np.intp, copy=False)
        present = np.bincount(small) > 0
        codes = small if present.all() else (np.cumsum(present) - 1)[small]
        return np.flatnonzero(present).astype(labels.dtype), codes
    # Two classes are the usual case, and comparing with each is much faster than sorting.
    classes = np.unique(labels[:: len(labels) // 100 + 1])
    if len(classes) == 2 and ((second := labels == classes[1]) | (labels == classes[0])).all():
        return classes, second.astype(np.intp)
    classes = np.unique(labels)
    return classes, np.searchsorted(classes, labels)


def encode_groups(groups: Column) -> Indices:
    """Number the groups from 0, in sorted order. Unlike a class, a group may be named 1.5."""
    names = as_flat(groups, name="groups")
    if names.dtype.kind != "f" or np.isnan(names).any():
        names = as_labels(names, name="groups")
    return encode_labels(names)[1]


def as_table(X: Table, *, name: str = "X") -> NDArray[Any]:
    """Return `X` as an array of shape (rows, columns) whose cells may be of any type."""
    if type(X) is np.ndarray and X.ndim == 2 and X.size:
        return X
    if not isinstance(X, np.ndarray) and (numbers := frame_numbers(X)) is not None:
        return numbers
    if isinstance(X, str | PathLike):
        raise ValueError(f"{name} is a name, not a table. To open a file, use read_table({X!r}).")
    if holds_texts(X):
        raise ValueError(
            f"{name} holds texts in a flat list, but a table is needed. For sentences, put a "
            "CountVectorizer first in a pipeline, or pass what its transform returns. For one "
            'column or one row, use double brackets, as in frame[["color"]] or [["red", 3]].'
        )
    table = _as_array(X, name)
    if table.ndim != 2:
        raise ValueError(
            f"{name} must be a table of rows and columns, but has shape {table.shape}. "
            f"Use {name}.reshape(-1, 1) for one feature or {name}.reshape(1, -1) for one row."
        )
    if table.shape[1] == 0:
        raise ValueError(f"{name} has no columns. At least one feature is needed.")
    return table


def holds_texts(X: Table) -> bool:
    """Tell whether `X` is a flat list, array or series with text in it, as a vectorizer takes."""
    if isinstance(X, list | tuple):
        is_flat = bool(X) and (isinstance(X[0], str) or not isinstance(X[0], Sized))
    else:
        is_flat = len(getattr(X, "shape", ())) == 1
    return is_flat and any(isinstance(cell, str) for cell in X)


def texts_as_column(X: Table) -> Table:
    """Return flat texts as a table of one column, and anything else as it is."""
    return np.fromiter(X, dtype=object).reshape(-1, 1) if holds_texts(X) else X


def as_columns(X: Table) -> list[NDArray[Any]]:
    """Return the columns of `X`, each with its own type.

    One array for all would turn whole numbers beside fractions into floats, and round large ones.
    """
    if columns := series_of(X):
        return [_cells_of(series) for series in columns]
    table = as_table(X)
    if isinstance(X, list | tuple) and len({type(cell) for row in X for cell in row}) > 1:
        table = np.array([list(row) for row in X], dtype=object)
    return list(table.T)


def as_flat(y: Column, *, name: str = "y") -> NDArray[Any]:
    """Return `y` as a flat array of any type. A single column counts as flat."""
    values = _as_array(y, name)
    if values.ndim == 2 and values.shape[1] == 1:
        return values[:, 0]
    if values.ndim != 1:
        raise ValueError(f"{name} must hold one value for each row, but has shape {values.shape}.")
    return values


def check_same_length(**named: Sized) -> None:
    """Refuse arguments that do not describe the same rows."""
    if len({len(values) for values in named.values()}) > 1:
        found = " and ".join(f"{name} has {len(values)}" for name, values in named.items())
        raise ValueError(f"The numbers of rows differ: {found}.")


def refuse_sparse(data: Any, name: str) -> None:
    """Refuse SciPy's sparse matrices, which NumPy would take for a single object."""
    if hasattr(data, "toarray") and not hasattr(data, "__array__"):
        raise TypeError(f"{name} is a sparse matrix. Make it dense with {name}.toarray().")


def column_names(X: Table) -> list[str] | None:
    """Return the column names of a frame or of `load_csv`'s array, or None if there are none."""
    if hasattr(X, "columns"):
        # A pandas index gives up its names much faster all at once.
        return list(map(str, X.columns.tolist() if hasattr(X.columns, "tolist") else X.columns))
    return getattr(X, "feature_names", None)


def describe_column(index: int, names: list[str] | None) -> str:
    """Name a column for an error message."""
    return f'column "{names[index]}"' if names else f"column {index}"


@contextmanager
def naming_columns(find_names: Callable[[], Sequence[str | int] | None]) -> Iterator[None]:
    """Make a refusal that numbers a column of an inner table give its name, or its outer number.

    If the names are None, the column is a new one, and no outer table may claim it either.
    """
    try:
        yield
    except (ValueError, TypeError) as error:
        match = NUMBERED_COLUMN.search(str(error))
        if match and not hasattr(error, "column_is_new"):
            if (names := find_names()) is None:
                vars(error)["column_is_new"] = True
            elif (at := int(match[1])) < len(names):
                where = (
                    f'column "{names[at]}"' if isinstance(names[at], str) else f"column {names[at]}"
                )
                error.args = (str(error).replace(match[0], where, 1),)
                if cells := getattr(error, "bad_cells", None):
                    vars(error)["bad_cells"] = cells._replace(column=[where])
        raise


def take_rows(data: Any, rows: Indices) -> Any:
    """Select rows by position, so that a list, array or frame stays what it was."""
    if hasattr(data, "iloc"):
        return data.iloc[rows]
    if isinstance(data, np.ndarray):
        return data.take(rows, axis=0)
    return data[rows] if hasattr(data, "shape") else [data[row] for row in rows]


def find_missing(values: NDArray[Any]) -> Mask:
    """Mark the cells that hold NaN, None or pandas' NA."""
    if values.dtype.kind != "O":
        return values != values
    # pandas' NA compares as NA, which is neither true nor false, hence the test of type.
    missing = [
        cell is None or type(cell).__name__ == "NAType" or cell != cell for cell in values.flat
    ]
    return np.array(missing, dtype=bool).reshape(values.shape)


def _cells_of(series: Any) -> NDArray[Any]:
    cells = series.to_numpy()
    if cells.dtype.kind in "biuO" or str(series.dtype).lower().startswith("float"):
        return cells
    # These are dates, or whole numbers that became floats to make room for a gap.
    return np.fromiter(series.to_list(), dtype=object, count=len(cells))


def _as_array(data: Any, name: str) -> NDArray[Any]:
    if type(data) is np.ndarray and data.size:
        return data
    if data is None:
        raise ValueError(f"{name} is needed, but None was given.")
    refuse_sparse(data, name)
    if type(data).__name__ == "MaskedArray" and data.mask.any():
        return np.where(data.mask, np.array(None), data.data)
    try:
        array = np.asarray(data)
    except ValueError:
        if hasattr(data, "__array__"):  # It refused to become an array, and has said why.
            raise
        raise ValueError(f"The rows of {name} have different lengths.") from None
    if array.ndim and len(array) == 0:
        raise ValueError(f"{name} has no rows.")
    if array.dtype.kind == "U" and isinstance(data, list | tuple):
        return np.array(data, dtype=object)  # NumPy would turn numbers beside text into text.
    return array


def _as_numbers(
    values: NDArray[Any], name: str, source: Table, allow_missing: bool
) -> NDArray[np.float64]:
    """`source` is what the caller passed, whose column names only a refusal needs."""
    if values.dtype.kind in "biu":
        return values.astype(np.float64)
    if values.dtype.kind != "f":
        values = _cells_to_numbers(values, name, column_names(source))
    numbers = values.astype(np.float64, copy=False)
    if not np.isfinite(numbers).all():
        names = column_names(source)
        _refuse(np.isinf(numbers), "infinite", "Replace them or leave those rows out.", name, names)
        if not allow_missing:
            cure = "Fill them with SimpleImputer." if numbers.ndim == 2 else "Leave those rows out."
            _refuse(np.isnan(numbers), "missing", cure, name, names)
    return numbers


def _cells_to_numbers(cells: NDArray[Any], name: str, names: list[str] | None) -> Matrix:
    if cells.dtype.kind not in "OUST":
        raise ValueError(f"{name} holds {cells.dtype} values. Turn them into real numbers first.")
    if cells.dtype.kind == "O":
        with suppress(struct.error, OverflowError):
            return objects_to_numbers(cells)
    cells = cells.astype(object)
    cells[find_missing(cells)] = np.nan
    is_number = [not isinstance(cell, str) and hasattr(cell, "__float__") for cell in cells.flat]
    if not all(is_number):
        example = cells.flat[is_number.index(False)]
        cure = (
            "Put a TableEncoder or a OneHotEncoder first."
            if cells.ndim == 2
            else "Numbers are needed."
        )
        others = ~np.array(is_number).reshape(cells.shape)
        _refuse(others, "non-numeric", f"It holds {example!r}. {cure}", name, names)
    return cells.astype(np.float64)


def _refuse(bad: Mask, kind: str, cure: str, name: str, names: list[str] | None = None) -> None:
    if bad.any():
        column = [describe_column(int(bad.argmax()) % width, names) for width in bad.shape[1:]]
        raise BadCells.first_of(bad, name, kind, column, cure).error()
