"""Know a table's rows again by their cells, even after arithmetic or a transformer."""

from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Labels, Matrix


class Origin(NamedTuple):
    row: int
    columns: frozenset[int]


class Origins:
    """Where each number came from. One that came from two rows says nothing, and maps to None."""

    def __init__(self, X: Matrix) -> None:
        self._width = X.shape[1]
        self._cells = dict(zip(X.ravel().tolist(), range(X.size), strict=True))
        self._made: dict[float, Origin | None] = {}
        if len(self._cells) < X.size:
            raise ValueError("Rows are known by their cells, so no two cells may be equal.")
        self.table = X.view(_followed_by(self))
        """`X`, as an array that reports the arithmetic that is done with it."""

    def of(self, data: Any) -> tuple[Labels, set[int]] | None:
        """Return the rows and columns that a table was made from, if each row can be told."""
        found = [self._joint(cells) for cells in _as_table(data).tolist()]
        known = [each for each in found if each]
        if not known or len(known) < len(found):
            return None
        columns = {column for each in known for column in each.columns}
        return np.array([each.row for each in known]), columns

    def note_transform(self, made: Any, data: Any) -> None:
        """Remember what a transformer made of some rows."""
        made, data = _as_table(made), _as_table(data)
        # A scaler keeps each column's order, and so each cell comes from one cell.
        if np.array_equal(made.argsort(axis=0), data.argsort(axis=0)):
            self.note_cells(made, [data])
            return
        for cells, sources in zip(made.tolist(), data.tolist(), strict=True):
            if origin := self._joint(sources):
                for cell in cells:
                    self._note(cell, origin)

    def note_cells(self, made: Matrix, inputs: list[Matrix]) -> None:
        """Remember what arithmetic made of some arrays, cell by cell."""
        flat = [np.broadcast_to(each, made.shape).ravel().tolist() for each in (made, *inputs)]
        for cell, *sources in zip(*flat, strict=True):
            if origin := self._joint(sources):
                self._note(cell, origin)

    def _joint(self, cells: list[float]) -> Origin | None:
        known = [origin for cell in cells if (origin := self._origin(cell))]
        if len(known) == 1:
            return known[0]
        if len({each.row for each in known}) != 1:
            return None
        return Origin(known[0].row, frozenset().union(*(each.columns for each in known)))

    def _origin(self, cell: float) -> Origin | None:
        if cell not in self._cells:
            return self._made.get(cell)
        row, column = divmod(self._cells[cell], self._width)
        return Origin(row, frozenset([column]))

    def _note(self, cell: float, origin: Origin) -> None:
        earlier = self._made.setdefault(cell, origin)
        if earlier and earlier.row != origin.row:
            self._made[cell] = None


def _followed_by(origins: Origins) -> type[Any]:
    class Followed(np.ndarray):
        __array_priority__ = 1.0  # So that stacked columns are still followed.

        def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
            followed = [np.array(each) for each in inputs if isinstance(each, Followed)]
            if "out" in options:
                options["out"] = tuple(map(plain, options["out"]))
            made = getattr(ufunc, method)(*map(plain, inputs), **options)
            is_cellwise = method == "__call__" and not ufunc.signature
            if not (is_cellwise and isinstance(made, np.ndarray) and made.dtype == np.float64):
                return made
            origins.note_cells(made, followed)
            return made.view(Followed)

    def plain(value: Any) -> Any:
        return np.asarray(value) if isinstance(value, Followed) else value

    return Followed


def _as_table(data: Any) -> Matrix:
    return np.asarray(data, dtype=float).reshape(len(data), -1)
