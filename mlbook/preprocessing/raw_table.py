"""Find the columns of a raw table by name, and read later files as the first one was read."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from mlbook.arrays import Table, Vector
from mlbook.preprocessing.cells import Cells, read_cells, read_days, read_numbers
from mlbook.preprocessing.identifiers import is_named_as_code
from mlbook.preprocessing.roles import Role
from mlbook.preprocessing.vocabulary import Vocabulary
from mlbook.validation import column_names
from mlbook.validation.frames import split_columns


class RawTable:
    """A frame's columns by name, with what `read_table` noted about them, if anything."""

    def __init__(self, X: Table, names: list[str] | None = None) -> None:
        columns = split_columns(X)
        self.n_rows, self.n_columns = len(columns[0]), len(columns)
        self.names = names or column_names(X) or [f"x{at}" for at in range(len(columns))]
        self._columns = dict(zip(self.names, columns, strict=False))
        self.notes: dict[str, Any] = getattr(X, "attrs", {})

    def require(self, names: list[str]) -> None:
        """Refuse a table that does not have exactly one column of each of these names."""
        counts = Counter(self.names)
        if missing := [name for name in names if not counts[name]]:
            raise ValueError(
                f"X lacks columns that were used in fit: {missing}. It has {self.names}. "
                "Add them, or correct their names."
            )
        if repeated := [name for name in names if counts[name] > 1]:
            raise ValueError(f'X has more than one column named "{repeated[0]}". Rename one.')

    def cells(self, name: str) -> Cells:
        """Return one column."""
        return read_cells(self._columns[name])

    def note(self, topic: str, name: str) -> Any:
        """Return what `read_table` noted about one column, or None."""
        return self.notes.get(topic, {}).get(name)


class ColumnReader(NamedTuple):
    """How one column is read in every table: as numbers, days, 0 and 1, or category numbers."""

    name: str
    role: Role
    was_text: bool
    read_as: str | None
    words: list[str] | None

    @classmethod
    def like(cls, table: RawTable, name: str, cells: Cells, role: Role) -> "ColumnReader":
        """Return a reader that keeps to the way this table wrote the column."""
        was_text = any(isinstance(value, str) for value in cells.values[:20])
        return cls(name, role, was_text, table.note("read_as", name), table.note("words", name))

    def read(self, table: RawTable, cells: Cells) -> Vector:
        """Return the column as floats, or refuse it if it has changed its meaning."""
        self._check_assumptions(table)
        if self.role.vocabulary:
            return self._read_categories(table, cells, self.role.vocabulary)
        where = f'column "{self.name}"'
        if self.role.kind == "date":
            values, unread = read_days(cells)
            cells.refuse(unread, "non-date", where, "Write dates as 2026-04-30.")
        else:
            values, unread = read_numbers(cells, dressed=self.was_text)
            cells.refuse(unread, "non-numeric", where, "In fit it held numbers.")
            cure = "Replace them or leave those rows out."
            cells.refuse(np.isinf(values), "infinite", where, cure)
        return values

    def _read_categories(self, table: RawTable, cells: Cells, vocabulary: Vocabulary) -> Vector:
        cells = self._respell(table, cells)
        codes = vocabulary.look_up(cells)
        if not is_named_as_code(self.name):  # New customers are no surprise.
            vocabulary.report_unseen(self.name, cells, codes)
        if len(vocabulary.labels) == 2:
            return np.array([0, 1, 0 if self.read_as == "ticks" else np.nan, np.nan])[codes]
        return codes.astype(np.float64)

    def _respell(self, table: RawTable, cells: Cells) -> Cells:
        """Undo a small file's choice between booleans and the words that spell them."""
        words = table.note("words", self.name)
        spellings: dict[str, Any]
        if self.role.kind == "boolean" and self.words:
            spellings = {word.casefold(): bool(at) for at, word in enumerate(self.words)}
        elif words and self.was_text:
            spellings = {"false": words[0], "true": words[1]}
        else:
            return cells
        values, codes = cells.coded()
        respelled = [spellings.get(str(value).strip().casefold(), value) for value in values]
        return Cells(np.fromiter(respelled, dtype=object), codes)

    def _check_assumptions(self, table: RawTable) -> None:
        read_as = table.note("read_as", self.name)
        assumed = self.name in table.notes.get("assumed", ())
        if assumed and self.read_as not in (None, read_as):
            raise ValueError(
                f'Column "{self.name}" was read as "{self.read_as}" in fit, but as "{read_as}" '
                "here, where the file did not show which is right. Read the file with "
                "read_table(path, like=training_table)."
            )
