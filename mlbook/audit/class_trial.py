"""Try whether one column settles a target of classes."""

from functools import cached_property
from math import log

import numpy as np

from mlbook.arrays import Indices, Mask, Vector
from mlbook.audit.clouds import is_cut, separation, stand_out
from mlbook.audit.features import Feature
from mlbook.audit.folds import Folds
from mlbook.audit.lookup import Tally, look_up_classes, tally
from mlbook.audit.table import Audited
from mlbook.audit.trial import (
    FEW_VALUES,
    MIN_ROWS,
    Proof,
    beyond_habit,
    rows_and_previous,
    rows_per_fact,
)

# The share of the doubt that must be gone. The less a column can owe to measuring, the lower.
SETTLED = 0.9
SETTLED_BANDS = 0.8
SETTLED_BY_CODE = 0.6
PART_SETTLED_BY_CODE = 0.25
PART_SETTLED_BY_GAPS = 0.05

CERTAIN = 100
"""A part is settled if a row of one class is this many times as likely to be in it as any other."""
LUCK = 0.01
"""The chance allowed that any column of a table settles a class by luck."""


class ClassTrial:
    """The experiment for a target of classes."""

    def __init__(self, table: Audited, folds: Folds) -> None:
        self.table, self.folds = table, folds
        self.codes, self.labels = table.target.values.astype(np.intp), table.target.labels
        self.by_luck = log(len(table.features) / LUCK) * np.array(
            [rows_per_fact(1.0 * (self.codes == code), table) for code in range(len(self.labels))]
        )
        now, before = (self.codes[rows] for rows in rows_and_previous(table))
        self.by_habit = beyond_habit(_share_gone(tally(before, now, len(self.labels))))

    def settles(self, feature: Feature) -> Proof | None:
        """Try the column's values, whether it is filled in, and whether it is a placeholder."""
        values, gaps = feature.values, np.isnan(feature.values)
        distinct, counts = np.unique(values[~gaps], return_counts=True)
        has_few = len(distinct) <= max(FEW_VALUES, len(self.labels))
        if len(distinct) > 1:
            result = self._try(values)
            if has_few or feature.kind != "number" or _is_counter(distinct, counts):
                settled = self._settled(result, SETTLED_BY_CODE if has_few else SETTLED)
                if feature.kind == "category" or len(distinct) == 2:
                    settled |= self._part_settled(result, PART_SETTLED_BY_CODE)
            else:
                settled = self._settled(result, SETTLED) & self._is_too_sharp(result, values)
            if settled.any():
                return self._proof("On its own it", result, settled)
        questions = [("Whether it is filled in", gaps, PART_SETTLED_BY_GAPS)] if gaps.any() else []
        if feature.kind == "number" and (usual := _placeholder(distinct, counts)) is not None:
            questions.append((f"Whether it is {usual:g}", values == usual, PART_SETTLED_BY_CODE))
        for subject, answers, part in questions:
            result = self._try(1.0 * answers)
            settled = self._settled(result, SETTLED_BY_CODE) | self._part_settled(result, part)
            if settled.any():
                return self._proof(subject, result, settled)
        return None

    def is_cut_from(self, values: Vector) -> bool:
        """Tell whether the classes are bands of these values."""
        return self._all_settled(self._try(values), SETTLED_BANDS) and is_cut(values, self.codes)

    def _try(self, values: Vector) -> Tally:
        rows, answers = look_up_classes(values, self.codes, self.folds)
        return tally(answers, self.codes[rows], len(self.labels))

    def _settled(self, result: Tally, share: float) -> Mask:
        beyond_luck = result.doubt() - result.doubt_left() > self.by_luck
        return beyond_luck & (_share_gone(result) >= np.maximum(share, self.by_habit))

    def _part_settled(self, result: Tally, share: float) -> Mask:
        others = result.rows.sum() - result.rows
        # Part of a row is added, since no mistakes among a few rows is not yet certainty.
        is_certain = result.right * others >= CERTAIN * (result.wrong + 0.25) * result.rows
        is_certain &= result.right >= 9 * result.wrong
        return is_certain & self._settled(result.yes_only(), share)

    def _all_settled(self, result: Tally, share: float) -> bool:
        """Tell whether each class is settled, of those with enough rows to show it."""
        settled = self._settled(result, share)
        return bool(settled.any() and settled[result.doubt() > 2 * self.by_luck].all())

    def _is_too_sharp(self, result: Tally, values: Vector) -> bool:
        """Tell whether a measurement settles the classes without the excuse of being clouds."""
        return self._all_settled(result, SETTLED) and (
            is_cut(values, self.codes) or separation(values, self.codes) >= self._outlying
        )

    @cached_property
    def _outlying(self) -> float:
        return stand_out(
            np.array([separation(it.values, self.codes) for it in self.table.features])
        )

    def _proof(self, subject: str, result: Tally, settled: Mask) -> Proof:
        """Speak of the rarest class that is settled."""
        code = int(np.where(settled & (result.right > 0), result.rows, np.inf).argmin())
        right, wrong, rows = (int(it[code]) for it in (result.right, result.wrong, result.rows))
        label, gone = self.labels[code], float(_share_gone(result)[code])
        seen = (
            f"{subject} picks out {right:,} of the {rows:,} test rows of class {label!r}, and "
            f"{wrong:,} of the {int(result.rows.sum()) - rows:,} others."
        )
        return Proof(seen, {"doubt_removed": gone, "class": label, "right": right, "wrong": wrong})


def _share_gone(result: Tally) -> Vector:
    return (result.doubt() - result.doubt_left()) / np.maximum(result.doubt(), 1e-9)


def _is_counter(distinct: Vector, counts: Indices) -> bool:
    """Tell whether sorted values run like 1, 2, 3 and so on, and so were never measured."""
    return bool(counts.max() == 1 and np.median(np.diff(distinct)) == 1)


def _placeholder(distinct: Vector, counts: Indices) -> float | None:
    """Return the commonest value if it could stand for "nothing", as 0, -1 or 999 can."""
    if len(distinct) <= 2 or counts.max() < MIN_ROWS:
        return None
    usual = float(distinct[counts.argmax()])
    return usual if usual in (0, distinct[0], distinct[-1]) else None
