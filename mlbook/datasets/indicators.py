"""The features of `load_csv`: `TableEncoder`'s reading of each column, with nothing filled in."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

import numpy as np

from mlbook.arrays import Matrix, Vector
from mlbook.preprocessing.cells import Cells
from mlbook.preprocessing.raw_table import ColumnReader, RawTable, make_readers
from mlbook.preprocessing.roles import Role, choose_role
from mlbook.preprocessing.vocabulary import Vocabulary
from mlbook.validation import check_limit

if TYPE_CHECKING:
    import pandas as pd

MAX_CATEGORIES = 100
MAX_CELLS = 200_000_000
NEED_FITTING = {
    "date": "dates or times",
    "text": "free text",
    "many": f"more than {MAX_CATEGORIES} categories",
}


class Indicators:
    """Keeps numbers, and gives each category a column of 0 and 1, with NaN for a gap."""

    def __init__(self, frame: pd.DataFrame, categorical: Collection[str]) -> None:
        if frame.columns.empty:
            raise ValueError("No column is left to use as a feature.")
        table = RawTable(frame)
        roles = {name: _role(name, table.cells(name), name in categorical) for name in table.names}
        self.left_out = {
            name: NEED_FITTING.get(role.kind, role.reason)
            for name, role in roles.items()
            if role.kind in ("left out", *NEED_FITTING)
        }
        kept = {name: role for name, role in roles.items() if name not in self.left_out}
        self._readers = make_readers(table, kept)
        if not self._readers:
            reasons = "".join(f" {it!r} is left out ({why})." for it, why in self.left_out.items())
            raise ValueError(f"No column is left to use as a feature.{reasons}")
        self.names = [name for reader in self._readers for name, _ in _features(reader)]

    def of(self, frame: pd.DataFrame, names: list[str]) -> Matrix:
        """Return the features of these names."""
        cure = "Pass drop= the columns with many values, or group their rare ones."
        check_limit(len(frame) * len(names), MAX_CELLS, "cells", cure)
        table, place = RawTable(frame), {name: at for at, name in enumerate(names)}
        needed = [it for it in self._readers if any(name in place for name, _ in _features(it))]
        table.require([reader.name for reader in needed])
        features = np.empty((len(frame), len(names)))
        for reader in needed:
            values = reader.read(table)
            for name, code in _features(reader):
                if name in place:
                    features[:, place[name]] = _indicator(values, code, reader.role)
        return features


def spelled(words: list[str] | None) -> list[str]:
    """Return a file's words for False and True. Ticks have none for False, so they get ours."""
    return words if words and all(words) else ["no", "yes"]


def _role(name: str, cells: Cells, is_categorical: bool) -> Role:
    if is_categorical:
        return Role("category", "as asked", Vocabulary(cells, MAX_CATEGORIES, keep_capitals=True))
    role = choose_role(name, cells, max_categories=MAX_CATEGORIES)
    if role.reason != "constant":
        return role
    # A feature that is constant in this file need not be in the next.
    kind = cells.values.dtype.kind
    if kind in "iufM":
        return Role("date" if kind == "M" else "number", role.reason)
    return Role("category", role.reason, Vocabulary(cells, MAX_CATEGORIES))


def _features(reader: ColumnReader) -> Iterator[tuple[str, int | None]]:
    """Yield each feature's name and its category's number. A number or a pair is kept as read."""
    name, vocabulary = reader.name, reader.role.vocabulary
    if vocabulary is None:
        yield name, None
    elif reader.role.kind == "boolean":
        yield f"{name}={spelled(reader.habits.words)[1]}", None
    elif len(vocabulary.labels) == 2:
        yield f"{name}={vocabulary.labels[1]}", None
    else:
        yield from ((f"{name}={label}", code) for code, label in enumerate(vocabulary.labels))


def _indicator(values: Vector, code: int | None, role: Role) -> Vector:
    if code is None or role.vocabulary is None:
        return values
    return np.where(values == role.vocabulary.gap, np.nan, values == code)
