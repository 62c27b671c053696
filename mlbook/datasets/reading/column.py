"""A column once it has been read."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlbook.arrays import Mask


@dataclass
class Column:
    """The values of a column, and how we came by them.

    Attributes:
        values: One value for each row.
        read_as: A phrase for the way of reading, such as "dates, day first".
        strays: Which cells are not gaps, yet can't be read in this way.
        rival: Another reading that fits as well and gives other values, if there is one.
        is_proof: Whether the cells rule out the other way, and so show the file's habit.
        assumed: Whether a rival was set aside without proof.
        problem: Why the column must be refused. This waits until totals have been left out.
        unit: What stands beside the numbers, such as "kg", "$" or "%".
        gaps: The marks that were taken for gaps, such as "n/a".
        has_na_code: Whether NA is among the values.
        notes: What was changed.
        words: How a column of booleans spells False and True.
    """

    values: Any
    read_as: str
    strays: Mask | None = None
    rival: "Column | None" = None
    is_proof: bool = False
    assumed: bool = False
    problem: str = ""
    unit: str = ""
    gaps: list[str] = field(default_factory=list)
    has_na_code: bool = False
    notes: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)

    def note_gaps(self, marks: Collection[str]) -> None:
        """Record the marks that were taken for gaps."""
        self.gaps = sorted(marks)
        self.notes += [f"took {self.gaps} for gaps."] * bool(marks)

    def finish(self) -> Any:
        """Return the values for the frame. Numbers that are all whole become integers."""
        if not self.read_as.startswith("numbers") or not np.abs(self.values).max() < 2**53:
            return self.values
        whole = self.values.astype(np.int64)
        return whole if (whole == self.values).all() else self.values
