"""Choose between two readings that both fit a column, as for 1.250 or 03/04/2026.

The first table decides, if there is one and this file was saved in the same way. Next come the
columns of this file that can be read in just one way. Where custom is strong and the first table
doesn't contradict it, we follow it, and say so. Anything else is refused.
"""

from dataclasses import replace

import numpy as np

from mlbook.arrays import Vector
from mlbook.datasets.reading.column import Column
from mlbook.datasets.reading.dates import DAY_FIRST, MONTH_FIRST
from mlbook.datasets.reading.layout import Table
from mlbook.datasets.reading.numerals import COMMA, POINT, UNMARKED
from mlbook.datasets.reading.settings import Settings

OPPOSITE = {POINT: COMMA, COMMA: POINT, DAY_FIRST: MONTH_FIRST, MONTH_FIRST: DAY_FIRST}


def settle_doubts(
    columns: dict[str, Column], table: Table, settings: Settings
) -> dict[str, Column]:
    """Return one reading of each column."""
    proofs = {name: column.read_as for name, column in columns.items() if column.is_proof}
    # A file that is plainly written in another way than the first one can't borrow its habits.
    broken = {way for name, way in proofs.items() if settings.read_before(name) == OPPOSITE[way]}
    # A spreadsheet puts commas between cells or not by its country, which sets its other habits.
    seps = {table.grid.sep, settings.first.get("sep", "")} - {""}
    is_foreign = len(seps) == 2 and "," in seps
    settled = {}
    for name, column in columns.items():
        before = settings.read_before(name)
        habit = set() if is_foreign else {before} - {OPPOSITE[way] for way in broken}
        evidence = [habit, set(proofs.values())]
        if column.rival:
            column = _choose(column, column.rival, evidence, table, name, before)
        elif column.read_as == UNMARKED and not table.grid.is_sheet:
            # The phrase says how a later file's 1.250 should be read.
            custom = {POINT} if table.grid.sep == "," else set()
            column.read_as = _agreed({POINT, COMMA}, [*evidence, custom]) or UNMARKED
        settled[name] = column
    return settled


def _agreed(ways: set[str], evidence: list[set[str]]) -> str | None:
    """Return the way that the first witness with one clear opinion names."""
    return next((min(ways & said) for said in evidence if len(ways & said) == 1), None)


def _choose(
    one: Column, other: Column, evidence: list[set[str]], table: Table, name: str, before: str
) -> Column:
    readings = {one.read_as: replace(one, rival=None), other.read_as: other}
    if way := _agreed(set(readings), evidence):
        return readings[way]
    differs = (one.values < other.values) | (one.values > other.values)
    at = int(differs.argmax())
    cell = table.cells(name).take(slice(at, at + 1)).texts()[0]
    if one.read_as == DAY_FIRST:
        way = DAY_FIRST if "." in cell[:3] else None  # Those who write points put the day first.
        meanings = [str(reading.values[at].astype("M8[D]")) for reading in (one, other)]
        cures = ["dayfirst=True", "dayfirst=False"]
    else:
        way = _customary_decimal(cell, one.values[~differs], table.grid.sep)
        meanings = [f"{reading.values[at]:.15g}" for reading in (one, other)]
        cures = ['decimal="."', 'decimal=","']
    if way and before != OPPOSITE[way]:
        # Where the first table showed no marks, there is no other way for this one to differ from.
        return replace(readings[way], assumed=True, read_as=before if before == UNMARKED else way)
    problem = (
        f"is ambiguous: {table.describe(name, at)}, which may mean {meanings[0]} (pass {cures[0]}) "
        f"or {meanings[1]} (pass {cures[1]}). "
    )
    if before:
        problem += "The first table can't tell, as it was written in another way."
    else:
        problem += "Or pass like= a table that was read from such a file."
    return replace(one, problem=one.problem or problem)


def _customary_decimal(cell: str, unmarked: Vector, sep: str) -> str | None:
    unmarked = unmarked[~np.isnan(unmarked)]
    if "," in cell:
        return POINT if sep == "," else None
    # Files with commas between cells have decimal points. Only 980 beside 1.250 raises a doubt.
    looks_grouped = len(unmarked) > 0 and (np.abs(unmarked) < 1000).all()
    return POINT if sep in (",", "") and not looks_grouped else None
