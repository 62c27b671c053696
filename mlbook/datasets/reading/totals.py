"""Find the rows that hold totals, by their sums.

In a small table one row may be the sum of the others by luck, as in 10, 20, 30. So we estimate the
chance of such luck, and call a row a total only where that chance is tiny. A blank or a word such
as "Total" in the row makes luck less likely, but never counts without a sum.
"""

import re

import numpy as np

from mlbook.arrays import Vector
from mlbook.datasets.reading.cells import Integers
from mlbook.datasets.reading.column import Column
from mlbook.datasets.reading.header import kind_of
from mlbook.datasets.reading.layout import Table
from mlbook.datasets.reading.luck import chance_of_sums, last_digit, slack
from mlbook.datasets.reading.numerals import POINT

LUCK = 3e-4
ODD_WORD, ODD_START, ODD_CELL = 1e-5, 0.002, 0.02
LAST_ROWS = 3
MAX_SUSPECTS = 50
HINT = re.compile(
    r"total|\bsum|somm[ae]|\bsoma\b|summe|gesamt|ergebnis|totaal|^all$", re.IGNORECASE
)
LABEL = re.compile(
    r"(grand )?total|sum|summe|gesamt|average|avg|mean|mittelwert|durchschnitt|moyenne|media",
    re.IGNORECASE,
)


def find_totals(table: Table, columns: dict[str, Column], *, needs_label: bool) -> list[int]:
    """Return the positions of the totals and subtotals, above or below the rows that they sum.

    Among rows to predict, a total that stays does no harm and a lost row does. So there a total
    `needs_label`: a word such as "Total", or a first cell unlike the others.
    """
    numbers = [column.values for column in columns.values() if column.read_as.startswith(POINT)]
    numbers = [column for column in numbers if np.fmax.reduce(np.abs(column)) < 1e15]
    if not numbers:
        return []
    search = Search(table, numbers, ODD_START if needs_label else 1)
    rows, totals = np.arange(len(table.rows)), []
    # Once the subtotals are out of the way, the grand total is the sum of what is left.
    while found := search.run(rows) or search.run(rows[::-1]) or _averages(table, numbers, rows):
        totals += found
        rows = rows[~np.isin(rows, found)]
    if label := _label(table, rows[-1]):
        table.grid.notes.append(
            f"Kept row {table.rows[rows[-1]] + 1} ({label!r}), as it is not the sum of the others."
        )
    return sorted(totals)


def _averages(table: Table, numbers: list[Vector], rows: Integers) -> list[int]:
    """Return a row near the end that is labeled as a summary, and holds the others' means."""
    for at in range(max(len(rows) - LAST_ROWS, 2), len(rows)):
        if _label(table, rows[at]):
            luck = 1.0
            for column in numbers:
                above, value = column[rows[:at]], column[rows[at : at + 1]]
                if not np.isnan(value[0]) and len(above := above[~np.isnan(above)]):
                    fits = abs(above.mean() - value[0]) <= 0.501 * last_digit(value)
                    luck *= (
                        last_digit(value) / (np.ptp(above) + last_digit(value)) if fits else np.inf
                    )
            if luck < 0.05:
                return [int(rows[at])]
    return []


def _label(table: Table, row: int) -> str:
    """Return the row's "Total" or "Mean", unless other rows have the same as their category."""
    for at, cell in enumerate(table.grid.row(table.rows[row])):
        if LABEL.fullmatch(cell.rstrip(":.")):
            codes = table.grid.column(at, table.rows).distinct()[0]
            return cell if np.count_nonzero(codes == codes[row]) == 1 else ""
    return ""


class Search:
    """Walk through the rows, comparing each with the sums since the last total."""

    def __init__(self, table: Table, numbers: list[Vector], plainest: float) -> None:
        self.table, self.numbers, self.plainest = table, numbers, plainest
        self.steps = np.array([last_digit(column) for column in numbers])
        # A sum that can only grow is past hope once it exceeds its column's largest value.
        self.ceilings = [
            np.fmax.reduce(column) if np.fmin.reduce(column) >= 0 else np.inf for column in numbers
        ]

    def run(self, rows: Integers) -> list[int]:
        """Return the rows that sum up the ones before them, in this order of rows."""
        totals: list[int] = []
        size, every = len(rows), rows
        while len(rows) > 1:
            at = self._first_total(rows[:size], is_expected=bool(totals))
            if at is not None:
                totals.append(int(rows[at]))
                rows, size = rows[at + 1 :], 2 * at + 2
            elif size >= len(rows):
                break
            else:
                size *= 4
        # Subtotals come in a series. A single plain row in mid-table matched by luck.
        is_alone = len(totals) == 1 and len(rows) > LAST_ROWS
        return [] if is_alone and self._oddness(totals[0], every[: -len(rows) - 1]) == 1 else totals

    def _first_total(self, rows: Integers, is_expected: bool) -> int | None:
        votes = np.zeros(len(rows), dtype=np.int32)
        for column, step, ceiling in zip(self.numbers, self.steps, self.ceilings, strict=True):
            is_past_hope = np.nansum(column[rows[:1000]] / 2) > ceiling
            values = column[rows[:1000] if is_past_hope else rows]
            values[np.isnan(values)] = 0
            misses = np.abs(np.cumsum(values) - 2 * values)
            close = np.flatnonzero(misses <= slack(step, len(rows), values.max()))
            votes[close[values[close] != 0]] += 1
        votes[0] = 0
        suspects = np.flatnonzero(votes)
        for at in np.sort(suspects[np.argsort(-votes[suspects], kind="stable")[:MAX_SUSPECTS]]):
            block = np.column_stack([column[rows[: at + 1]] for column in self.numbers])
            luck = chance_of_sums(block[:-1], block[-1], self.steps)
            allowed = 10 * LUCK if is_expected else LUCK
            oddness = self._oddness(rows[at], rows[:at]) if luck < np.inf else 1
            if luck * oddness < allowed and oddness <= self.plainest:
                return int(at)
        return None

    def _oddness(self, row: int, summed: Integers) -> float:
        """Return how likely an ordinary row is to be labeled as this one is."""
        grid, rows = self.table.grid, self.table.rows
        cells, others = grid.row(rows[row]), [grid.row(it) for it in rows[summed[-10:]]]
        chance = 1.0
        for at, cell in enumerate(cells):
            beside = [other[at] if at < len(other) else "" for other in others]
            if HINT.search(cell) and not any(map(HINT.search, beside)):
                return ODD_WORD
            if kind_of(cell) in ("gap", "word") and kind_of(cell) not in map(kind_of, beside):
                chance = min(chance, ODD_CELL if at else ODD_START)
        return chance
