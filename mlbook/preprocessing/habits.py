"""Hold a later file to the way in which the first one wrote a column: its marks, units and gaps."""

from typing import Any

import numpy as np

from mlbook.preprocessing.cells import Cells, to_number

SYMBOLS = {"usd": "$", "us$": "$", "eur": "€", "gbp": "£", "jpy": "¥", "inr": "₹"}
READ_ALIKE = "Read the file with read_table(path, like=training_table)."


class Habits:
    """What `read_table` noted about a training column. Any other frame has no notes to go by."""

    def __init__(self, name: str, notes: dict[str, Any], cells: Cells, labels: list[str]) -> None:
        self.name, self._labels = name, labels
        self.read_as: str = self._note(notes, "read_as") or ""
        self.words: list[str] | None = self._note(notes, "words")
        self._unit: str = self._note(notes, "units") or ""
        self._size = _usual_size(cells)
        self._marks = [*notes.get("na_values", ()), *(self._note(notes, "gaps") or ())]
        # A mark that is still there was put in after reading, and so is meant as a value.
        self._gaps = [mark for mark in self._marks if not _where(cells, [mark]).any()]

    def with_gaps(self, cells: Cells) -> Cells:
        """Turn the first file's marks for a gap, such as -999, into gaps."""
        is_gap = _where(cells, self._gaps)
        if not is_gap.any():
            return cells
        gap: Any = np.nan if cells.codes is None else None
        return cells._replace(values=np.where(is_gap, gap, cells.values))

    def check(self, notes: dict[str, Any], cells: Cells) -> None:
        """Refuse a column whose cells were given another meaning than in the first file."""
        read_as, unit = self._note(notes, "read_as"), self._note(notes, "units") or ""
        if not (read_as and self.read_as):
            return
        is_guess = self.name in notes.get("assumed", ()) and not read_as.startswith(self.read_as)
        if is_guess or self._lost_its_spelling(read_as, unit):
            raise ValueError(
                f'Column "{self.name}" was read as "{self.read_as}" in fit, but as "{read_as}" '
                f"here, where the file did not show which is right. {READ_ALIKE}"
            )
        marks = set(self._note(notes, "gaps") or ()) - set(self._marks)
        if lost := sorted(marks.intersection(self._labels) if marks else ()):
            raise ValueError(
                f'In column "{self.name}", {lost[0]!r} was a category in fit, but was taken for a '
                f"gap here. {READ_ALIKE}"
            )
        if self._is_other_unit(unit, cells):
            then, now = (repr(it) if it else "no unit" for it in (self._unit, unit))
            raise ValueError(
                f'Column "{self.name}" had numbers with {then} in fit, but with {now} here. '
                "Write them as the first file did."
            )

    def _lost_its_spelling(self, read_as: str, unit: str) -> bool:
        """Tell whether categories became numbers that can't name them, as 1.1 can't name 1.10."""
        if self.read_as != "text" or not read_as.startswith("numbers"):
            return False
        numbers = [it for it in map(to_number, self._labels) if it is not None and it == it]
        return bool(unit) or len(set(numbers)) < len(numbers)

    def _is_other_unit(self, unit: str, cells: Cells) -> bool:
        if unit and self._unit:
            return _plain(unit) != _plain(self._unit)
        if "%" not in (unit, self._unit):
            return False
        # Beside 14%, a bare 0.14 is the same rate, and a bare 14 is a hundred times as much.
        percent, bare = (_usual_size(cells), self._size)[:: 1 if unit else -1]
        return bare > 1 and bare > 10 * percent > 0

    def _note(self, notes: dict[str, Any], topic: str) -> Any:
        return notes.get(topic, {}).get(self.name)


def _plain(unit: str) -> str:
    """Give "EUR" and "€" one spelling, and "years" and "year" too."""
    return SYMBOLS.get(unit.casefold(), unit.casefold().removesuffix("s"))


def _usual_size(cells: Cells) -> float:
    if cells.values.dtype.kind not in "iuf":
        return 0
    sizes = np.abs(cells.values[:: len(cells.values) // 200 + 1])
    sizes = np.sort(sizes[sizes > 0])
    return float(sizes[len(sizes) // 2]) if len(sizes) else 0


def _where(cells: Cells, marks: list[str]) -> Any:
    """Tell of each of the column's `values` whether it is one of these marks."""
    found = np.zeros(len(cells.values), dtype=bool)
    for mark in marks:
        if cells.codes is not None:
            found |= cells.values == mark
        elif cells.values.dtype.kind in "iuf" and (number := to_number(mark)) is not None:
            found |= cells.values == number
    return found
